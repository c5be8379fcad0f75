"""The command `mcws segment`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import option

from ..errors import check_text
from ..evaluation.scores import word_spans
from . import options
from .cutters import Additions, open_cutter, with_additions
from .streams import check_output, input_lines, is_dialogue, json_line, write
from .workers import process

if TYPE_CHECKING:
    from ..model.cutter import Cutter


@click.command(epilog=options.FILES)
@options.files
@options.criterion
@option("--search", is_flag=True, help="Search terms: each word, and the words inside it.")
@option("--separator", default=" ", show_default="a space", help="Between words.")
@option("--jsonl", is_flag=True, help="A JSON object a line, with offsets.")
@with_additions
@options.model
@options.engine
@options.encoding
@options.n_process
@options.output
def segment(
    files: list[Path],
    criterion: str | None,
    search: bool,
    separator: str,
    jsonl: bool,
    additions: Additions,
    engine: str | None,
    model: str | None,
    encoding: str,
    n_process: int,
    output: Path | None,
) -> None:
    """Cut each line into words."""
    check_text(separator)
    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, engine, additions, encoding, may_use_gpu=n_process == 1)
    if criterion is not None:
        cutter.criterion = criterion
    lines = input_lines(files, encoding, cutter.max_length)
    job = SegmentJob(cutter, search, separator, jsonl)
    write(process(job, lines, n_process, line_by_line=is_dialogue(files, output)), output, files)


@dataclass
class SegmentJob:
    """What `segment` prints for some lines. It can be sent to another process."""

    cutter: "Cutter"
    search: bool
    separator: str
    jsonl: bool

    def __call__(self, lines: list[str]) -> str:
        if self.search:
            return "".join(map(self._format_terms, lines, map(self.cutter.search, lines)))
        return "".join(map(self._format_cut, lines, self.cutter.cut_many(lines)))

    def _format_terms(self, line: str, terms: list[tuple[str, int, int]]) -> str:
        if self.jsonl:
            return _record(line, terms)
        return self.separator.join([word for word, _, _ in terms]) + "\n"

    def _format_cut(self, line: str, pieces: list[str]) -> str:
        if self.jsonl:
            spans = zip(pieces, word_spans(pieces), strict=True)
            return _record(line, [(word, *span) for word, span in spans if not word.isspace()])
        return self.separator.join([word for word in pieces if not word.isspace()]) + "\n"


def _record(line: str, words: Iterable[tuple[str, int, int]]) -> str:
    tokens = [{"text": word, "start": start, "end": end} for word, start, end in words]
    return json_line({"text": line, "tokens": tokens})
