"""jieba's flags, which follow Peking University's tags, from the tagger's tags and entities."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from ..analysis import Analysis, Analyzer

_TAGS = {
    "a": "JJ VA",
    "c": "CC CS",
    "d": "AD",
    "e": "IJ",
    "f": "LC",
    "m": "CD OD",
    "n": "NN",
    "nz": "NR",
    "o": "ON",
    "p": "P BA LB SB",
    "q": "M",
    "r": "PN DT",
    "t": "NT",
    "u": "AS DEC DEG DER DEV ETC MSP",
    "v": "VV VC VE",
    "y": "SP",
}
# The function words that the two schemes class differently, by flag and tag.
_WORDS = {
    ("uj", "DEC DEG SP"): "的",
    ("ul", "AS SP"): "了",
    ("uz", "AS"): "着 著",
    ("ug", "AS"): "过",
    ("ud", "DER"): "得",
    ("uv", "DEV"): "地",
    ("c", "AD MSP"): (
        "而 但 但是 可是 然而 不过 并 并且 而且 不仅 不但 因此 所以 因而 从而 于是 然后 否则 另外 "
        "此外 同时 总之 以 以便"
    ),
    ("c", "P"): "因为 由于",
    ("r", "AD VV VA"): "这样 那样 这么 那么 如此 如何 怎么 怎样 怎么样 为什么 为何",
    ("v", "MSP"): "来 去",
}
_NAMES = {"PERSON": "nr", "GPE": "ns", "LOC": "ns", "FAC": "ns", "ORG": "nt"}
_IDIOM_TAGS = ("VV", "VA", "AD", "JJ")

_BY_TAG = {tag: flag for flag, tags in _TAGS.items() for tag in tags.split()}
_BY_WORD = {
    word: {
        tag: flag
        for (flag, tags), listed in _WORDS.items()
        if word in listed.split()
        for tag in tags.split()
    }
    for words in _WORDS.values()
    for word in words.split()
}


def flags(
    words: Sequence[str], tags: Sequence[str], entities: Sequence[tuple[int, int, str]]
) -> list[str]:
    """The words are in Simplified script and half width."""
    found = list(map(_flag, words, tags))
    for start, end, kind in entities:
        for at in range(start, end) if kind in _NAMES else ():
            if found[at] in ("n", "nz") or (end - start == 1 and found[at] != "eng"):
                found[at] = _NAMES[kind]
    listed = _listed()
    return [
        listed[word] if word in listed and flag not in _NAMES.values() else flag
        for word, flag in zip(words, found, strict=True)
    ]


def span_flag(found: Sequence[str], start: int, end: int) -> str:
    """A name has that of its last word, and any other phrase is a noun."""
    last = found[end - 1]
    return last if end - start == 1 or last in ("nr", "ns", "nt", "nz", "eng") else "n"


def finer_flags(
    words: Sequence[str], found: Sequence[str], allowed: Collection[str], analyzer: Analyzer
) -> list[str]:
    """With `vn`, `an`, `vd` and `ad`, where those are allowed and the plain flag is not.

    They are verbs and adjectives that serve as nouns or adverbs, which no Penn tag tells. So the
    tagger is asked what each word would be as a predicate.
    """
    plain = {f[1] for f in ("vn", "an", "vd", "ad") if f in allowed and f[1] not in allowed}
    asked = {
        w: Analysis(["他们", w, "。"]) for w, f in zip(words, found, strict=True) if f in plain
    }
    analyzer.fill(list(asked.values()))
    return [
        {"VV": "v", "VA": "a"}.get(asked[word].tags[1], "") + flag if flag in plain else flag
        for word, flag in zip(words, found, strict=True)
    ]


@cache
def _listed() -> dict[str, str]:
    """jieba's common words of the classes that no Penn tag tells, such as 国内/s and 各地/r."""
    cells = Path(__file__).with_name("flags.txt").read_text("utf-8").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def _flag(word: str, tag: str) -> str:
    if word in _BY_WORD and tag in _BY_WORD[word]:
        return _BY_WORD[word][tag]
    if word.isascii():
        if word.lower() != word.upper():
            return "eng"
        return "m" if any(map(str.isdigit, word)) else "x"
    return "i" if len(word) == 4 and tag in _IDIOM_TAGS else _BY_TAG.get(tag, "x")
