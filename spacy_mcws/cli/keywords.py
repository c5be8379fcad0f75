"""The command `mcws keywords`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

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
    list_encoding,
    write,
)
from .workers import process

if TYPE_CHECKING:
    from ..model.cutter import Cutter
    from ..tagging.idf import Idf
    from ..tagging.tagger import Tagger


def keywords(
    files: options.Files = None,
    top: Annotated[int, Option("--top", "-n", min=1, help="Keywords for each text.")] = 10,
    whole: Annotated[bool, Option("--whole", help="Each file is one text.")] = False,
    jsonl: Annotated[bool, Option("--jsonl", help="A JSON object a text, with weights.")] = False,
    stop_words: Annotated[Path | None, Option(help="More words to leave out, one a line.")] = None,
    user_words: options.Words = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
    n_process: options.Processes = 1,
    output: options.Output = None,
) -> None:
    """Find the keywords of each line, and print them with tabs between."""
    from ..tagging.idf import load_idf
    from ..tagging.stop_words import STOP_WORDS
    from ..tagging.tagger import load_tagger

    check_output(output, files, stop_words, *user_words or ())
    cutter = open_cutter(model, None, Additions(None, user_words, None, None), encoding)
    idf, stopped = load_idf(model), STOP_WORDS
    if stop_words is not None:
        check_file(stop_words)
        listed = read_lines(stop_words, list_encoding(stop_words, encoding))
        stopped |= {idf.fold(line.strip()) for line in listed}
    job = KeywordsJob(cutter, load_tagger(model), idf, stopped, top, jsonl)
    texts: Iterator[str]
    if whole:
        texts = ("\n".join(lines) for _, lines in inputs(files, encoding, cutter.max_length))
    else:
        texts = input_lines(files, encoding, cutter.max_length)
    write(process(job, texts, n_process, line_by_line=is_dialogue(files, output)), output, files)


@dataclass
class KeywordsJob:
    """What `keywords` prints for some texts. It can be sent to another process."""

    cutter: "Cutter"
    tagger: "Tagger"
    idf: "Idf"
    stop_words: frozenset[str]
    top: int
    jsonl: bool

    def __call__(self, texts: list[str]) -> str:
        return "".join(map(self._format, self.cutter.cut_many(texts)))

    def _format(self, words: list[str]) -> str:
        from ..tagging.keywords import rank

        found = islice(rank(words, self.tagger.tag(words), self.idf, self.stop_words), self.top)
        if self.jsonl:
            entries = [{"text": text, "weight": round(weight, 5)} for text, weight, _ in found]
            return json_line({"text": "".join(words), "keywords": entries})
        return "\t".join(" ".join(keyword.text.split()) for keyword in found) + "\n"
