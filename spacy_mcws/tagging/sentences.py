"""Where sentences end, by rule. In doubt one goes on, since a wrong split costs more."""

import re
import unicodedata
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

# The small and vertical marks of Traditional text, as the usual ones.
_USUAL_FORMS = {
    code: {"!": "！", "?": "？", ".": "．", "...": "…"}.get(form, form)
    for code in (*range(0xFE10, 0xFE1A), *range(0xFE35, 0xFE45), *range(0xFE50, 0xFE5F))
    if (form := unicodedata.normalize("NFKC", chr(code))) != chr(code)
}
_OTHER_FORM = re.compile("[\ufe10-\ufe5e]")

_STOPS = "。｡！？!?‼⁇⁈⁉.．…⋯"
_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2})*|[一二三四五六七八九十]{1,3})"
_ITEM = (
    rf"(?:{_NUMBER}[.．、](?!\d)|[（(]?(?:{_NUMBER}|[a-z])[）)]|第\w{{1,7}}[章节節条條]\s"
    r"|[①-⒛•●■◆▪]|[-*+#>]+\s)"
)
_STOP = re.compile(rf"[{_STOPS}]+|[；;](?=\s?{_ITEM})")
_HIDDEN = str.maketrans(dict.fromkeys(f"{_STOPS}；;", "文"))
_ENDS_IN_STOP = re.compile(rf"(?:^|[{_STOPS}︒︕︖﹒﹖﹗][{_CLOSERS}﹂﹄*_~]*)\s*$")
# What still belongs to a sentence after its stop: a closer, emoji, a footnote, a short aside.
_TAIL = re.compile(
    rf"(?:[{_STOPS}{_CLOSERS}~～\u2600-\u27bf\U0001f000-\U0001faff\ufe0f\u200d]|</\w+>|<br ?/?>"
    rf"|\s?[\[［]\^?[\d,-]+[\]］]|\[\w{{1,4}}\]|(?!{_ITEM})[（(][^（()）{_STOPS}]{{1,30}}[）)])*"
)
# After a quotation, 等 is "and so on" before a word for something said, and else "to wait".
_GOES_ON = re.compile(
    r"\s*[，,、；;：:]|的(?![确確士哥])|之[类類]"
    r"|等(?:等|\W|$|(?!.?[了到我你他她])\w{0,5}(?:[话話语語词詞句字]|[内內]容|[问問][题題]|口[号號]"
    r"|[说說]法|[言评評][论論]|留言|[信消讯訊]息|表述|提示))"
)
# Code, formulas, links, images and a table's rows, in which no stop ends a sentence.
_VERBATIM = re.compile(
    r"(`{1,3})[^`]{1,500}\1|\$\$[^$]{1,500}\$\$|\$(?![\s\d])[^$。！？，]{1,200}\$|\\\([^。]{1,200}?\\\)"
    r"|!?\[[^\[\]]{0,200}\]\([^()]{0,500}\)|<!--.{0,500}?-->|<[A-Za-z!?][^<>。]{0,500}>(?<!<br>)"
    r"|^\|.*\|(?=\s*$)"
)
_EMPHASIS = re.compile(r"(\*{1,3}|__|~~)(?![\s*?])[^*]{1,300}?(?<!\s)(\1)")
_MASKING = re.compile(rf"[`$\\<|*_~．\ufe10-\ufe5e{re.escape(''.join(_PAIRS))}]")
_ONE_SENTENCE = re.compile(rf"(?:[^\s{_STOPS}；;\ufe10-\ufe5e]++(?: (?=\S))?)++[。！？]?")
_FENCE = re.compile(r"\s*```+[^`]*$")
_SPEAKER = re.compile(
    rf"[^{_STOPS}“「：:]{{1,25}}[说說道问問答喊叫嚷骂罵想称稱][着著]?(?:[。.，,]|$)"
)
_INTRODUCES_SPEECH = tuple("：:，,说說道问問")
_ABBREVIATION = (
    r"(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Co|Corp|Ph|Dept|Ave|Rd|Mt|vs|VS|Vs|etc|al|pp|cf"
    r"|(?:No|NO|Vol|Fig|Eq|Ref|Sec|Ch)s?|[Aa]pprox|feat)"
)
_TAKES_A_DOT = re.compile(rf"(?:(?<![A-Za-z]){_ABBREVIATION}|(?:^|[\s：:；;]){_NUMBER})$")
_LABEL = re.compile(r"(?<![A-Za-z])[A-Z][a-z]{1,4}$")  # before a number, as in Tab. 2 and Jan. 5
_INTERJECTION = re.compile(
    r"(?i)(?<![a-z])(?:ok|no|yes|hi|hello|wow|bye|go|good|nice|thanks|666+)$"
)
_HAN = re.compile("[\u3400-\u9fff]")
_FULL_WIDTH = re.compile("[。！？]")
_HALF_WIDTH = re.compile("[\u3400-\u9fff][!?](?![!-~])")
_FINAL_PARTICLES = tuple("吧呢啊吗嗎呀啦嘛哦喔哈噢")
# Words that seldom end a sentence, and words that often begin one.
_DANGLING = re.compile(
    r"(?:[把被与與及或而且并並在从從于於将將是很也都就又和]|已[经經]|正在|因[为為]|所以|如果|[对對][于於]"
    r"|[通经經][过過]|包括|由于|非常|[这這那][个個]|一[个個])$"
)
_OPENING = re.compile(
    r"\s|[“「『我你您他她它咱]|[这這那][^个個]|算了|好[了吧]|不[过過]|[但可于於]是|然[而后後]|[后後][来來]"
    r"|[总總]之|[结結]果|最[后後]|其[实實]|反正|[谁誰]|[没沒]想到|[唉哎]"
)
_STARTS_AFRESH = re.compile(rf"\s|{_ITEM}|\w{{1,6}}[：:]|[|@\[]|!\[|\*\*|```|---")
_STANDS_ALONE = re.compile(r"#+\s|\||---|.*[：:；;]$|\*\*[^*]+\*\*$")
_PROSE = re.compile(f"[{_STOPS}，,、；]")
_NARROWEST, _USUAL_WIDTH = 10, 20  # characters in a line that was wrapped

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence, without the whitespace around it."""
    if _ONE_SENTENCE.fullmatch(text):  # only for speed
        return [(0, len(text))]
    spans, offset = [], 0
    for paragraph in paragraphs(text.splitlines(keepends=True)):
        is_code = "\n" in paragraph and _FENCE.match(paragraph.partition("\n")[0])
        start = 0
        for end in (*(() if is_code else _ends(_masked(paragraph))), len(paragraph)):
            part = paragraph[start:end].lstrip()
            if part:
                first = offset + end - len(part)
                spans.append((first, first + len(part.rstrip())))
            start = end
        offset += len(paragraph)
    return spans


def paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with each that was wrapped in the middle of a sentence joined to the next.

    The lines of a fenced block of code go together too.
    """
    waiting: list[str] = []
    is_code = False
    for line in lines:
        if waiting and not is_code and not _is_wrapped(waiting[-1].strip(), line.rstrip()):
            yield "".join(waiting)
            waiting = []
        waiting.append(line)
        if _FENCE.match(line):
            is_over, is_code = is_code, not is_code
        elif is_code:  # prose shows that the fence was left open
            is_over = bool(_HAN.match(line)) and line.rstrip().endswith("。")
            is_code = not is_over
        else:
            is_over = _ENDS_IN_STOP.search(line.rstrip()[-5:]) is not None
        if is_over:
            yield "".join(waiting)
            waiting = []
    if waiting:
        yield "".join(waiting)


