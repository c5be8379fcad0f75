"""jieba's table of words and their counts."""

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

from ..text.lexicon import JIEBA_COUNTS, Source

if TYPE_CHECKING:
    from .tokenizer import Tokenizer


class Frequencies(MutableMapping[str, int]):
    """A user's word has its count, and one of jieba's the least count of its band.

    The lexicon holds only hashes, so iteration gives the user's words alone.
    """

    def __init__(self, tokenizer: "Tokenizer", counts: dict[str, int]) -> None:
        self._tokenizer, self._counts = tokenizer, counts

    def __getitem__(self, word: str) -> int:
        if word in self._counts:
            return self._counts[word]
        vocabulary = self._tokenizer.cutter.segmenter.model.vocabulary
        bits = vocabulary.lexicon.payloads([word], vocabulary.alphabet.keys)[0] >> 1
        if not bits & Source.JIEBA:
            raise KeyError(word)
        return max((count for bit, count in JIEBA_COUNTS.items() if bits & bit), default=1)

    def __setitem__(self, word: str, count: int) -> None:
        self._tokenizer.add_word(word, count)

    def __delitem__(self, word: str) -> None:
        if word in self._counts:
            self._tokenizer.forget_word(word)
        elif self[word]:
            self._tokenizer.del_word(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __bool__(self) -> bool:
        return True
