"""jieba.posseg: the words of `cut`, each with a flag."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from ..tagging.tagger import Tagged, load_tagger
from ..text.alphabet import Alphabet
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


@dataclass
class Analysis:
    words: list[str]
    tagged: Tagged
    user_tags: dict[int, str]  # by the word's index
    alphabet: Alphabet

    @cached_property
    def flags(self) -> list[str]:
        found = flags(list(map(self.alphabet.canonicalize, self.words)), *self.tagged)
        for at, tag in self.user_tags.items():
            found[at] = tag
        return found

    def flag(self, start: int, end: int) -> str:
        """A name has that of its last word, and any other phrase is a noun."""
        last = self.flags[end - 1]
        return last if end - start == 1 or last in ("nr", "ns", "nt", "nz", "eng") else "n"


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
        analysis = self.analyse(sentence)
        return list(map(pair, analysis.words, analysis.flags))

    def analyse(self, sentence: Text) -> Analysis:
        tokenizer = self.tokenizer
        words, cutter, table = (
            tokenizer.lcut(sentence),
            tokenizer.cutter,
            tokenizer.user_word_tag_tab,
        )
        own = {}
        if table or cutter.words.has_tags:
            own_tags = (table.get(word) or cutter.user_tag(word) for word in words)
            own = {at: tag for at, tag in enumerate(own_tags) if tag}
        tagged = _shared_tagger(tokenizer.model).tag(words, barred=own)
        return Analysis(words, tagged, own, cutter.segmenter.alphabet)


def cut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    return dt.cut(sentence)


def lcut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    return dt.lcut(sentence)


dt = POSTokenizer(_default_tokenizer)
initialize = dt.initialize
