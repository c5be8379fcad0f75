"""The gaps that no criterion may decide: whitespace, graphemes, marks, URLs, addresses, numbers,
codes, and words in an alphabet.

The corpora have too few of these for a network to learn from. `_stretches` settles the simple
cases, and the patterns here read the stretches that it leaves. Every repeat that can fail is
bounded or possessive, which keeps them linear.
"""

import re
from collections.abc import Iterator

import regex

from ._gaps import CUT, FREE, JOIN
from ._stretches import settle_simple_gaps

_CUT, _JOIN = bytes([CUT]), bytes([JOIN])
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

# ASCII, and the accented Latin, Greek and Cyrillic that browsers show in a path.
_URL_ALNUM = "A-Za-z0-9À-ÖØ-öø-ɏ\u0300-\u052f\u1e00-\u1eff"
_URL_CHARS = rf"[{_URL_ALNUM}\-._~:/?#@!$&*+,;=%'|]{{0,200}}+"
_BRACKETED = rf"\({_URL_CHARS}\)|\[{_URL_CHARS}\]|\{{{_URL_CHARS}\}}|\{{\{{{_URL_CHARS}\}}\}}"
_URL_TAIL = rf"(?:[.:?@!$*,;'|^]{{0,8}}(?:[{_URL_ALNUM}\-_~/#=&%+]++|{_BRACKETED}))++"
_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_COMMON_DOMAINS = "com|org|net|edu|gov|io|cn|tw|hk|mo|sg"
_ADDRESS = re.compile(
    rf"(?i:https?|ftp)://{_URL_TAIL}"
    rf"|(?<![A-Za-z0-9])(?:"
    rf"[A-Za-z0-9][A-Za-z0-9._%+-]{{0,63}}+@(?:{_LABEL}\.){{1,8}}[A-Za-z]{{2,63}}"
    rf"|(?i:www)\.{_URL_TAIL}"
    rf"|(?:{_LABEL}\.){{1,8}}(?:{_COMMON_DOMAINS})(?![A-Za-z0-9])(?:(?=[/?]|:\d){_URL_TAIL})?"
    rf")"
)

_LETTER = r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Common}]]"
_GROUPED = r"\d{1,3}(?:,\d{3})++(?!\d)(?:\.\d++)?"
_NUMBER_OR_WORD = regex.compile(rf"(?V1){_GROUPED}|\d+(?:\.\d+)*|(?:{_LETTER}\p{{M}}*)+")

_ALNUM = rf"[{_LETTER}\d]"
_ESCAPE = r"-[LR][RSC]B-"  # a bracket, as the Penn Treebank writes it
_LINK = rf"(?!{_ESCAPE})[-.]|_++|(?<={_LETTER})['’](?={_LETTER})|(?<=[A-Z])&(?=[A-Z])"
_END = rf"(?!{_ALNUM}|(?:{_LINK}){_ALNUM})"
_MINUTES = r"(?::[0-5]\d){1,2}(?!:?\d)(?:\.\d++(?!:))?"
_CLOCK = rf"(?<!\d:?)\d\d?{_MINUTES}"
_WHOLE = [
    _ESCAPE,
    rf"{_CLOCK}(?:(?i:[ap]m)(?!{_LETTER}))?",
    r"\d++(?:[/∶]\d++)++(?!\.\d)",  # a fraction, a date or a score
    r"\d{4}[-.]\d\d?[-.]\d\d?(?=-\d{4}[-.])",  # the first date of a range
    rf"(?:0\d{{2,3}}-\d{{7,8}}|\d{{4}}-(?:0[1-9]|1[0-2])){_END}",  # a telephone number, a month
    r"\d{1,3}(?:\.\d{1,3}){3}:\d++",  # a host and its port
    rf"[\dA-Fa-f]{{2}}(?::[\dA-Fa-f]{{2}}){{5}}{_END}",  # a MAC address
    rf"(?:[A-Za-z]\.){{2,8}}+(?!{_ALNUM})",
    r"(?:Mrs?|Ms|Dr|St|Jr|Inc|Ltd|Co|etc)\.(?![.a-z\d])",
    r"pp?\.(?=\d)",
]
# What numbers a list, as in "2.1." or "A.", unless the dot is that of 1.txt or U.S.
_ITEM = r"(?<![\w.:/-])(?:\d\d?(?:\.\d\d?){0,4}|[A-Z])"
_ITEM_DOT = r"\.(?![.\d]|[a-z]{1,4}\d?(?![a-z])|[A-Z]\.)"
# Digits before any other letters, as in 5G or 1134A, make a code.
_UNIT = (
    r"(?i:[kmμu]g|[mdμu]?l|[kcmnμ]m[²³]?|[kmg]?hz|[kmgt]b|[kmg]bps|m?ah|kwh?|k?cal|m?mol|[km]pa"
    r"|min|ms|mph|inch|pcs|db|ppm|rpm|fps|dpi|px|oz|lbs?|[ap]m)|m[²³]?|°[CF]|[ghkstwVW]"
)
_AMOUNT = rf"(?>{_GROUPED}|\d++(?:\.\d++)?)(?:{_UNIT})?"
_PART = rf"{_ALNUM}[{_ALNUM}\p{{M}}]*+"
# One underscore beside Han is a separator, as in 报告_v2.
_CODE_START = r"(?<!\w)_++|(?<!_)__++"
_CODE_END = (
    rf"_++(?!\w)|__++|(?<={_LETTER})\+\+\d*+|(?<=\b[CFcf]|\p{{Han}}[CFcf])#|(?<=\d){_MINUTES}Z?"
)
# The first alternative that fits a place wins, and its name says what to do.
_TOKEN = regex.compile(
    rf"(?V1)(?=[{_ALNUM}_\-])(?:"  # only for speed
    rf"(?P<whole>{'|'.join(_WHOLE)})"
    rf"|(?P<item>{_ITEM}){_ITEM_DOT}"
    rf"|(?P<amount>{_AMOUNT})(?:{_END}|(?=-(?:{_CLOCK}|{_AMOUNT}{_END})))"
    rf"|(?P<code>(?:{_CODE_START})?{_PART}(?:(?:{_LINK}){_PART})*+(?:{_CODE_END})?))"
)