def _is_wrapped(line: str, following: str) -> bool:
    """A heading is much shorter than the next line, a list of words has no punctuation, and the
    lines of a chat or of reviews have few stops and uneven lengths."""
    if not following or _STANDS_ALONE.match(line) or _STARTS_AFRESH.match(following):
        return False
    has_stop = "。" in following or "." in following
    if line.endswith(tuple("，,、")) or following[0] in "，、。的":
        return _PROSE.search(following) is not None
    if line.endswith(_FINAL_PARTICLES) or not _PROSE.search(line + following):
        return False
    if len(line) >= _USUAL_WIDTH:
        has_stop = has_stop or _FULL_WIDTH.search(following) is not None
        is_even = abs(len(line) - len(following)) <= 1 or following[0].islower()
        return 3 * len(line) > 2 * len(following) and (has_stop or is_even)
    if _DANGLING.search(line[-2:]):
        return has_stop and 3 * len(line) > 2 * len(following)
    return has_stop and not _PROSE.search(line) and len(line) >= max(_NARROWEST, len(following) - 1)


def _masked(text: str) -> str:
    """With a letter in the place of each stop that ends nothing, and with opening quotes curly."""
    if not _MASKING.search(text):  # only for speed
        return text
    if _OTHER_FORM.search(text):
        text = text.translate(_USUAL_FORMS)
    text = _VERBATIM.sub(lambda found: "文" * len(found[0]), text)
    text = _EMPHASIS.sub(_without_emphasis, text)
    chars = list(text.replace("．", "·") if "。" in text else text)  # Taiwan's dot inside a name
    for start, end in _pairs(text):
        if _is_embedded(text, start, end):
            chars[start:end] = text[start:end].translate(_HIDDEN)
        if text[start] == '"':
            chars[start] = "“"
    return "".join(chars)


