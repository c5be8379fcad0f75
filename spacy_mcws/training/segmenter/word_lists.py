"""What the segmenter takes from the outside dictionaries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ...text.lexicon import JIEBA_COUNTS, Source
from ..data.dictionaries import cedict_entries, jieba_entries

_USUAL_GIVEN_NAME = 3  # bearers
_USUAL_ENDING = 4  # names
_LIFE = re.compile(r"\(\d{4}-")  # a person's entry gives a year of birth
_SHORT_NAME = re.compile("[一-鿿]{2,3}")


def dictionary_words() -> dict[int, list[str]]:
    """The words of jieba and CC-CEDICT, grouped by their lexicon bits."""
    groups: dict[int, list[str]] = defaultdict(list)
    thresholds = [(int(bit), least) for bit, least in JIEBA_COUNTS.items()]
    for word, count, tag in jieba_entries():
        bits = sum(bit for bit, least in thresholds if count >= least)
        bits += int(Source.JIEBA) + int(Source.JIEBA_PERSON) * tag.startswith("nr")
        groups[bits].append(word)
    for entry in cedict_entries():
        bits = int(Source.CEDICT) + int(Source.CEDICT_PROPER) * entry.is_proper
        groups[bits] += [entry.traditional, entry.simplified]
    return groups


def personal_names(listed: Iterable[str] = ()) -> tuple[list[str], Counter[str]]:
    """The names of two or three characters, of jieba or `listed`, that CC-CEDICT does not
    contradict, and for each family name how many of them have it.

    jieba's tags are noisy, so a name must begin with a character that CC-CEDICT knows as a family
    name and that seldom begins other words. A family name such as 于, which often does, is counted
    before the given names of the others.
    """
    entries = list(cedict_entries())
    surnames = {word for _, word, _, gloss in entries if "/surname " in gloss}
    common_words = {entry.simplified for entry in entries if not entry.is_proper}
    others = {word for _, word, _, gloss in entries if len(word) > 1 and not _LIFE.search(gloss)}
    people = [*(word for word, _, tag in jieba_entries() if tag.startswith("nr")), *listed]
    names = [w for w in dict.fromkeys(people) if 2 <= len(w) <= 3 and w[0] in surnames]
    names = [word for word in names if word not in others]
    n_names, n_common = (Counter(word[0] for word in words) for words in (names, common_words))
    certain = [name for name in names if n_names[name[0]] > 8 * n_common[name[0]]]
    given = Counter(name[1:] for name in certain if len(name) == 3)
    return certain, Counter(name[0] for name in names if given[name[1:]] >= _USUAL_GIVEN_NAME)


def proper_nouns(listed: Iterable[str] = ()) -> list[str]:
    """The places, brands and the like, of CC-CEDICT or `listed`, that every criterion keeps whole.

    Criteria differ on longer names, on those whose pinyin has a second capital, as a person's has,
    and on an ending that many names share, such as 县.
    """
    entries = list(cedict_entries())
    others = {word for _, word, pinyin, _ in entries if pinyin != pinyin.capitalize()}
    known = {entry.simplified for entry in entries}
    nouns = set(filter(_SHORT_NAME.fullmatch, known.union(listed))) - others
    endings = Counter(noun[2] for noun in nouns if len(noun) == 3 and noun[:2] in known)
    return sorted(noun for noun in nouns if endings[noun[2:]] < _USUAL_ENDING)