_CLUSTERING = regex.compile(
    r"(?V1)[[^\p{GCB=Other}\p{GCB=Control}\p{GCB=CR}\p{GCB=LF}]\p{Extended_Pictographic}]"
)
# Flags come first, because \X counts back through all the flags before each one.
_GRAPHEME = regex.compile(
    r"\p{Regional_Indicator}{2}[\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}]*|\X"
)
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]|[#*0-9]\ufe0f?\u20e3")


def constrain(text: str) -> bytearray:
    """The gaps of a text, FREE wherever the model may decide."""
    gaps = bytearray(len(text) + 1)
    if stretches := settle_simple_gaps(text, gaps):
        for start, chars in _with_neighbours(text, stretches):
            _settle_tokens(chars, start, gaps)
            _keep_unbreakable(text, chars, start, gaps)
        gaps[0] = gaps[-1] = CUT
    return gaps


def constrain_words(text: str) -> bytearray:
    """As `constrain`, but JOIN only where not even a forced word may end: RTX may leave RTX4070."""
    gaps = bytearray(len(text) + 1)
    for start, chars in _with_neighbours(text, settle_simple_gaps(text, gaps)):
        _keep_unbreakable(text, chars, start, gaps)
    gaps[0] = gaps[-1] = CUT
    return gaps


def _with_neighbours(text: str, stretches: list[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """Each stretch in narrow forms, between the characters around it, and where that starts."""
    for start, end in stretches:
        first = max(start - 1, 0)
        yield first, text[first:start] + text[start:end].translate(_NARROW) + text[end : end + 1]


def _settle_tokens(chars: str, offset: int, gaps: bytearray) -> None:
    for match in _TOKEN.finditer(chars):
        kind = match.lastgroup
        token = match[kind]
        start = offset + match.start()
        end = start + len(token)
        if kind == "item":  # whether "1." and "A." keep their dot is the criterion's choice
            gaps[end] = FREE
        elif kind == "amount":
            _settle_amount(match, offset, gaps)
        elif not (token.isalpha() and (token.isascii() or len(token) == 1)):
            _isolate(gaps, start, end)


def _settle_amount(match: regex.Match, offset: int, gaps: bytearray) -> None:
    """Only a plain number may be inside a Chinese word, as in 第36届 or 3.5万."""
    has_unit = not match[0][-1].isdecimal()
    if has_unit or "," in match[0]:
        chars, (start, end) = match.string, match.span()
        if chars[start - 1 : start].isalpha():
            gaps[offset + start] = CUT
        if has_unit or chars[end : end + 1] not in "万亿萬億%％":
            gaps[offset + end] = CUT


def _keep_unbreakable(text: str, chars: str, offset: int, gaps: bytearray) -> None:
    """Later rules overrule earlier ones."""
    for match in _NUMBER_OR_WORD.finditer(chars):
        start, end = match.span()
        gaps[offset + start + 1 : offset + end] = _JOIN * (end - start - 1)
    if "." in chars or ":" in chars:
        for match in _ADDRESS.finditer(chars):
            _isolate(gaps, offset + match.start(), offset + match.end())
    if _CLUSTERING.search(chars):
        start = offset
        for cluster in _GRAPHEME.findall(text[offset : offset + len(chars)]):
            end = start + len(cluster)
            gaps[start + 1 : end] = _JOIN * (len(cluster) - 1)
            if _EMOJI.match(cluster):
                _isolate(gaps, start, end)
            start = end


def _isolate(gaps: bytearray, start: int, end: int) -> None:
    gaps[start : end + 1] = _CUT + _JOIN * (end - start - 1) + _CUT
