"""jieba.posseg: the words of `cut`, each with a flag."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..analysis import TAGS, Analysis, Analyzer, find_user_words
from ..tagging.loading import load_tagger
from . import dt as _default_tokenizer
from .flags import flags
from .tokenizer import Text, Tokenizer

_shared_tagger = cache(load_tagger)


@dataclass(order=True, repr=False, unsafe_hash=True)
class pair:
    word: str
    flag: str

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def encode(self, arg: str) -> bytes:
        return str(self).encode(arg)


class POSTokenizer:
    """It also has the methods of its `tokenizer`, such as `add_word`."""

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # pickle asks before there is a tokenizer
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    def cut(self, sentence: Text, HMM: bool = True) -> Iterator[pair]:
        yield from self.lcut(sentence)

    def lcut(self, sentence: Text, HMM: bool = True) -> list[pair]:
        record = self.record(self.tokenizer.lcut(sentence))
        self.analyzer().fill([record])
        return list(map(pair, record.words, self.flags(record)))

    def analyzer(self) -> Analyzer:
        return Analyzer([TAGS], tagger=_shared_tagger(self.tokenizer.model))

    def record(self, words: list[str]) -> Analysis:
        """Programs also write tags straight into `user_word_tag_tab`."""
        user_words = find_user_words(words, self.tokenizer.cutter)
        if table := self.tokenizer.user_word_tag_tab:
            user_words |= {at: table[word] for at, word in enumerate(words) if table.get(word)}
        return Analysis(words, user_words)

    def flags(self, record: Analysis) -> list[str]:
        fold = self.tokenizer.cutter.segmenter.alphabet.canonicalize
        found = flags(list(map(fold, record.words)), record.tagger_tags, record.entities)
        for at, tag in record.user_words.items():
            found[at] = tag or found[at]
        return found


def cut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    return dt.cut(sentence)


def lcut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    return dt.lcut(sentence)


dt = POSTokenizer(_default_tokenizer)
initialize = dt.initialize
