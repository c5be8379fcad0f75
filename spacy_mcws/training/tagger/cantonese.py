"""Penn tags for Cantonese, which the other teachers do not know, from HKCanCor's own tags."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from ...files.formats import Annotated
from ...tagging.labels import TAGS
from .passages import simplified
from .targets import Labelled, entity_targets

_CANTONESE = re.compile("[嘅咗喺唔佢哋啲嘢冇嗰嚟咁㗎喎乜]")
_BY_TAG = {
    "AD": "d ad vd dg c",
    "CD": "m mg",
    "IJ": "e",
    "JJ": "b bg",
    "LC": "f",
    "M": "q qg",
    "NN": "n an vn ng j jn ln s",
    "NR": "nr ns nt nz jns jnt jnz",
    "NT": "t tg",
    "ON": "o",
    "P": "p",
    "PN": "r rg",
    "PU": "w",
    "SP": "y yg",
    "VA": "a ag z ja la",
    "VV": "v vg vu jv lv i",
}
# Where the Penn scheme divides one of those classes, by word.
_BY_WORD = {
    ("c", "CC"): "同 同埋 或者 或 定 定系 抑或 和 及 又或者",
    ("c", "CS"): "如果 虽然 就算 若果 只要 除非 即使 既然 无论 假如",
    ("c", "P"): "因为 由于 为咗",
    ("p", "BA"): "将",
    ("r", "AD"): "咁 噉 噉样 咁样 点 点解 点样 几 几咁",
    ("r", "DT"): "呢 嗰 每 其他 第啲 某 各 任何 所有 呢啲 嗰啲 呢个 嗰个",
    ("u", "AS"): "咗 过 紧 住 开",
    ("u", "DER"): "得",
    ("u", "ETC"): "等等",
    ("v", "VC"): "系 唔系 是",
    ("v", "VE"): "有 冇 有冇",
}
_PENN = {own: penn for penn, tags in _BY_TAG.items() for own in tags.split()}
_WORDS = {(word, own): penn for (own, penn), words in _BY_WORD.items() for word in words.split()}
_NOMINAL = ("NN", "NR", "NT", "PN", "LC", "JJ", "M")


def is_cantonese(text: str) -> bool:
    return bool(_CANTONESE.search(text))


def penn_tags(words: list[str], own_tags: list[str]) -> list[str | None]:
    """None where the scheme has no counterpart. The words are Simplified."""
    # An x marks a foreign word, and a 1 a contraction.
    own = [tag.lower().removeprefix("x").rstrip("1") for tag in own_tags]
    tags = [_WORDS.get(pair, _PENN.get(pair[1])) for pair in zip(words, own, strict=True)]
    for at, word in enumerate(words):
        before, after = tags[at - 1] if at else None, next(iter(tags[at + 1 :]), None)
        if (word, own[at]) == ("嘅", "u"):
            tags[at] = "DEG" if before in _NOMINAL else "DEC"
        elif tags[at] == "VA" and after == "NN":
            tags[at] = "JJ"
        elif tags[at] == "CD" and word.startswith("第"):
            tags[at] = "OD"
        elif tags[at] == "DT" and after not in ("NN", "NR", "M", "CD", "JJ"):
            tags[at] = "PN"
    return tags


def cantonese_lessons(records: Iterable[Annotated]) -> Iterator[Labelled]:
    for record in records:
        words = list(map(simplified, record.words or ()))
        tags = np.array([[tag == t for t in TAGS] for tag in penn_tags(words, record.tags or [])])
        rows = tags.astype(np.float16).repeat(list(map(len, words)), 0)
        yield Labelled("".join(words), rows, 0 * entity_targets(len(rows), ()))
