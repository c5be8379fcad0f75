"""The command `mcws sentences`."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from . import options
from .streams import check_output, inputs, write

_BREAK_BETWEEN_WORDS = re.compile(r"(?<=[!-~])\n(?=[!-~])")


@click.command(epilog=options.FILES)
@options.files
@options.encoding
@options.output
def sentences(files: list[Path], encoding: str, output: Path | None) -> None:
    """Print a sentence a line. It needs no trained pipeline."""
    from ..tagging.sentences import paragraphs, sentence_spans

    def found() -> Iterator[str]:
        for _, lines in inputs(files, encoding):
            for text in paragraphs(f"{line}\n" for line in lines):
                yield "".join(_unwrapped(text[start:end]) for start, end in sentence_spans(text))

    check_output(output, files)
    write(found(), output, files)


def _unwrapped(sentence: str) -> str:
    return _BREAK_BETWEEN_WORDS.sub(" ", sentence).replace("\n", "") + "\n"
