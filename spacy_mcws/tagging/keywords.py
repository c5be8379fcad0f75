"""Keywords of one text: its names, content words and phrases of those, ranked by TF-IDF."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from .idf import Idf
from .labels import UNIVERSAL, UNIVERSAL_TAGS
from .stop_words import STOP_WORDS
from .tagger import Entity

Occurrence = tuple[int, int, float]  # a first word, the last word + 1, and what it counts for

# A word's role is a letter: noun, verb, adjective, E in a name, stop word, user's, or - for none.
# The tags are Penn's, universal ones and jieba's flags. Any other is a user's name for some nouns.
_CONTENT_TAGS = {"n": "NN NR FW NOUN PROPN", "v": "VV VERB v vi", "a": "JJ VA ADJ a b z"}
_FUNCTION_FLAGS = "ad c d df e f h k m mq o p q r rr rz s t u ud ug uj ul uv uz vd w x y"
ROLES = dict.fromkeys([*UNIVERSAL, *UNIVERSAL_TAGS, *_FUNCTION_FLAGS.split()], "-") | {
    tag: role for role, tags in _CONTENT_TAGS.items() for tag in tags.split()
}
_NUMERIC = ("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME")
_CONTENT = re.compile("[nva]{1,32}")  # bounded, since what is found in a run is cached
_LETTER = re.compile(r"[^\W\d_]")
MAX_WORDS = 3

_FLAW = 0.5  # the factor for each way in which an occurrence is not a whole, short noun phrase
_TWO_CHARACTERS = 0.4  # the factor for so short a keyword
_TERM = 2  # the factor for a phrase that recurs, or that the IDF lists
_LEAD = 30  # the factor for an early start is 1 + _LEAD / (10 + the number of words before it)
_RARE = 4.5  # an IDF above those of everyday words such as 去年 and 究竟

_UNLISTED = -math.inf
_count = itemgetter(2)


class Keyword(NamedTuple):
    text: str
    weight: float
    occurrences: list[Occurrence]


def rank(
    words: Sequence[str],
    tags: Sequence[str],
    entities: Sequence[Entity],
    idf: Idf,
    stop_words: Set[str] = STOP_WORDS,
    user_words: Iterable[int] = (),
    accept: Callable[[int, int], bool] | None = None,
) -> Iterator[Keyword]:
    """The heaviest first. An occurrence counts for the first keyword that covers any of it.

    `accept` chooses among the spans of words, and may choose a word of any tag. So may a user,
    by adding a word that is not an everyday one.
    """
    folded = idf.fold_all(words)
    of_words = idf.look_up(folded, idf.default)
    roles = [ROLES.get(tag, "n") for tag in tags]
    for at, word in enumerate(folded):
        if word in stop_words:
            roles[at] = "s"
        elif roles[at] != "-" and not (word.isalpha() or _LETTER.search(word)):
            roles[at] = "-"
    for at in user_words:
        if roles[at] == "-" and of_words[at] > _RARE:
            roles[at] = "u"
    found = defaultdict(list)
    for occurrence in _candidates(roles, tags, entities, any_tag=accept is not None):
        start, end, _ = occurrence
        key = "".join(folded[start:end])
        if len(key) > 1 and (accept is None or accept(start, end)):
            found[key].append(occurrence)

    of_keys = idf.look_up([*found], _UNLISTED)
    heap, n_words = [], len(words)
    for (key, occurrences), unit in zip(found.items(), of_keys, strict=True):
        start, end, count = occurrences[0]
        is_listed, recurs = unit != _UNLISTED, len(occurrences) > 1
        if not is_listed:
            unit = sum(of_words[start:end]) / (end - start)
        unit *= (1 + _LEAD / (10 + start)) / n_words
        if len(key) == 2:
            unit *= _TWO_CHARACTERS
        if end - start > 1 and (is_listed or recurs):
            unit *= _TERM
        if recurs:
            count = sum(map(_count, occurrences))
        heap.append((-unit * count, occurrences, unit))
    ranked = _without_overlap(heap, words)
    return (k for k in ranked if stop_words.isdisjoint((k.text, idf.fold(k.text))))


def _candidates(
    roles: list[str], tags: Sequence[str], entities: Sequence[Entity], any_tag: bool
) -> Iterator[Occurrence]:
    """Marks the names in `roles`, so that no other candidate has a part of one."""
    for start, end, kind in entities:
        inner = [at for at in range(start, end) if tags[at] not in ("PU", "_SP")]
        if inner and kind and kind not in _NUMERIC:
            roles[start:end] = "E" * (end - start)
            yield inner[0], inner[-1] + 1, 1
    if any_tag:
        yield from ((at, at + 1, _FLAW) for at, role in enumerate(roles) if role == "-")
    if "u" in roles:
        yield from ((at, at + 1, 1) for at, role in enumerate(roles) if role == "u")
    for run in _CONTENT.finditer("".join(roles)):
        first = run.start()
        for start, end, count in _spans(run[0]):
            yield first + start, first + end, count


@lru_cache(maxsize=4096)
def _spans(run: str) -> list[Occurrence]:
    """Those within a run of content words that have these roles."""
    spans = []
    for start in range(len(run)):
        for end in range(start + 1, min(start + MAX_WORDS, len(run)) + 1):
            goes_on = (run[start - 1 : start] in ("n", "a")) + (run[end : end + 1] == "n")
            not_nouns = run.count("v", start, end) + (run[end - 1] == "a")
            spans.append((start, end, _FLAW ** (goes_on + not_nouns + (end - start > 2))))
    return spans


def _without_overlap(
    heap: list[tuple[float, list[Occurrence], float]], words: Sequence[str]
) -> Iterator[Keyword]:
    heapq.heapify(heap)
    taken = bytearray(len(words))
    while heap:
        priority, occurrences, unit = heapq.heappop(heap)
        free = [each for each in occurrences if 1 not in taken[each[0] : each[1]]]
        if len(free) == len(occurrences):
            for start, end, _ in free:
                taken[start:end] = b"\1" * (end - start)
            yield Keyword("".join(words[free[0][0] : free[0][1]]), -priority, free)
        elif free:
            heapq.heappush(heap, (-unit * sum(map(_count, free)), free, unit))
