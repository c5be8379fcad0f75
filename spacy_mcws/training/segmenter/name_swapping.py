"""Swapping names into text, so that a criterion learns how names are cut, and not a few names.

Otherwise a name that only one corpus has is learned with that corpus's cut, and the shared
embeddings carry the cut over to criteria that treat names the other way. Half of the new people are
made up, from any family name: no lexicon has those, and some begin with a function word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import isqrt

import numpy as np

from ...text.alphabet import Alphabet
from ..data.corpora import Corpus, criteria_of
from .labels import likely_words
from .word_lists import personal_names, proper_nouns

_MADE_UP_PROB = 0.5
_SHORT_PROB = 0.4  # of a made-up name: about as many in text have two characters, but few in lists
# Most names in the text are in news and encyclopaedias. These give them everyday neighbours too.
_PRONOUNS = frozenset("我你他她")
_PROPER_KINDS = ("ORG", "PRODUCT", "GPE")
_COMMON_SHARE = 0.4  # of the probability, for pronouns and proper nouns, which outnumber people


class NameSwapper:
    def __init__(
        self, corpora: Sequence[Corpus], alphabet: Alphabet, listed: Mapping[str, Sequence[str]]
    ) -> None:
        names, family_names = personal_names(listed.get("PERSON", ()))
        self._people, self._fold = set(map(alphabet.fold, names)), cache(alphabet.fold)
        self._splits: dict[str, bool] = {}  # whether a criterion mostly sets the family name apart
        counts: Counter[str] = Counter()
        for criterion in criteria_of(corpora):
            train = (words for c in corpora if c.criterion == criterion for words in c.train)
            found = [m for words in train for m in self._find_people(list(map(self._fold, words)))]
            splits = self._splits[criterion] = 2 * sum(split for _, split, _ in found) > len(found)
            counts.update(name for _, is_split, name in found if is_split == splits)
            # What even such a criterion keeps whole is a foreign name, or no name at all.
            self._people -= {name for _, is_split, name in found if splits and not is_split}
        # A name is drawn by the root of its count, which gives the rare ones their turn.
        self._listed = sorted(self._people)
        self._in_corpora = [name for name in self._listed for _ in range(isqrt(counts[name]))]
        self._family_names = [n for n, count in family_names.items() for _ in range(isqrt(count))]
        others = [name for kind in _PROPER_KINDS for name in listed.get(kind, ())]
        self._nouns = set(map(alphabet.fold, proper_nouns(others)))
        self._nouns_by_length = defaultdict(list)
        for noun in sorted(self._nouns):
            self._nouns_by_length[len(noun)].append(noun)

    def swap(
        self,
        criteria: Sequence[str],
        text: str,
        probs: np.ndarray,
        prob: float,
        rng: np.random.Generator,
    ) -> tuple[str, np.ndarray]:
        """The text with some new names, and its `probs` of a boundary: characters × criteria."""
        words = list(map(self._fold, likely_words(text, probs[:, 0])))
        starts = [0, *accumulate(map(len, words))]
        splits = [self._splits[criterion] for criterion in criteria]
        new = {}  # for a word's position: where the old name ends, the new one, and its first gap
        for at, word in enumerate(words):
            if word in _PRONOUNS and rng.random() < prob * _COMMON_SHARE:
                new[at] = at + 1, self._person(rng), splits
            elif word in self._nouns and rng.random() < prob * _COMMON_SHARE:
                new[at] = at + 1, _draw(self._nouns_by_length[len(word)], rng), [False]
        for at, is_split, _ in self._find_people(words):
            if is_split == splits[0] and rng.random() < prob:
                new.pop(at + is_split, None)
                new[at] = at + 1 + is_split, self._person(rng), splits
        last = len(words)
        for at, (stop, name, first_gap) in sorted(new.items(), reverse=True):
            if stop <= last:
                start, end, last = starts[at], starts[stop], at
                inside = np.zeros((len(name) - 1, len(criteria)), probs.dtype)
                inside[0] = first_gap
                text = text[:start] + name + text[end:]
                probs = np.concatenate([probs[:start], inside, probs[end - 1 :]])
        return text, probs

    def _person(self, rng: np.random.Generator) -> str:
        if self._in_corpora and rng.random() >= _MADE_UP_PROB:
            return _draw(self._in_corpora, rng)
        given = _draw(self._listed, rng)[-1 if rng.random() < _SHORT_PROB else 1 :]
        return _draw(self._family_names, rng) + given

    def _find_people(self, folded: Sequence[str]) -> Iterator[tuple[int, bool, str]]:
        """The position of each name, whether it is two words, and the name."""
        for at, (word, following) in enumerate(zip(folded, [*folded[1:], ""], strict=True)):
            if word in self._people:
                yield at, False, word
            elif len(word) == 1 and word + following in self._people:
                yield at, True, word + following


def _draw(pool: Sequence[str], rng: np.random.Generator) -> str:
    return pool[int(rng.integers(len(pool)))]
