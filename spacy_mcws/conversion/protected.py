"""What a program reads in the midst of text, and so must stay: URLs, paths and placeholders."""

import re
from collections.abc import Iterator

from .phrases import HAN, HAN_RANGES

Span = tuple[int, int]

CUES = "/{(=\\.@`"  # a text with none of these has nothing to protect

_CUE = re.compile(r"[/{(=\\@`]|\.[A-Za-z]")
_URL_CHAR = r"[\w\-.~:/?#@!$&*+,;=%'|()\[\]{}·]"
_NAME = r"[\w.\-]{1,100}+"
_FORMAT = r"""[!:][^{}\s"']{1,20}+|, ?[a-z][^{}\n]{0,50}+"""  # {数量:>5}, {日期, date}
# Every repeat that can fail is bounded, which keeps the search linear.
_ADDRESS_START = re.compile(
    r"://(?<=[A-Za-z0-9]://)|www\.(?=[A-Za-z0-9])|\.(?:com|org|net|edu|gov|io|cn|tw|hk)(?=/)"
)
_ADDRESS = re.compile(rf"(?:{_ADDRESS_START.pattern}){_URL_CHAR}++")
_PLACEHOLDER = re.compile(
    r"\{(?:\{[^{}\n]{1,200}+\}|%[^{}\n]{1,200}?%|(?<=\$\{)[^{}\n]{1,200}+"
    r"|:? ?[#.][^{}\n]{1,200}+"  # Markdown's attributes, {: #名称}
    rf"| ?[$#]?{_NAME}(?:\[{_NAME}\])?(?:{_FORMAT})? ?)\}}"
)
_EXTENSION = (
    r"\.(?i:png|jpe?g|gif|svg|webp|ico|bmp|avif|mp[34]|wav|ogg|webm|mov|pdf|docx?|xlsx?|pptx?|txt"
    r"|csv|mdx?|rst|html?|json|ya?ml|xml|css|js|py|zip|rar|exe|ttf|otf|woff2?|srt|vtt|epub)"
)
# All of a text or of a quotation. Not so 请编辑config.json, whose name starts at the Latin word.
_FILE_NAME = (
    rf"(?<![^\"'“「])(?![^.]{{0,100}}{HAN.pattern}[A-Za-z]{{2,40}}\.)[\w.\-@()（）]{{1,100}}"
    rf"(?: [\d(][\d.\-() ]{{0,30}})?{_EXTENSION}(?![^\"'”」#])"
)
_FOLDERS = r"(?:[\w.\-()（） ]{1,100}+\\){0,50}+"
_WINDOWS_ROOT = r"(?:(?<![A-Za-z])[A-Za-z]:|(?<![\w\\])\\|(?<![\w.])\.\.?|%\w{1,30}+%)\\"
# Each is searched for only in a text that has its cue.
_OTHERS = [
    ("./", re.compile(r"(?<![\w./])\.\.?/[\w.\-/#]++")),
    ("/", re.compile(r"\A(?:~|/[\w.\-]++)/[\w.\-/]++\Z")),
    (".", re.compile(_FILE_NAME)),
    ("\\", re.compile(rf"\A{_WINDOWS_ROOT}{_FOLDERS}[\w.\-]*+\Z")),
    ("\\", re.compile(rf"{_WINDOWS_ROOT}{_FOLDERS}(?:[\w.\-]{{1,100}}\.[A-Za-z])?")),
    ("\\", re.compile(r"\A(?:[\w.\-]++\\)++[\w.\-]+\.[A-Za-z]")),
    (
        "@",
        re.compile(r"@(?:\.[a-z]{1,20}+)?:(?:\([^()\n]{1,200}+\)|[\w.\-]++|\{'[^'\n]{1,200}+'\})"),
    ),
    # Sphinx's roles that name a target, and what follows a text of their own.
    (
        ":`",
        re.compile(
            r":(?:ref|doc|numref|download|file|code|func|class|meth|mod|attr):`[^`<\n]{1,200}+`"
        ),
    ),
    (">`", re.compile(r"<[^`<>\n]{1,200}+>`")),
    ("/", re.compile(r"(?=[A-Za-z/])(?<![\w./\-])[\w.\-]{0,100}+/[\w.\-/]{1,300}\.[A-Za-z]")),
    ("](", re.compile(r"\]\([^\s()]{1,2000}+(?=[\s)])")),  # the target of a Markdown link
    ("=", re.compile(r"""(?:href|src|id|class|name)=(?:"[^"\n]{0,2000}+"|'[^'\n]{0,2000}+')""")),
    ("%(", re.compile(rf"%\({_NAME}\)")),
    ("$t(", re.compile(rf"\$t\({_NAME}\)")),
]
# ICU's `{数量, plural, one {一个文件} other {多个文件}}`: the inner braces hold text.
_ICU_HEAD = re.compile(rf"\{{ ?{_NAME} ?, ?(?:plural|select|selectordinal) ?,")
_BRACE = re.compile(r"[{}]")

