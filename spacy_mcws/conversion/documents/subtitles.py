"""SRT, WebVTT and ASS subtitles. A cue is one text, however it is wrapped and styled."""

import html
import re
from itertools import pairwise

from .document import Document, ParseError, Passage
from .labels import FOREIGN, language_named
from .syntax import REFERENCE, WRAP, Syntax

_TIME = r"(?:\d+:)?\d\d?:\d\d?(?:[,.:]\d+)?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_EXPECTED = "expected a timing, such as 00:00:01{0}000 --> 00:00:02{0}500"
_SRT_NUMBER = re.compile(r"\s*\ufeff?\d+\s*")
_VTT_LANGUAGE = re.compile(r"Language: *([-\w]+)")
_VTT_SPAN_END = re.compile(r"<lang(?:\.\S++)?\s++([-\w]++)\s*+>|(</lang>)|(?<!\s)\s*+\Z")
_ASS_SECTION = re.compile(r"\s*\[(.+)\]\s*")
_ASS_FIELDS = 10

# SRT and ASS have no escape, so what would be markup is written full-width.
_SRT = Syntax(
    lambda text: text.translate(str.maketrans("{}\\<>", "｛｝＼＜＞")),
    re.compile(r"</?[A-Za-z][^<>]*+>|\{\\[^{}]*+\}"),
)
_ASS = Syntax(
    lambda text: text.translate(str.maketrans("{}\\", "｛｝＼")),
    re.compile(r"\{[^{}]*+\}|\\[Nnh]"),
    lambda mark: "" if mark[0] == "{" else " " if mark == "\\h" else WRAP,
)
_VTT = Syntax(lambda text: html.escape(text, quote=False), re.compile(rf"<[^<>]*+>|{REFERENCE}"))


def read_srt(document: Document) -> None:
    cue, has_timing, after_blank = Passage(document), False, True
    lines = [*document.lines(), (len(document.source), "")]
    last = max((start for start, line in lines if line.strip()), default=0)
    for (start, line), (next_start, following) in pairwise(lines):
        is_number = _SRT_NUMBER.fullmatch(line)
        if _TIMING.match(line):
            cue.end()
            has_timing = True
        elif not line.strip() or (is_number and (_TIMING.match(following) or start == last)):
            pass
        elif not has_timing or (after_blank and (is_number or "-->" in line)):
            raise ParseError(next_start if is_number else start, _EXPECTED.format(","))
        else:
            cue.add(start, start + len(line.rstrip()), _SRT)
            cue.break_line(is_wrap=True)
        after_blank = not line.strip()
    cue.end()


def read_vtt(document: Document) -> None:
    if not document.source.lstrip().startswith("WEBVTT"):
        raise ParseError(0, "expected WEBVTT")
    cue, is_in_cue, is_in_header = Passage(document), False, True
    languages: list[str] = []  # of the open spans
    for start, line in document.lines():
        if "-->" in line and not _TIMING.match(line):
            raise ParseError(start, _EXPECTED.format("."))
        if "-->" in line or not line:
            cue.end()
            is_in_cue, is_in_header, languages = bool(line), False, []
        elif is_in_cue:
            done = 0
            for tag in _VTT_SPAN_END.finditer(line):
                if languages and FOREIGN.fullmatch(languages[-1]):
                    cue.hide()
                else:
                    cue.add(start + done, start + tag.start(), _VTT)
                done = tag.end()
                languages += filter(None, [tag[1]])
                if tag[2]:
                    del languages[-1:]
            cue.break_line(is_wrap=True)
        elif is_in_header and (language := _VTT_LANGUAGE.match(line)):
            document.languages.append((start + language.start(1), start + language.end(1)))
    cue.end()


def read_ass(document: Document) -> None:
    section = None
    n_fields = _ASS_FIELDS
    for start, line in document.lines():
        kind, _, value = line.partition(":")
        kind = kind.strip().lower()
        if header := _ASS_SECTION.fullmatch(line):
            section = header[1].lower()
        elif section is None and line.strip() and not line.startswith(";"):
            raise ParseError(start, "expected a section, such as [Script Info]")
        elif section == "events" and kind == "format":
            n_fields = value.count(",") + 1
        elif kind == "dialogue":
            fields = value.split(",", n_fields - 1)
            if len(fields) < n_fields:
                raise ParseError(start, f"expected {n_fields} fields, found {len(fields)}")
            end = start + len(line)
            document.convert(end - len(fields[-1]), end, _ASS)
            document.suspect(language_named(*fields[:-1]), start, end)  # by a style such as JP
