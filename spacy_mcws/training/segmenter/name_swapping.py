"""Swapping personal names, so that a criterion learns how names are cut, and not a few names.

Otherwise a name that only one corpus has is learned with that corpus's cut, and the shared
embeddings carry the cut over to criteria that treat names the other way. Half of the new names are
made up, from any family name: no lexicon has those, and some begin with a function word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt

import numpy as np

from ...files.formats import Sentence
from ...text.alphabet import Alphabet
from ..data.corpora import Corpus, criteria_of
from .word_lists import personal_names

_MADE_UP_PROB = 0.5


class NameSwapper:
    def __init__(self, corpora: Sequence[Corpus], alphabet: Alphabet) -> None:
        names, family_names = personal_names()
        self._names, self._fold = set(map(alphabet.fold, names)), alphabet.fold
        self._splits: dict[str, bool] = {}  # whether a criterion mostly sets the family name apart
        counts: Counter[str] = Counter()
        for criterion in criteria_of(corpora):
            train = (words for c in corpora if c.criterion == criterion for words in c.train)
            found = [match for words in train for match in self._find(words)]
            splits = self._splits[criterion] = 2 * sum(split for _, split, _ in found) > len(found)
            counts.update(name for _, is_split, name in found if is_split == splits)
            # What even such a criterion keeps whole is a foreign name, or no name at all.
            self._names -= {name for _, is_split, name in found if splits and not is_split}
        # A name is drawn by the root of its count, which gives the rare ones their turn.
        self._listed = defaultdict(list)  # by length
        self._in_corpora: dict[int, list[str]] = defaultdict(list)
        for name in sorted(self._names):
            self._listed[len(name)].append(name)
            self._in_corpora[len(name)] += [name] * isqrt(counts[name])
        self._family_names = [n for n, count in family_names.items() for _ in range(isqrt(count))]

    def swap(
        self, criterion: str, words: Sentence, prob: float, rng: np.random.Generator
    ) -> Sentence:
        """The words, with some names replaced by others of the same length, cut the same way."""
        swapped = list(words)
        for at, is_split, name in self._find(words):
            if is_split == self._splits[criterion] and rng.random() < prob:
                if rng.random() < _MADE_UP_PROB:
                    other = _draw(self._family_names, rng) + _draw(self._listed[len(name)], rng)[1:]
                else:
                    other = _draw(self._in_corpora[len(name)] or [name], rng)
                swapped[at : at + 1 + is_split] = [other[0], other[1:]] if is_split else [other]
        return swapped

    def _find(self, words: Sentence) -> Iterator[tuple[int, bool, str]]:
        """The position of each name, whether it is two words, and its folded form."""
        folded = [self._fold(word) for word in words]
        for at, (word, following) in enumerate(zip(folded, [*folded[1:], ""], strict=True)):
            if word in self._names:
                yield at, False, word
            elif len(word) == 1 and word + following in self._names:
                yield at, True, word + following


def _draw(pool: Sequence[str], rng: np.random.Generator) -> str:
    return pool[int(rng.integers(len(pool)))]