_DELIMITERS = "/=#?&_-:.(+%"
_HAN_RUN = re.compile(rf"[{HAN_RANGES}]++(?:[A-Za-z0-9]*+(?P<more>[/=_&#]|[.?\-][A-Za-z0-9]))?")


def protected_spans(text: str) -> list[Span]:
    """The spans in order. None overlaps another."""
    if not _CUE.search(text):
        return []
    spans = [m.span() for cue, pattern in _OTHERS if cue in text for m in pattern.finditer(text)]
    if "/" in text:
        spans += _addresses(text)
    if "{" in text:
        spans += _placeholders(text)
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _addresses(text: str) -> Iterator[Span]:
    """Chinese has no spaces, so a URL ends where Han follows a Latin word and leads nowhere."""
    for match in _ADDRESS.finditer(text):
        start, end = match.span()
        if _stands_apart(text, start, end):
            yield start, end
            continue
        for run in _HAN_RUN.finditer(text, start, end):
            if (
                run.start() >= start
                and text[run.start() - 1] not in _DELIMITERS
                and not run["more"]
            ):
                yield start, run.start()
                following = _ADDRESS_START.search(text, run.start(), end)
                start = following.start() if following else end
        if start < end:
            yield start, end


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Whether a URL with a path is set off on both sides, or is all of its line."""
    before = text[max(start - 10, 0) : start].rstrip("abcdefghijklmnopqrstuvwxyz")[-1:]
    after = text[end : end + 1]
    host, slash, path = text[start:end].removeprefix("://").partition("/")
    is_alone = before in "\r\n" and after in "\r\n"
    is_enclosed = before in ' "<>（「“\r\n' and after in tuple(' "<>）」”')
    is_title = path.startswith(("wiki/", "item/")) and not after.strip()  # as in /wiki/C语言
    return (is_alone or is_enclosed or is_title) and bool(slash) and not HAN.search(host)


def _placeholders(text: str) -> Iterator[Span]:
    syntax = list(_icu_syntax(text))
    yield from syntax
    branches = {end - 1 for _, end in syntax}
    done = 0
    while match := _PLACEHOLDER.search(text, done):
        done = match.start() + 1
        if match.start() not in branches:
            yield match.span()
            done = match.end()


def _icu_syntax(text: str) -> Iterator[Span]:
    """From each head or end of a branch to the brace that opens the next branch."""
    if not _ICU_HEAD.search(text):
        return
    is_head: list[bool] = []
    start = 0
    for brace in _BRACE.finditer(text):
        if brace[0] == "}":
            del is_head[-1:]
        elif is_head and is_head[-1]:
            yield start, brace.end()
            is_head.append(False)
        else:
            is_head.append(bool(_ICU_HEAD.match(text, brace.start())))
        start = brace.start()
