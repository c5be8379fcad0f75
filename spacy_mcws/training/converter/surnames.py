"""People's names: which there are, and examples of the surnames that are also words, as 于 is."""

import re
from collections import Counter, defaultdict
from functools import cache
from random import Random

from ..data.dictionaries import jieba_entries
from .texts import Text

_SURNAMES = "于余范涂游鍾姜郁朴岳谷沈"
_TITLES = (
    "先生|小姐|太太|女士|老師|教授|同學|醫師|醫生|護士|律師|警官|教練|經理|主任|校長|老闆|師傅|"
    "阿姨|叔叔|伯伯|媽媽|爺爺|奶奶|大哥|大姐"
)
_ADDRESS = re.compile(rf"[王李張陳林黃吳劉](?=({_TITLES}))")
_PREPOSITION = re.compile("[一-鿿]{4,8}於")
_REACH = 8
_CONTEXTS_PER_TITLE = 12
_LEAST_NAMES = 40


def swap_surnames(sources: list[Text], seed: int) -> Text:
    """Put each of them in the place of a common surname before a title.

    Lest a title alone make the preposition 於 a surname, that gets the same titles to follow it.
    """
    contexts, prepositions = defaultdict(list), []
    for line in (line for source in sources for line in source.lines):
        for match in _ADDRESS.finditer(line):
            at = match.start()
            contexts[match[1]].append((line[max(0, at - _REACH) : at], line[at + 1 :][:_REACH]))
        prepositions += _PREPOSITION.findall(line)
    random = Random(seed)
    lines = [
        before + surname + after
        for found in contexts.values()
        for surname in _SURNAMES
        for before, after in random.sample(found, min(len(found), _CONTEXTS_PER_TITLE))
    ]
    # Each verb once, or 對於 and 由於 would be most of them.
    verbs = sorted({before[-3:]: before for before in prepositions}.values())
    afters = [after for found in contexts.values() for _, after in found[:_CONTEXTS_PER_TITLE]]
    if verbs:
        lines += [random.choice(verbs) + after for after in afters]
    return Text("surnames", "tw", lines, "everyday")


@cache
def listed_names() -> frozenset[str]:
    """The names of three characters in jieba's dictionary, with a surname that seldom is a word."""
    counts = {word: count for word, count, _ in jieba_entries() if len(word) == 1}
    names = {word: count for word, count, tag in jieba_entries() if tag == "nr" and len(word) == 3}
    n_names = Counter(name[0] for name in names)
    surnames = {c for c, n in n_names.items() if n >= max(_LEAST_NAMES, counts.get(c, 0) / 50)}
    return frozenset(name for name in names if name[0] in surnames)
