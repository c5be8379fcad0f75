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
        from ..text._gaps import joined

        cutter, separator = self.cutter, self.separator
        if self.jsonl:
            found = (
                map(cutter.search, lines) if self.search else map(_spans, cutter.cut_many(lines))
            )
            return "".join(map(_record, lines, found))
        if self.search:
            rows = (separator.join(cutter.search(line, offsets=False)) for line in lines)
        else:
            rows = (joined(line, gaps, separator) for line, gaps in cutter.stream(lines))
        return "\n".join([*rows, ""])


def _spans(pieces: list[str]) -> list[tuple[str, int, int]]:
    spans = zip(pieces, word_spans(pieces), strict=True)
    return [(word, *span) for word, span in spans if not word.isspace()]


def _record(line: str, words: Iterable[tuple[str, int, int]]) -> str:
    tokens = [{"text": word, "start": start, "end": end} for word, start, end in words]
    return json_line({"text": line, "tokens": tokens})
