"""Examples of the surnames that are also common words, as 于 is. Little text has enough of them."""

import re
from collections import defaultdict
from random import Random

from .texts import Source

_SURNAMES = "于余范涂游鍾姜郁朴岳谷沈"
_TITLES = (
    "先生|小姐|太太|女士|老師|教授|同學|醫師|醫生|護士|律師|警官|教練|經理|主任|校長|老闆|師傅|"
    "阿姨|叔叔|伯伯|媽媽|爺爺|奶奶|大哥|大姐"
)
_ADDRESS = re.compile(rf"[王李張陳林黃吳劉](?=({_TITLES}))")
_REACH = 8
_CONTEXTS_PER_TITLE = 12


def swap_surnames(sources: list[Source], seed: int) -> Source:
    """Put each of them in the place of a common surname before a title."""
    contexts = defaultdict(list)
    for line in (line for source in sources for line in source.lines):
        for match in _ADDRESS.finditer(line):
            at = match.start()
            contexts[match[1]].append((line[max(0, at - _REACH) : at], line[at + 1 :][:_REACH]))
    random = Random(seed)
    lines = [
        before + surname + after
        for found in contexts.values()
        for surname in _SURNAMES
        for before, after in random.sample(found, min(len(found), _CONTEXTS_PER_TITLE))
    ]
    return Source("surnames", "tw", lines, "everyday")
