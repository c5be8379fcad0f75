"""The inputs of `mcws convert`, each by its format, into one output or into a folder."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from io import StringIO
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

from ..conversion.documents.formats import EPUB, TEXT, UnknownFormatError, format_of
from ..conversion.documents.labels import is_written_in, language_named
from ..conversion.normalizer import TextNormalizer
from ..conversion.phrases import HAN, HAN_RANGES
from ..conversion.report import SwapReport
from ..conversion.topics import choose_topic
from ..errors import McwsError
from ..files.lines import open_binary
from .folders import Plan
from .progress import progress
from .streams import STANDARD, check_file, inputs, is_dialogue, json_line, with_progress, write
from .workers import process

if TYPE_CHECKING:  # plain text need not wait for the readers of the other formats
    from ..conversion.documents.anchors import Anchors, Site
    from ..conversion.documents.document import Document, Rewrite

_MIN_WRAPPED = 15  # a shorter line is a heading, or an item of a list
# A line break between two Han characters.
_AFTER_LINE = rf"(?<=[^\r\n]{{{_MIN_WRAPPED - 1}}}[{HAN_RANGES}][ \r\n])"
_BREAK = rf"[ \r\n]{_AFTER_LINE}(?:(?<= ) *+[\r\n]|(?<! ))(?:(?<=\r)\n)?+(?=[{HAN_RANGES}])"
_WRAP = f"({_BREAK})"
_BARE_WRAP = rf"(\n{_AFTER_LINE})(?=[{HAN_RANGES}])"  # found in a third of the time
_PARAGRAPH = rf"(?:[^ \r\n]++|{_BREAK}| )*+[\r\n]*+"
_MAX_LINE = 1_000_000  # of plain text, which is read a line at a time
_MAX_DOCUMENT = 100_000_000  # of any other format, which is read whole
_SAMPLE = 300_000  # characters of plain text that tell its topic
_BLOCK = 20_000  # characters of plain text that are converted at once
_NEED_BOM = ("html", "srt", "ass")  # without one, what reads these may not take them for Unicode


@dataclass(frozen=True)
class ConvertJob:
    """What `convert` prints for some lines. It can be sent to another process."""

    normalizer: TextNormalizer
    locale: str  # "cn" is Simplified
    topic: str | None = None  # if it localizes
    jsonl: bool = False
    report: SwapReport | None = None  # counts the swaps that are made

    def __call__(self, lines: list[str]) -> str:
        if self.topic is not None:  # each paragraph has its own evidence
            lines = [match[0] for block in lines for match in re.finditer(_PARAGRAPH, block)]
        return "".join(map(self._record if self.jsonl else self._text, lines))

    def rewrite(self, text: str) -> Sequence[str]:
        rewriter = self.normalizer.rewriter
        if self.topic is not None:
            if self.report:
                self.report.add(text, rewriter.swaps(text, self.locale, self.topic))
            return rewriter.localize(text, self.locale, self.topic)
        return (
            rewriter.simplify(text) if self.locale == "cn" else rewriter.convert(text, self.locale)
        )

    def _text(self, text: str) -> str:
        """Wrapped lines are read as one."""
        parts = [text]
        if len(text) > _MIN_WRAPPED:
            parts = re.split(_WRAP if "\r" in text or " \n" in text else _BARE_WRAP, text)
        if len(parts) == 1 and self.topic is not None and not self.report:
            return self.normalizer.rewriter.localized(text, self.locale, self.topic)
        cells = self.rewrite("".join(parts[::2]))
        done = 0
        for at in range(0, len(parts), 2):
            start, done = done, done + len(parts[at])
            parts[at] = cells[start:done] if isinstance(cells, str) else "".join(cells[start:done])
        return "".join(parts)

    def _record(self, line: str) -> str:
        ambiguous = [ambiguity._asdict() for ambiguity in self.normalizer.alternatives(line)]
        return json_line({"text": line, "traditional": self.rewrite(line), "ambiguous": ambiguous})


class _Input:
    def __init__(self, path: Path, format: str | None, encoding: str, job: ConvertJob) -> None:
        self.path, self.format, self.job = path, format or format_of(path), job
        self._name = "stdin" if path == STANDARD else str(path)
        self._encoding = encoding
        self._language = language_named(path.absolute().parent.name, *path.parts)
        self._held: Iterator[str] | None = None  # the lines of a pipe, which can be read only once

    def converted(
        self, output: Path | None, n_process: int = 1, site: "Site | None" = None
    ) -> Iterable[str | bytes]:
        job = self.job
        if self.format == EPUB:
            return [self._book(job.rewrite)]
        if self.format == TEXT:
            is_asked = is_dialogue([self.path], output)
            if self._language and not (job.jsonl or self.path == STANDARD):
                sample = next(_blocks(self._lines(keep=True)), "")
                if is_written_in(self._language, sample):
                    self._say_foreign()
                    return _blocks(self._lines())
            lines = with_progress(self._lines(), [self.path])
            lines = lines if is_asked or job.jsonl else _blocks(lines)
            return process(job, lines, n_process, line_by_line=is_asked)
        document = self._document(self._lines(), job.rewrite)
        if document.is_foreign:
            self._say_foreign()
        text = document.finish(job.locale, partial(site.anchors, self.path) if site else None)
        return ["\ufeff" + text if self.format in _NEED_BOM and self._is_utf16() else text]

    def anchors(self) -> "Anchors | None":
        if self.format == "markdown":
            with suppress(McwsError, OSError):  # which converting it reports
                document = self._document(self._lines(), replace(self.job, report=None).rewrite)
                return None if document.is_foreign else document.anchors
        return None

    def topic_evidence(self) -> float:
        total, n_read = 0.0, 0

        def weigh(text: str) -> str:
            nonlocal total, n_read
            total += self.job.normalizer.rewriter.topic_evidence(text)
            n_read += len(text)
            return text

        if self.format == EPUB:
            self._book(weigh)
        elif self.format != TEXT:
            self._document(self._lines(keep=True), weigh)
        else:
            lines = self._lines(keep=True)
            while n_read < _SAMPLE and (line := next(lines, None)):
                weigh(line)
        return total

    def _lines(self, *, keep: bool = False) -> Iterator[str]:
        limit = _MAX_LINE if self.format == TEXT else _MAX_DOCUMENT
        lines, self._held = self._held, None
        lines = (
            lines or inputs([self.path], self._encoding, limit, keep_ends=not self.job.jsonl)[0][1]
        )
        if keep and (self.path == STANDARD or not self.path.is_file()):
            self._held, lines = tee(lines)
        return lines

    def _is_utf16(self) -> bool:
        if not self.path.is_file():
            return False
        with open_binary(self.path, "rb") as file:
            return file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

    def _say_foreign(self) -> None:
        print(f"{self._name} says that it is not in Chinese, and stays.", file=sys.stderr)

    def _book(self, rewrite: "Rewrite") -> bytes:
        from ..conversion.documents.epub import rewrite_epub

        return rewrite_epub(self.path, rewrite, self.job.locale)

    def _document(self, lines: Iterable[str], rewrite: "Rewrite") -> "Document":
        from ..conversion.documents.readers import read_document

        with StringIO() as buffer:
            for line in lines:
                if buffer.write(line) and buffer.tell() > _MAX_DOCUMENT:
                    raise McwsError(f"{self._name} is longer than {_MAX_DOCUMENT:,} characters.")
            source = buffer.getvalue()
        return read_document(source, self.format, rewrite, self._name, self._language)


def convert_into_one(
    job: ConvertJob,
    paths: Sequence[Path] | None,
    format: str | None,
    encoding: str,
    n_process: int,
    output: Path | None,
) -> None:
    for path in paths or []:
        if path.is_dir():
            raise McwsError(f"{path} is a folder. Say where its files go, with --output-dir.")
        if path != STANDARD:
            check_file(path)
    files = [_Input(path, format, encoding, job) for path in paths or [STANDARD]]
    for book in (file.path for file in files if file.format == EPUB):
        if len(files) > 1 or output is None or not book.is_file():
            raise McwsError(
                f"{book}: an EPUB needs a file of its own. Give --output or --output-dir."
            )
    if job.topic == "auto":
        waits = is_dialogue(paths, output)
        weighed = [file for file in files if not (waits and file.format == TEXT)]
        _settle_topics({file: file.topic_evidence() for file in weighed})

    def parts() -> Iterator[str | bytes]:
        last: str | bytes = "\n"
        for file in progress(files, "files"):
            if last not in ("\r", "\n"):  # or two files would share a line
                yield (last := "\n")
            for part in file.converted(output, n_process):
                last = part[-1:] or last
                yield part

    write(parts(), output, paths)


def convert_into_folder(job: ConvertJob, plan: Plan, format: str | None, encoding: str) -> None:
    """A file that fails is named, and the others are still converted."""
    from ..conversion.documents.anchors import Site

    files = {path: _Input(path, format, encoding, job) for path in plan.sources.values()}
    if job.topic == "auto":
        evidence = {}
        for file in files.values():
            with suppress(McwsError, OSError):  # which converting it reports
                evidence[file] = file.topic_evidence()
        _settle_topics(evidence)
    pages = (path for path, file in files.items() if file.format in ("markdown", "html"))
    site = Site(pages, lambda page: files[page].anchors())
    n_converted = n_failed = 0
    for target, source in progress(plan.sources.items(), "files"):
        try:
            parts = files[source].converted(target, site=site)
            plan.make_folders(target)
            write(parts, target, [source])
            n_converted += 1
        except (McwsError, OSError) as error:
            if isinstance(error, UnknownFormatError) and source not in plan.named:
                plan.leave_out(source)
            else:
                print(f"Error: {error}", file=sys.stderr)
                n_failed += 1
    summary = f"Converted {n_converted} of {n_converted + n_failed} files into {plan.folder}."
    if n_failed:
        raise McwsError(summary + plan.account())
    print(summary + plan.account(), file=sys.stderr)


def _settle_topics(evidence: dict[_Input, float]) -> None:
    total = sum(evidence.values())
    for file, own in evidence.items():
        file.job = replace(file.job, topic=choose_topic(own, total))


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    """Many lines at once. A block ends where no line is wrapped, if there is such a place near."""
    block, size = [], 0
    for line in lines:
        block.append(line)
        size += len(line)
        if size > _BLOCK and (size > 2 * _BLOCK or not HAN.match(line.rstrip()[-1:])):
            yield "".join(block)
            block, size = [], 0
    if block:
        yield "".join(block)
