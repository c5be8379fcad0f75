"""jieba's Tokenizer, over a cutter."""

import os
import re
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from ..errors import McwsError, as_str, check_choice
from ..files import dictionaries
from ..files.forks import LOCK
from ..model.cutter import Cutter, Term
from ..native.load_cutter import load_cutter
from ..text.lexicon import JIEBA_COUNTS, Source
from ..text.user_words import UserWords
from .dictionary import read_jieba_dictionary

Text = str | bytes
Dictionary = str | os.PathLike[str] | IO[Any] | Iterable[str]

DEFAULT_DICT_NAME = "dict.txt"  # empty, since the model holds the words
re_skip_default = re.compile(r"(\r\n|\s)")

_CRITERIA = ("jieba", "ctb")  # the nearest to jieba's words first
_MAX_LENGTH = 2**31 - 1  # jieba has no limit, and its users cut whole books
_SPACES = re.compile(r"\s\s")


class Tokenizer:
    """Each has words of its own, and all share the model, which is loaded on first use.

    A `dictionary` adds to the model's words. `model` is a pipeline's name or folder.
    """

    # Programs set these, and nothing here depends on them.
    tmp_dir: str | None = None
    cache_file: str | None = None
    total = 60_101_967  # of the counts in jieba's dictionary

    def __init__(
        self,
        dictionary: Dictionary | None = None,
        *,
        model: str | Path | None = None,
        criterion: str | None = None,
    ) -> None:
        self.model, self._criterion = model, criterion
        self._cutter: Cutter | None = None
        self._counts: dict[str, int] = {}
        self._has_own_words = False
        self._saved: bytes | None = None  # the words as they were last pickled or unpickled
        self.FREQ = Frequencies(self, self._counts)
        self.user_word_tag_tab: dict[str, str] = {}
        self.dictionary: str | None = None
        self.initialized = False
        if dictionary is not None:
            self.set_dictionary(dictionary)

    @property
    def cutter(self) -> Cutter:
        if self._cutter is None:
            with LOCK:
                self._cutter = self._cutter or _shared(self.model, self._criterion, self._saved)
                self.initialized = True
        return self._cutter

    def initialize(self, dictionary: Dictionary | None = None) -> None:
        self.check_initialized()
        if dictionary is not None:
            self.set_dictionary(dictionary)

    def check_initialized(self) -> None:
        self.initialized = self.cutter is not None

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all)

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        if cut_all:
            return self.lcut_for_search(sentence)
        text = strdecode(sentence)
        words = self.cutter.cut(text)
        if _SPACES.search(text):  # jieba gives whitespace a character at a time
            split = re_skip_default.findall
            return [part for word in words for part in (split(word) if word.isspace() else [word])]
        return words

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        return self.cutter.search(strdecode(sentence), offsets=False)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[Term]:
        if not isinstance(unicode_sentence, str):
            raise McwsError("tokenize takes a str, since its offsets count characters.")
        check_choice("mode", mode, ("default", "search"))
        if mode == "search":
            yield from self.cutter.search(unicode_sentence)
        else:
            words = self.lcut(unicode_sentence)
            for word, end in zip(words, accumulate(map(len, words)), strict=True):
                yield word, end - len(word), end

    def load_userdict(self, f: Dictionary) -> None:
        listed = read_jieba_dictionary(Path(f) if isinstance(f, str) else f)
        own = self._own().words
        own.add(listed)
        self._counts.update(listed.counts)
        self.user_word_tag_tab.update(listed.tags)
        for word in own.special_cases.keys() & listed.words:
            own.remove_special_case(word)
        for word in listed.non_words:
            self.del_word(word)

    def set_dictionary(self, dictionary_path: Dictionary) -> None:
        self.load_userdict(dictionary_path)
        if isinstance(dictionary_path, str | os.PathLike):
            self.dictionary = os.path.abspath(dictionary_path)

    def get_dict_file(self) -> IO[bytes]:
        return open(self.dictionary or Path(__file__).with_name(DEFAULT_DICT_NAME), "rb")

    def add_word(self, word: Text, freq: int | None = None, tag: str | None = None) -> None:
        if freq is not None and int(freq) == 0:
            self.del_word(word)
        else:
            word, words = strdecode(word).strip(), self._own().words
            words.add(_one(word), tag=tag)
            words.remove_special_case(word)
            self._counts[word] = int(freq or 1)
            if tag:
                self.user_word_tag_tab[word] = tag

    def forget_word(self, word: str) -> None:
        """Undo `add_word`, and leave the word to the model."""
        self._own().remove_words(_one(word))
        self._counts.pop(word, None)
        self.user_word_tag_tab.pop(word, None)

    def del_word(self, word: Text) -> None:
        word, cutter = strdecode(word).strip(), self._own()
        self.forget_word(word)
        self._counts[word] = 0
        is_word = 0 < len(word) <= dictionaries.MAX_WORD_LENGTH
        if is_word and len(parts := cutter.segmenter.split(word, cutter.criterion)) > 1:
            self._split(parts)

    def suggest_freq(self, segment: Text | Sequence[Text], tune: bool = False) -> int:
        """The count that does the job in `add_word`: 1 to join a word, 0 to split one."""
        if isinstance(segment, str | bytes):
            if tune:
                self.add_word(segment)
            return 1
        if tune:
            self._split(list(map(strdecode, segment)))
        return 0

    def _split(self, parts: list[str]) -> None:
        self._own().words.add_special_case("".join(parts), [{"ORTH": part} for part in parts])

    def _own(self) -> Cutter:
        """A cutter whose words may be changed."""
        with LOCK:
            if not self._has_own_words:
                self._cutter, self._has_own_words = self.cutter.copy(), True
            self._saved = None
        return self.cutter

    def __getstate__(self) -> tuple:
        """The user's words travel with each task of a pool. The model is loaded where they go."""
        if self._has_own_words and self._saved is None:
            self._saved = self.cutter.words.to_bytes()
        return self.model, self._criterion, self._saved

    def __setstate__(self, state: tuple) -> None:
        model, criterion, saved = state
        Tokenizer.__init__(self, model=model, criterion=criterion)
        self._saved = saved


class Frequencies(MutableMapping[str, int]):
    """`FREQ`: a user's word has its count, and one of jieba's the least count of its band.

    The lexicon holds only hashes, so iteration gives the user's words alone.
    """

    def __init__(self, tokenizer: Tokenizer, counts: dict[str, int]) -> None:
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


def _one(word: str) -> dictionaries.Dictionary:
    """A word as it stands, since jieba refuses none."""
    return dictionaries.Dictionary([word] if word else [], [], {}, {})


_pipeline = cache(load_cutter)


@lru_cache(maxsize=4)
def _shared(model: str | Path | None, criterion: str | None, saved_words: bytes | None) -> Cutter:
    cutter = _pipeline(model).copy()
    cutter.max_length, cutter.takes_surrogates = _MAX_LENGTH, True
    nearest = next((name for name in _CRITERIA if name in cutter.criteria), cutter.criterion)
    cutter.criterion = criterion or nearest
    if saved_words is not None:
        cutter.words = UserWords.from_bytes(saved_words)
    return cutter


def strdecode(sentence: Text) -> str:
    """As jieba, which drops the bytes that are neither UTF-8 nor GBK."""
    if not isinstance(sentence, bytes | bytearray):
        return as_str(sentence)
    try:
        return sentence.decode()
    except UnicodeDecodeError:
        return sentence.decode("gbk", "ignore")
