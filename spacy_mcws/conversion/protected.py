"""What a program reads in the midst of text, and so must stay: URLs, paths and placeholders."""

import re
from collections.abc import Iterator
from functools import cache

from .phrases import HAN, HAN_RANGES

Span = tuple[int, int]

CUES = "/{(=\\.@`"  # a text with none of these has nothing to protect

_compile = cache(re.compile)  # late, since most runs need few of these
_CUED = r"[/(=\\@`.](?<!\.(?![A-Za-z]))[^\r\n]*+"  # the rest of a line, from its first cue
_URL_CHAR = r"[\w\-.~:/?#@!$&*+,;=%'|()\[\]{}·]"
_NAME = r"[\w.\-]{1,100}+"
_FORMAT = r"""[!:][^{}\s"']{1,20}+|, ?[a-z]{1,20}+"""  # {数量:>5}, {日期, date}
# Every repeat that can fail is bounded, which keeps the search linear.
_ADDRESS_START = (
    r"://(?<=[A-Za-z0-9]://)|www\.(?=[A-Za-z0-9])|\.(?:com|org|net|edu|gov|io|cn|tw|hk)(?=/)"
)
_ADDRESS = rf"(?:{_ADDRESS_START}){_URL_CHAR}++"
_PLACEHOLDER = (
    r"\{(?:\{[^{}\n]{1,200}+\}|%[^{}\n]{1,200}?%|(?<=\$\{)[^{}\n]{1,200}+"
    r"|:? ?[#.][^{}\n]{1,200}+"  # Markdown's attributes, {: #名称}
    rf"| ?[$#]?{_NAME}(?:\[{_NAME}\])?(?:{_FORMAT})? ?)\}}"
    rf"|\{{ ?{_NAME} ?, ?[A-Za-z]{{1,20}}+ ?,"  # text follows: {0,choice,0#没有|1#有}, {0,date,H时}
)
# With an extension that is not among these, only a name in a folder is taken for a file's.
_FILE_END = (
    r"\.(?:(?P<known>(?i:png|jpe?g|gif|svg|webp|ico|bmp|avif|tiff?|heic|psd|mp[34]|m4[av]|wav|ogg"
    r"|flac|aac|webm|mov|avi|mkv|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|[ct]sv|mdx?|markdown|rst|tex"
    r"|x?html?|jsonl?|ya?ml|toml|ini|xml|s?css|[jt]sx?|vue|py|ipynb|sh|bat|sql|db|log|zip|rar"
    r"|tar|gz|exe|apk|dmg|ttf|otf|woff2?|srt|vtt|ass|epub))|[a-z][a-z0-9]{0,9}+)"
    r"(?!\.?[A-Za-z0-9])(?:#[\w\-=%]++|\?[\w\-]{1,100}+=[\w\-.=&%#]*+|\?[A-Za-z0-9]++)?"
)
_NAME_BACKWARD = r"[\w.\-/@()（）【】\[\]+&%~·、 \xa0\u3000]*+"
_SHORT_NAME = 8  # a longer run before an extension is likelier a clause
_OPENERS, _CLOSERS = "\"'“「《\ufffc\ufeff", "\"'”」》\ufffc"
_VERB = (
    "查?看|打[开開]|[编編][辑輯]|修改|[参參]考|[阅閱][读讀]|下[载載]|上[传傳]|[运運执執]行|[选選][择擇]"
    "|[删刪]除|保存|[创創]建|[读讀]取"
)
_PREPOSITION = "[于於为為见見到在至是把将將](?<![关關行常意签簽现現冬夏].)"
# The words that lead up to a name, as in 请查看说明.md and 保存到 说明.md, or to a bare extension.
_LEAD = (
    rf"(?:[^/]+{_PREPOSITION}(?=[A-Za-z.~]*+/)|[^/]+(?=/(?:etc|usr|var|opt|home|tmp)/|https?/)"
    rf"|.*(?:(?:[请請]先?|[无無]法|正在)(?:{_VERB})|[详詳参參][见見阅閱]"
    r"|(?:(?<![申邀])[请請](?![求假])|[无無]法|正在|找不到)[^ /]*+ "
    rf"|{_PREPOSITION} "
    r"|(?:.是|[改换換存转轉]成|[^行][为為]|[仅僅只不]支持|[缀綴]|[展檔]名)(?=\.\Z)) ?)?"
    # Or the name is Latin, as in 请编辑config.json.
    r"(?:[^/]*(?:[^\x00-\x7f](?=[A-Za-z]{2}[A-Za-z_\-.]*+\Z)| (?=[A-Za-z_\-.~]*+(?:/|\Z))))?"
)
# The first folder of a path in running text.
_FOLDER_BACKWARD = r"[A-Za-z0-9_.\-]++|[^在到见見于於是为為看开開把将將的和]{0,4}"
_FOLDERS = r"(?:[\w.\-()（） ]{1,100}+\\){0,50}+"
_WINDOWS_ROOT = r"(?:(?<![A-Za-z])[A-Za-z]:|(?<![\w\\])\\|(?<![\w.])\.\.?|%\w{1,30}+%)\\"
# Each is searched for only in a line that has its cue.
_OTHERS = [
    ("./", r"(?<![\w./])\.\.?/[\w.\-/#]++"),
    ("/", r"\A(?:(?:~|/[\w.\-]++)/[\w.\-/]++|/?(?:(?:\w{1,4}+|[A-Za-z0-9_.\-]++)/)++)\Z"),
    ("：", r"\A(?:[\w.\-]++/)++[\w ]++：[\w ]++\.[a-z]{2,4}\Z"),
    ("\\", rf"\A{_WINDOWS_ROOT}{_FOLDERS}[\w.\-]*+\Z"),
    ("\\", rf"{_WINDOWS_ROOT}{_FOLDERS}(?:[\w.\-]{{1,100}}\.[A-Za-z])?"),
    ("\\", r"\A(?:[\w.\-()（） ]++\\)++[\w.\-()（） ]+\.[A-Za-z]"),
    ("@", r"@(?:\.[a-z]{1,20}+)?:(?:\([^()]{1,200}+\)|[\w.\-]++|\{'[^']{1,200}+'\})"),
    # Sphinx's roles that name a target, and what follows a text of their own.
    (":`", r":(?:ref|doc|numref|download|file|code|func|class|meth|mod|attr):`[^`<]{1,200}+`"),
    (">`", r"<[^`<>]{1,200}+>`"),
    ("](", r"\]\([^\s()]{1,2000}+(?![^\s)])"),  # the target of a Markdown link
    ("=", r"""(?:href|src|id|class|name)=(?:"[^"]{0,2000}+"|'[^']{0,2000}+')"""),
    ("%(", rf"%\({_NAME}\)"),
    ("$t(", rf"\$t\({_NAME}\)"),
]
# ICU's `{数量, plural, one {一个文件} other {多个文件}}`: the inner braces hold text.
_ICU_HEAD = rf"\{{\s*+{_NAME}\s*+,\s*+(?:plural|select|selectordinal)\s*+,"

