"""Where sentences end, by rule."""

import re
from collections.abc import Iterable, Iterator

# Each opening mark, with those that close it. People mix the two widths.
_QUOTES = {"“": "”", "‘": "’", "「": "」", "『": "』", '"': '"'}
_BRACKETS = {"（": "）)", "(": "）)", "[": "]", "［": "］", "〔": "〕", "【": "】"}
_PAIRS = _QUOTES | _BRACKETS | {"《": "》", "〈": "〉"}
_CLOSERS = re.escape("".join(_PAIRS.values()))
_PAIR_MARK = re.compile(f"[{re.escape(''.join(_PAIRS))}{_CLOSERS}]")
_LONGEST_PAIR = 200  # characters; a mark that is closed later than that was left open by mistake
_DEEPEST = 8  # pairs in pairs
_CONTEXT = 40

_STOPS = "。｡！？!?‼⁇⁈⁉.．…⋯"
_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2})*|[一二三四五六七八九十]{1,3})"
_ITEM = (
    rf"(?:{_NUMBER}[.．、](?!\d)|[（(]?(?:{_NUMBER}|[a-z])[）)]|第\w{{1,7}}[章节節条條]\s"
    r"|[①-⒛•●■◆▪]|[-*#>]+\s)"
)
_STOP = re.compile(rf"[{_STOPS}]+|[；;](?=\s?{_ITEM})")
_HIDDEN = str.maketrans(dict.fromkeys(f"{_STOPS}；;", "文"))
_ENDS_IN_STOP = re.compile(rf"(?:^|[{_STOPS}][{_CLOSERS}]*)\s*$")
# What still belongs to a sentence after its stop: a closer, emoji, a footnote, a short aside.
_TAIL = re.compile(
    rf"(?:[{_STOPS}{_CLOSERS}~～\u2600-\u27bf\U0001f000-\U0001faff\ufe0f\u200d]"
    rf"|\s?[\[［][\d,-]+[\]］]|(?!{_ITEM})[（(][^（()）{_STOPS}]{{1,30}}[）)])*"
)
_GOES_ON = re.compile(r"\s*[，,、；;：:]|等(?![一到我你他她])|的(?![确確])|之[类類]")
_SPEAKER = re.compile(
    rf"[^{_STOPS}“「：:]{{1,25}}[说說道问問答喊叫嚷骂罵想称稱][着著]?(?:[。.，,]|$)"
)
_INTRODUCES_SPEECH = tuple("：:，,说說道问問")
_ABBREVIATION = r"(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Jr|Sr|No|Vol|Fig|Inc|Ltd|Co|Corp|vs|etc|al|pp)"
_TAKES_A_DOT = re.compile(rf"(?:(?<![A-Za-z]){_ABBREVIATION}|(?:^|[\s：:；;]){_NUMBER})$")
_STARTS_AFRESH = re.compile(rf"\s|{_ITEM}|\w{{1,6}}[：:]")
_PROSE = re.compile(f"[{_STOPS}，,、；]")

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence, without the whitespace around it."""
    spans, offset = [], 0
    for paragraph in paragraphs(text.splitlines(keepends=True)):
        start = 0
        for end in (*_ends(_masked(paragraph)), len(paragraph)):
            part = paragraph[start:end].lstrip()
            if part:
                first = offset + end - len(part)
                spans.append((first, first + len(part.rstrip())))
            start = end
        offset += len(paragraph)
    return spans


def paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with each that was wrapped in the middle of a sentence joined to the next."""
    waiting: list[str] = []
    for line in lines:
        if waiting and not _is_wrapped(waiting[-1].strip(), line.rstrip()):
            yield "".join(waiting)
            waiting = []
        waiting.append(line)
        if _ENDS_IN_STOP.search(line.rstrip()[-4:]):
            yield "".join(waiting)
            waiting = []
    if waiting:
        yield "".join(waiting)


def _is_wrapped(line: str, following: str) -> bool:
    """A heading is much shorter than the next line, and a list of words has no punctuation."""
    if line.endswith(tuple("：:；;")) or _STARTS_AFRESH.match(following):
        return False
    is_full = 3 * len(line) > 2 * len(following) or line.endswith(tuple("，,、"))
    return is_full and _PROSE.search(following) is not None


def _masked(text: str) -> str:
    """With a letter in the place of each stop that ends nothing, and with opening quotes curly."""
    chars = list(text.replace("．", "·") if "。" in text else text)  # Taiwan's dot inside a name
    for start, end in _pairs(text):
        if _is_embedded(text, start, end):
            chars[start:end] = text[start:end].translate(_HIDDEN)
        if text[start] == '"':
            chars[start] = "“"
    return "".join(chars)


def _pairs(text: str) -> Iterator[Span]:
    """The spans of quotations, titles and brackets."""
    opened: list[int] = []
    for mark in _PAIR_MARK.finditer(text):
        opened = [start for start in opened[-_DEEPEST:] if mark.start() - start < _LONGEST_PAIR]
        if starts := [start for start in opened if mark[0] in _PAIRS[text[start]]]:
            del opened[opened.index(starts[-1]) :]
            yield starts[-1], mark.end()
        elif mark[0] in _PAIRS:
            opened.append(mark.start())


def _is_embedded(text: str, start: int, end: int) -> bool:
    """Whether a pair is part of a sentence, and does not hold sentences of its own."""
    before, inside = text[max(start - _CONTEXT, 0) : start].strip(), text[start:end]
    is_first = _ENDS_IN_STOP.search(before[-4:]) is not None
    if inside[0] not in _QUOTES:
        return not (inside[0] in _BRACKETS and is_first and _ENDS_IN_STOP.search(inside[-4:]))
    if is_first:
        return _SPEAKER.match(text, end) is not None
    return not ("。" in inside or before.endswith(_INTRODUCES_SPEECH))


def _ends(text: str) -> Iterator[int]:
    start = at = 0
    while stop := _STOP.search(text, at):
        tail = _TAIL.match(text, stop.end())
        assert tail is not None
        at = tail.end()
        before, after = text[max(start, stop.start() - _CONTEXT) : stop.start()], text[at : at + 4]
        is_closed = at > stop.end()
        if not _GOES_ON.match(after) if is_closed else _is_end(before, stop[0], after):
            yield (start := at)


def _is_end(before: str, stop: str, after: str) -> bool:
    """Whether a stop that nothing trails ends the sentence."""
    # As in a number, the name of a file or a URL.
    is_joined = after[:1].isdigit() or (after[:1].isascii() and after[:1].isalpha())
    if stop in (".", "．"):
        if is_joined:
            return before[-1:].isalpha() and re.match(_ITEM, after) is not None
        return not _TAKES_A_DOT.search(before) and not re.match(" [a-z]", after)
    if not stop.strip(".．…⋯"):
        # A hesitation is short, and a list that trails off goes on.
        clause = re.split(r"[^\w、 ]", before)[-1]
        return len(clause) > 4 and "、" not in clause and not _GOES_ON.match(after)
    return not (is_joined and stop.isascii() and re.search(r"://[!-~]*$", before))
