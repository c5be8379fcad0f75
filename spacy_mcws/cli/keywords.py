"""The command `mcws keywords`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import option

from ..files.lines import read_lines
from . import options
from .cutters import Additions, open_cutter
from .streams import (
    check_file,
    check_output,
    input_lines,
    inputs,
    is_dialogue,
    json_line,
    write,
)
from .workers import process

if TYPE_CHECKING:
    from ..analysis import Analysis, Analyzer


@click.command(epilog=options.FILES)
@options.files
@option("--top", "-n", type=click.IntRange(1), default=10, help="Keywords for each text.")
@option("--whole", is_flag=True, help="Each file is one text.")
@option("--jsonl", is_flag=True, help="A JSON object a text, with weights.")
@option("--stop-words", type=options.PATH, help="More words to leave out, one a line.")
@options.user_words
@options.model
@options.encoding
@options.n_process
@options.output
def keywords(
    files: list[Path],
    top: int,
    whole: bool,
    jsonl: bool,
    stop_words: Path | None,
    user_words: Sequence[Path],
    model: str | None,
    encoding: str,
    n_process: int,
    output: Path | None,
) -> None:
    """Find the keywords of each line, and print them with tabs between."""
    from ..analysis import KEYWORDS, Analyzer
    from ..tagging.idf import load_idf
    from ..tagging.stop_words import read_stop_words

    check_output(output, files, stop_words, *user_words or ())
    cutter = open_cutter(model, None, Additions(None, user_words, None, None), encoding)
    analyzer = Analyzer.load([KEYWORDS], cutter, model)
    analyzer.n_keywords = top
    if stop_words is not None:
        check_file(stop_words)
        listed = read_stop_words(read_lines(stop_words, encoding), str(stop_words))
        analyzer.stop_words |= {load_idf(model).fold(word) for word in listed}
    job = partial(_keyword_lines, analyzer, jsonl)
    texts: Iterator[str]
    if whole:
        texts = ("\n".join(lines) for _, lines in inputs(files, encoding, cutter.max_length))
    else:
        texts = input_lines(files, encoding, cutter.max_length)
    write(process(job, texts, n_process, line_by_line=is_dialogue(files, output)), output, files)


def _keyword_lines(analyzer: "Analyzer", jsonl: bool, texts: list[str]) -> str:
    return "".join(_format(record, jsonl) for record in analyzer.analyze(texts))


def _format(record: "Analysis", jsonl: bool) -> str:
    if jsonl:
        entries = [{"text": k.text, "weight": round(k.weight, 5)} for k in record.keywords]
        return json_line({"text": record.text, "keywords": entries})
    return "\t".join(" ".join(keyword.text.split()) for keyword in record.keywords) + "\n"