_DELIMITERS = "/=#?&_-:.(+%"
_HAN_RUN = rf"[{HAN_RANGES}]++(?:[A-Za-z0-9]*+(?P<more>[/=_&#]|[.?\-][A-Za-z0-9]))?"


def protected_spans(text: str) -> list[Span]:
    """The spans in order. None overlaps another."""
    spans = list(_placeholders(text)) if "{" in text else []
    done = 0
    for cued in _compile(_CUED).finditer(text):
        at, last = cued.span()
        first = max(text.rfind("\n", done, at), text.rfind("\r", done, at)) + 1
        line, done = text[first:last].rstrip(), last
        found = [m.span() for cue, p in _OTHERS if cue in line for m in _compile(p).finditer(line)]
        found += _files(line) if "." in line else ()
        found += _addresses(line) if "/" in line else ()
        spans += [(first + start, first + end) for start, end in found]
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _files(line: str) -> Iterator[Span]:
    """Chinese has no spaces, so a name needs something to show where it starts."""
    done = 0
    for match in _compile(_FILE_END).finditer(line):
        dot, end = match.span()
        start = dot - _length(_NAME_BACKWARD, line[max(dot - 200, done) : dot][::-1])
        if line[start:end].isascii():
            continue
        after = line[end : end + 1]
        is_whole = line[start - 1 : start] in _OPENERS and after in _CLOSERS
        if not is_whole:  # then the name has no space or bracket
            start = max(start, *(line.rfind(mark, start, dot) + 1 for mark in " (（【[、"))
        lead = _length(_LEAD, line[start : dot + 1])
        start += lead
        folder, slash, rest = line[start:dot].partition("/")
        is_set_off = line[start - 1 : start] in " \t(（【[、:：=" and not after.isalnum()
        if is_whole or lead or (is_set_off and (slash or (start and len(folder) <= _SHORT_NAME))):
            is_name = slash or match["known"]
        else:
            is_name = slash and match["known"] and not _length(_LEAD, rest + ".")
            start += len(folder) - _length(_FOLDER_BACKWARD, folder[::-1])
        if is_name:
            yield start, (done := end)


def _length(pattern: str, text: str) -> int:
    return match.end() if (match := _compile(pattern).match(text)) else 0


def _addresses(text: str) -> Iterator[Span]:
    """Chinese has no spaces, so a URL ends where Han follows a Latin word and leads nowhere."""
    for match in _compile(_ADDRESS).finditer(text):
        start, end = match.span()
        if _stands_apart(text, start, end):
            yield start, end
            continue
        for run in _compile(_HAN_RUN).finditer(text, start, end):
            if (
                run.start() >= start
                and text[run.start() - 1] not in _DELIMITERS
                and not run["more"]
            ):
                yield start, run.start()
                following = _compile(_ADDRESS_START).search(text, run.start(), end)
                start = following.start() if following else end
        if start < end:
            yield start, end


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Whether a URL with a path is set off on both sides, or is all of its line."""
    before = text[max(start - 10, 0) : start].rstrip("abcdefghijklmnopqrstuvwxyz")[-1:]
    after = text[end : end + 1]
    host, slash, path = text[start:end].removeprefix("://").partition("/")
    is_alone = not before and not after
    is_enclosed = before in ' "<>（「“' and after in tuple(' "<>）」”')
    is_title = path.startswith(("wiki/", "item/")) and not after.strip()  # as in /wiki/C语言
    return (is_alone or is_enclosed or is_title) and bool(slash) and not HAN.search(host)


def _placeholders(text: str) -> Iterator[Span]:
    syntax = list(_icu_syntax(text))
    yield from syntax
    branches = {end - 1 for _, end in syntax}
    done = 0
    while match := _compile(_PLACEHOLDER).search(text, done):
        done = match.start() + 1
        if match.start() not in branches:
            yield match.span()
            done = match.end()


def _icu_syntax(text: str) -> Iterator[Span]:
    """From each head or end of a branch to the brace that opens the next branch."""
    if not _compile(_ICU_HEAD).search(text):
        return
    is_head: list[bool] = []
    start = 0
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "}":
            del is_head[-1:]
        elif is_head and is_head[-1]:
            yield start, brace.end()
            is_head.append(False)
        else:
            is_head.append(bool(_compile(_ICU_HEAD).match(text, brace.start())))
        start = brace.start()
