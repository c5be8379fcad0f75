"""The gaps that no criterion may decide: whitespace, graphemes, URLs, addresses, numbers, words
in an alphabet."""

import re

import regex

from ._gaps import CUT, JOIN
from ._stretches import join_simple_stretches

_CUT, _JOIN = bytes([CUT]), bytes([JOIN])

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_URL_CHAR = r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%'|]"
_URL_END = r"[A-Za-z0-9\-_~/#=&%+]"
_BRACKETED = rf"\({_URL_CHAR}{{0,200}}\)|\[{_URL_CHAR}{{0,200}}\]"
_URL_TAIL = rf"(?:[.:?@!$*,;'|]{{0,8}}(?:{_URL_END}++|{_BRACKETED}))++"
_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_COMMON_DOMAINS = "com|org|net|edu|gov|io|cn|tw|hk|mo|sg"
# Each repeat that can fail is bounded, which keeps the search linear.
_ADDRESS = re.compile(
    rf"(?i:https?|ftp)://{_URL_TAIL}"
    rf"|(?<![A-Za-z0-9])(?:"
    rf"[A-Za-z0-9][A-Za-z0-9._%+-]{{0,63}}+@(?:{_LABEL}\.){{1,8}}[A-Za-z]{{2,63}}"
    rf"|(?i:www)\.{_URL_TAIL}"
    rf"|(?:{_LABEL}\.){{1,8}}(?:{_COMMON_DOMAINS})(?![A-Za-z0-9])(?:(?=[/?]|:\d){_URL_TAIL})?"
    rf")"
)
_LETTER = r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Common}]]"
_JOINED = regex.compile(
    rf"(?V1)\d{{1,3}}(?:,\d{{3}})++(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*|(?:{_LETTER}\p{{M}}*)+"
)
_WHITESPACE = re.compile(r"\s+")
_CLUSTERING = regex.compile(
    r"(?V1)[[^\p{GCB=Other}\p{GCB=Control}\p{GCB=CR}\p{GCB=LF}]\p{Extended_Pictographic}]"
)
_GRAPHEME = regex.compile(r"\X")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]|[#*0-9]\ufe0f?\u20e3")


def constrain(text: str) -> bytearray:
    """The gaps of a text, FREE wherever the model may decide."""
    gaps = bytearray(len(text) + 1)
    for start, end in join_simple_stretches(text, gaps):
        _constrain_stretch(text, start, end, gaps)
    gaps[0] = gaps[-1] = CUT
    return gaps


def _constrain_stretch(text: str, start: int, end: int, gaps: bytearray) -> None:
    """Later rules overrule earlier ones."""
    chars = text[start:end].translate(_NARROW)
    for match in _JOINED.finditer(chars):
        gaps[start + match.start() + 1 : start + match.end()] = _JOIN * (len(match.group()) - 1)
    if "." in chars or ":" in chars:
        for match in _ADDRESS.finditer(chars):
            _isolate(gaps, start + match.start(), start + match.end())
    for match in _WHITESPACE.finditer(chars):
        first = start + match.start()
        _isolate(gaps, first, start + match.end())
        if first and text[first] == " ":
            gaps[first + 1] = CUT
    if _CLUSTERING.search(chars):
        _keep_graphemes(text, max(start - 1, 0), min(end + 1, len(text)), gaps)


def _keep_graphemes(text: str, start: int, end: int, gaps: bytearray) -> None:
    for cluster in _GRAPHEME.findall(text[start:end]):
        stop = start + len(cluster)
        gaps[start + 1 : stop] = _JOIN * (len(cluster) - 1)
        if _EMOJI.match(cluster):
            _isolate(gaps, start, stop)
        start = stop


def _isolate(gaps: bytearray, start: int, end: int) -> None:
    gaps[start : end + 1] = _CUT + _JOIN * (end - start - 1) + _CUT
