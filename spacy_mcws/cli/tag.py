"""The command `mcws tag`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click
from click import option

from ..errors import check_choice
from ..evaluation.scores import word_spans
from . import options
from .cutters import Additions, open_cutter, with_additions
from .streams import check_output, input_lines, is_dialogue, json_line, write
from .workers import process

if TYPE_CHECKING:
    from ..analysis import Analysis, Analyzer

FORMATS = ("word/tag", "word/upos", "conllu", "jsonl")
_SENTENCE_START = re.compile("^(?=# text = )", re.MULTILINE)


@click.command(epilog=options.FILES)
@options.files
@option("--format", default="word/tag", help=f"{', '.join(FORMATS)}.")
@options.criterion
@with_additions
@options.model
@options.encoding
@options.n_process
@options.output
def tag(
    files: list[Path],
    format: str,
    criterion: str | None,
    additions: Additions,
    model: str | None,
    encoding: str,
    n_process: int,
    output: Path | None,
) -> None:
    """Tag the words of each line. The formats conllu and jsonl have entities and trees too."""
    from ..analysis import SENTENCES, TAGS, TREES, Analyzer
    from ..tagging.loading import has_parser

    check_choice("format", format, FORMATS)
    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, None, additions, encoding)
    if criterion is not None:
        cutter.criterion = criterion
    lines = input_lines(files, encoding, cutter.max_length)
    wanted = [TAGS] + [SENTENCES] * (format == "conllu")
    wanted += [TREES] * (format in ("conllu", "jsonl") and has_parser(model))
    analyzer = Analyzer.load(wanted, cutter, model)
    job = partial(_tagged_lines, analyzer, format)
    parts = process(job, lines, n_process, line_by_line=is_dialogue(files, output))
    write(_with_sentence_ids(parts) if format == "conllu" else parts, output, files)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    tag: str
    pos: str


def _tagged_lines(analyzer: "Analyzer", format: str, lines: list[str]) -> str:
    return "".join(_format(record, format) for record in analyzer.analyze(lines))


def _format(record: "Analysis", format: str) -> str:
    words = record.words
    if format in ("word/tag", "word/upos"):
        pairs = zip(words, record.tags if format == "word/tag" else record.pos, strict=True)
        return " ".join([f"{word}/{tag}" for word, tag in pairs if not word.isspace()]) + "\n"
    rows = zip(words, word_spans(words), record.tags, record.pos, strict=True)
    tokens = [Token(word, *span, *labels) for word, span, *labels in rows if not word.isspace()]
    kept = [at for at, word in enumerate(words) if not word.isspace()]
    places = {at: place for place, at in enumerate(kept)}
    arcs = [(places[record.heads[at]], record.deps[at]) for at in kept if record.heads]
    if format == "conllu":
        return "".join(_conllu(record, tokens, arcs))
    items = [token._asdict() for token in tokens]
    for item, (head, dep) in zip(items, arcs, strict=False):
        item.update(head=head, dep=dep)
    return json_line({"text": record.text, "tokens": items, "entities": record.entity_spans})


def _conllu(record: "Analysis", tokens: list[Token], arcs: list[tuple[int, str]]) -> Iterator[str]:
    """A block for each sentence. An entity is in MISC, where `spacy convert` looks for it.

    Readers know a sentence by its tree, so without `arcs` all words hang from one by `dep`.
    """
    line, entities = record.text, record.entity_spans
    marks = {at: f"{'BI'[at > a]}-{kind}" for a, b, kind in entities for at in range(a, b)}
    starts = {start for start, _ in record.sentences}
    blocks: list[list[Token]] = []
    for token in tokens:
        if token.start in starts or not blocks:
            blocks.append([])
        blocks[-1].append(token)
    for block, first in zip(blocks, accumulate(map(len, blocks), initial=0), strict=False):
        yield f"# text = {' '.join(line[block[0].start : block[-1].end].split())}\n"
        root = next((n for n, token in enumerate(block, 1) if token.pos != "PUNCT"), 1)
        for number, (text, start, end, tag, pos) in enumerate(block, 1):
            arc = "0\troot" if number == root else f"{root}\t{'punct' if pos == 'PUNCT' else 'dep'}"
            if arcs:
                head, dep = arcs[first + number - 1]
                arc = "0\troot" if dep == "ROOT" else f"{head - first + 1}\t{dep}"
            is_joined = bool(line[end : end + 1].strip())
            misc = f"NE={marks.get(start, 'O')}" + "|SpaceAfter=No" * is_joined
            yield f"{number}\t{text}\t{text}\t{pos}\t{tag}\t_\t{arc}\t_\t{misc}\n"
        yield "\n"


def _with_sentence_ids(parts: Iterable[str]) -> Iterator[str]:
    """Here, since no worker knows how many sentences came before its own."""
    numbers = count(1)
    return (_SENTENCE_START.sub(lambda _: f"# sent_id = {next(numbers)}\n", part) for part in parts)
