"""Swapping personal names between sentences, so that each criterion meets all corpora's names.

Otherwise a name that only one corpus has is learned with that corpus's cut, and the shared
embeddings carry the cut over to criteria that treat names the other way.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...files.formats import Sentence
from ...text.alphabet import Alphabet
from ..data.corpora import Corpus
from .word_lists import personal_names

_COUNT_EXPONENT = 0.75


class NameSwapper:
    def __init__(self, corpora: Sequence[Corpus], alphabet: Alphabet) -> None:
        self._names = set(map(alphabet.fold, personal_names()))
        self._fold = alphabet.fold
        counts: Counter[str] = Counter()
        self._splits: dict[str, bool] = {}  # whether a corpus mostly sets the family name apart
        for corpus in corpora:
            found = [match for words in corpus.train for match in self._find(words)]
            splits = 2 * sum(is_split for _, is_split, _ in found) > len(found)
            self._splits[corpus.name] = splits
            counts.update(name for _, is_split, name in found if is_split == splits)
            # What even such a corpus keeps whole is a foreign name, or no name at all.
            self._names -= {name for _, is_split, name in found if splits and not is_split}
        counts = Counter({name: n for name, n in counts.items() if name in self._names})
        self._pools = {}
        for length in {len(name) for name in counts}:
            pool = [name for name in counts if len(name) == length]
            weights = np.cumsum([counts[name] ** _COUNT_EXPONENT for name in pool])
            self._pools[length] = (pool, weights / weights[-1])

    def swap(self, corpus: str, words: Sentence, prob: float, rng: np.random.Generator) -> Sentence:
        """The words, with some names replaced by others of the same length, cut the same way."""
        swapped = list(words)
        for at, is_split, name in self._find(words):
            if is_split == self._splits[corpus] and rng.random() < prob:
                pool, cumulative = self._pools.get(len(name), ([name], np.ones(1)))
                other = pool[int(cumulative.searchsorted(rng.random()))]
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
