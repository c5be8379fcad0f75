"""Scoring localized messages against a translator's."""

import re
from collections import Counter
from collections.abc import Iterable

from ..conversion.matching import Cut
from ..conversion.phrases import HAN_RANGES

_WORD = re.compile(f"[{HAN_RANGES}]{{2,}}")
_LEAST_USES = 5
_LEAST_SHARE = 0.1


def foreign_words(lines: Iterable[str], gold: Iterable[str], cut: Cut) -> tuple[Counter[str], int]:
    """The words that are common in the lines but all but absent from the gold, of how many."""
    ours = Counter(word for line in lines for word in cut(line) if _WORD.fullmatch(word))
    theirs = "\n".join(gold)
    common = ((word, n) for word, n in ours.items() if n >= _LEAST_USES)
    foreign = {word: n for word, n in common if theirs.count(word) < _LEAST_SHARE * n}
    return Counter(foreign), ours.total()
