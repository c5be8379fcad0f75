"""What CC-CEDICT's glosses tell of words that are folded to Simplified."""

import re
from collections import defaultdict
from collections.abc import Mapping

from ...data.dictionaries import cedict_entries

_NO_SENSE = re.compile(r"CL:|also |Taiwan pr|see |abbr|.*variant of")
_ASIDE = re.compile(r"\(.*?\)|\b(?:to|an?|the|of)\b")


class Senses:
    def __init__(self, fold: Mapping[int, str]) -> None:
        self._glosses: dict[str, list[str]] = defaultdict(list)
        self._homophones: dict[str, list[set[str]]] = defaultdict(list)
        by_sound: dict[str, set[str]] = defaultdict(set)
        for entry in cedict_entries():
            word = entry.simplified.translate(fold)
            glosses = [g for g in entry.glosses.split("/") if g and not _NO_SENSE.match(g)]
            self._glosses[word] += glosses
            by_sound[entry.pinyin].add(word)
            self._homophones[word].append(by_sound[entry.pinyin])

    def __contains__(self, word: str) -> bool:
        return bool(self._glosses.get(word))

    def share_sense(self, term: str, word: str) -> bool:
        return any(self._are_shared(term, word))

    def cover(self, term: str, word: str) -> bool:
        """Whether the word has most of the term's senses. 接口 is a socket too, but 介面 is not."""
        shared = self._are_shared(term, word)
        return len(shared) < 2 or 2 * sum(shared) > len(shared)

    def spellings(self, term: str) -> list[str]:
        """The words with the same sound and the same first gloss."""
        homophones = sorted(set().union(*self._homophones.get(term, [])))
        first = self._glosses.get(term, [])[:1]
        return [word for word in homophones if first and self._glosses[word][:1] == first]

    def _are_shared(self, term: str, word: str) -> list[bool]:
        """For each of the term's senses, less Taiwan's own: there, 出租车 is a rental car."""
        glosses = self._glosses.get(term, [])
        meant = _english(" ".join(self._glosses.get(word, [])))
        senses = [gloss for gloss in glosses if "(Tw)" not in gloss] or glosses
        return [not meant.isdisjoint(_english(gloss)) for gloss in senses]


def _english(gloss: str) -> set[str]:
    return set(re.findall(r"\w+", _ASIDE.sub("", gloss)))
