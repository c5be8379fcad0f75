"""The file of text that a teacher has cut: JSON lines, each with a cut for every criterion."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import srsly

from ..corpus import Sentence
from ..storage import replacing

RAW = "raw text"  # the source of what no corpus has; no criterion can have this name

# For a criterion and a source, each sentence with its fold in that source.
Labelled = Mapping[tuple[str, str], list[tuple[Sentence, int]]]


class Passage(NamedTuple):
    text: str
    source: str  # a corpus's name, or RAW
    fold: int


def write_labelled(path: Path, rows: Iterable[tuple[Passage, Mapping[str, Sentence]]]) -> None:
    lines = (
        passage._asdict() | {"cuts": {name: " ".join(words) for name, words in cuts.items()}}
        for passage, cuts in rows
    )
    with replacing(path) as scratch:
        srsly.write_jsonl(scratch, lines)


def labelled_texts(path: Path) -> Iterator[str]:
    return (row["text"] for row in _rows(path))


def read_labelled(path: Path) -> Labelled:
    """Less each corpus's text under its own criterion, for which there is gold."""
    labelled = defaultdict(list)
    for row in _rows(path):
        for criterion, cut in row["cuts"].items():
            if criterion != row["source"]:
                words = list(map(sys.intern, cut.split()))
                labelled[criterion, row["source"]].append((words, row["fold"]))
    return labelled


def _rows(path: Path) -> Iterable[dict]:
    return srsly.read_jsonl(path)