def _without_emphasis(found: re.Match[str]) -> str:
    """The opening mark becomes space, and the closing one a mark that trails a stop."""
    width = len(found[1])
    return " " * width + found[0][width:-width] + "~" * width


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
    has_full_stops = "。" in text
    has_narrow_marks = ("!" in text or "?" in text) and _HALF_WIDTH.search(text) is not None
    start = at = 0
    while stop := _STOP.search(text, at):
        tail = _TAIL.match(text, stop.end())
        assert tail is not None
        at = tail.end()
        if at == len(text):
            return
        before = text[max(start, stop.start() - _CONTEXT) : stop.start()]
        after = text[at : at + _CONTEXT]
        if at > stop.end():
            is_end = not _GOES_ON.match(after)
        elif stop[0] in (".", "．"):
            is_end = _ends_at_dot(before, after, has_full_stops)
        elif not stop[0].strip(".．…⋯"):
            is_end = _trails_off(before, after)
        elif stop[0].isascii() and stop[0] != ";":
            is_end = _ends_at_narrow_mark(before, stop[0], after, has_narrow_marks)
        else:
            is_end = not before.lower().endswith("yahoo") or stop[0] != "！"
        if is_end:
            yield (start := at)


def _ends_at_dot(before: str, after: str, has_full_stops: bool) -> bool:
    if after[0].isdigit() or (after[0].isascii() and after[0].isalpha()):
        # As in a number, the name of a file or a URL.
        return before[-1:].isalpha() and re.match(_ITEM, after) is not None
    if _TAKES_A_DOT.search(before) or re.match(r" [a-z]|[!-~](?<![\"'(\[])", after):
        return False
    if _LABEL.search(before) and re.match(r" \d+(?![.)、])", after):
        return False
    if not _HAN.match(after) or before.endswith((*_FINAL_PARTICLES, "了")):
        return True
    # A writer who has 。 means something else by a dot, and so does one who lists 苹果.香蕉.橘子.
    is_listing = re.match(r"\w{1,3}[.．]\w", after) or len(before) < 3
    return not has_full_stops and not is_listing


def _trails_off(before: str, after: str) -> bool:
    """Whether an ellipsis ends the sentence. A hesitation or a list that trails off goes on."""
    clause = re.split(r"[^\w、 ]", before)[-1]
    if before.endswith(_FINAL_PARTICLES):
        return len(clause) > 3 and not _GOES_ON.match(after)
    is_repeated = after[0] == clause[-1:] or after[:2] in clause[-3:]
    if len(clause) <= 4 or "、" in clause or is_repeated or _DANGLING.search(clause[-2:]):
        return False
    return _OPENING.match(after) is not None and not _GOES_ON.match(after)


def _ends_at_narrow_mark(before: str, mark: str, after: str, is_usual: bool) -> bool:
    """For ! and ?, which code, formulas and names have too. `is_usual` says that this writer ends
    Chinese sentences with them."""
    last, following = before[-1:], after.lstrip()[:1]
    if after[0] in "=*&|/\\:" or re.match(r"\s*[，,、；;]|表示|[运運]算|[号號]", after):
        return False
    if not last.isascii():  # but not the ! of !important
        return is_usual or not (mark == "!" and after[0].isascii() and after[0].islower())
    if after[0].isascii() and after[0] not in " \n\"'":  # as in a URL
        return False
    if (
        before.rstrip()[-1:] in "*+^$\\=<>"
        or (last == " " and following.isascii())
        or following.islower()
    ):
        return False
    if mark != "!" or _INTERJECTION.search(before):
        return True
    is_name = before.lower().endswith("yahoo") or (not is_usual and _HAN.match(following))
    return not is_name
