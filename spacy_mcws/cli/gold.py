"""A command's gold, and an account of how it was read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from click import option

from ..errors import McwsError
from ..files.formats import FORMATS, Annotated, Sentence, parse
from .streams import inputs

gold_format = option(
    "--format", default="auto", help=f"The gold's layout: auto, {', '.join(FORMATS)}."
)


class Gold(NamedTuple):
    sentences: list[Sentence]
    account: str  # a line for each file


def read_gold(
    files: Sequence[Path] | None, format: str, encoding: str, *, may_be_word_list: bool = False
) -> Gold:
    records, account = read_records(files, format, encoding, may_be_word_list=may_be_word_list)
    if any(record.words is None for record in records):
        raise McwsError(f'The gold has a line with no words in "tokens". {account}')
    return Gold([record.words or [] for record in records], account)


def read_records(
    files: Sequence[Path] | None, format: str, encoding: str, *, may_be_word_list: bool = False
) -> tuple[list[Annotated], str]:
    """With any tags, entities and sentences. Those of a file of entities may have no words."""
    records, account = [], []
    parts = inputs(files, encoding)
    for name, lines in parts:
        reading = parse(lines, name, format, may_be_word_list=may_be_word_list)
        part = list(reading.records)
        if any(r.words is r.entities is r.sentences is None for r in part):
            raise McwsError(f'{name} has a line with no words in "tokens".')
        records += part
        n_words = sum(len(record.words or ()) for record in part)
        sizes = _count(len(part), "sentence") + f", {_count(n_words, 'word')}" * bool(n_words)
        title = "".join(f" Skipped line {number} as a title." for number in reading.title)
        account.append(f"Read {name} in the format {reading.format}: {sizes}.{title}")
    if not records:
        raise McwsError(f"No sentences in {', '.join(name for name, _ in parts)}.")
    # A file's name need not be valid Unicode.
    return records, "\n".join(account).encode(errors="replace").decode()


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
