"""How the formats spell text: backslash escapes and character references."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

WRAP = "\ud800"  # stands for a line break that a reader does not see. No text holds a surrogate.
HIDDEN = "\ufffc"  # stands for what is not text, such as code

REFERENCE = r"&#[0-9]{1,7};?|&#[xX][0-9A-Fa-f]{1,6};?|&[A-Za-z][A-Za-z0-9]{0,31};"
BACKSLASH = (
    r"\\[uU][dD][89abAB][0-9A-Fa-f]{2}\\[uU][dD][c-fC-F][0-9A-Fa-f]{2}|\\U000[0-9A-Fa-f]{5}"
    r"|\\[uU][0-9A-Fa-f]{4}|\\(?:\r\n?|\n)[ \t\f]*|\\[\x00-\x7f]"
)
LINE_BREAK = r"[\r\n][ \t\r\n]*"
CODE = re.compile(r"\\[uU][0-9A-Fa-f]{4,8}|&#[xX]?[0-9A-Fa-f]+")

_CONTROLS = dict(zip("nrtbf", "\n\r\t\b\f", strict=True))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@lru_cache(maxsize=1 << 14)
def read_mark(mark: str) -> str:
    """What a reference, an escape or a line break reads as: a character, or for a tag nothing."""
    if mark[0] == "&":
        char = html.unescape(mark)
        return char if len(char) == 1 else HIDDEN
    if mark[0] != "\\":
        return WRAP if mark[0] in "\r\n" else ""
    if len(mark) > 2 and mark[1] in "uU":
        digits = re.sub(r"\\.", "", mark)
        return bytes.fromhex(digits).decode(
            "utf-32-be" if len(mark) == 10 else "utf-16-be", "replace"
        )
    return "" if mark[1] in "\r\n" else _CONTROLS.get(mark[1], mark[1])


@lru_cache(maxsize=1 << 14)
def spell(text: str, like: str, has_pairs: bool) -> str:
    """The text with all that is not ASCII in the same kind of code as `like`."""
    x = "X" if like[2:].lstrip("xX") != like[2:].lstrip("xX").lower() else "x"

    def code(match: re.Match[str]) -> str:
        number = ord(match[0])
        if like[0] == "&":
            return f"{like[:3]}{number:{x}};" if like[2:3] in ("x", "X") else f"&#{number};"
        if has_pairs:
            units = match[0].encode("utf-16-be").hex(" ", 2).split()
            return "".join(f"{like[:2]}{int(unit, 16):04{x}}" for unit in units)
        return f"\\u{number:04{x}}" if number < 0x10000 else f"\\U{number:08{x}}"

    return _NOT_ASCII.sub(code, text)


def in_ascii(text: str) -> str:
    """With a letter for each other character, so that a parser's offsets count characters."""
    return _NOT_ASCII.sub("x", text)


def backslashed(pattern: str) -> Callable[[str], str]:
    """An escape that puts a backslash before each match."""
    return lambda text: re.sub(pattern, r"\\\g<0>", text)


class Syntax(NamedTuple):
    escape: Callable[[str], str]  # makes new text safe
    marks: re.Pattern[str] = re.compile(r"(?!)")  # what does not read as it stands
    read: Callable[[str], str] = read_mark
    has_pairs: bool = True  # whether \u escapes are UTF-16's


QUOTED = Syntax(backslashed(r'["\\]'), re.compile(BACKSLASH))
MARKUP = Syntax(html.escape, re.compile(f"{REFERENCE}|{LINE_BREAK}"))
CDATA = Syntax(lambda text: re.sub("[]>]", r"]]>\g<0><![CDATA[", text))
