"""jieba's interface: `import spacy_mcws.jieba as jieba`. Imports neither spaCy nor torch.

The names of functions and arguments are jieba's. HMM, counts and tags are accepted and unused.
"""

import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from ..errors import McwsError, check_choice
from ..model.cutter import Cutter
from ..model.segmenter import Term
from ..native.load_cutter import load_cutter
from ..files.dictionaries import as_dictionary
from ..text.user_words import UserWords

Text = str | bytes
Dictionary = str | os.PathLike[str] | IO[Any]

_NAMES_WHOLE = "ctb"
_MAX_LENGTH = 2**31 - 1  # jieba has no limit, and its users cut whole books
_SPACES = re.compile(r"\s\s")
_SPACE = re.compile(r"\r\n|\s")
_loading = threading.RLock()


class Tokenizer:
    """Each has words of its own, and all share the model, which is loaded on first use.

    A `dictionary` adds to the model's words. `model` is a pipeline's name or folder.
    """

    def __init__(
        self,
        dictionary: Dictionary | None = None,
        *,
        model: str | Path | None = None,
        criterion: str | None = None,
    ) -> None:
        self._model, self._criterion = model, criterion
        self._cutter: Cutter | None = None
        self._has_own_words = False
        self._saved: bytes | None = None  # the words as they were last pickled or unpickled
        if dictionary is not None:
            self.load_userdict(dictionary)

    def initialize(self, dictionary: Dictionary | None = None) -> None:
        self._loaded()
        if dictionary is not None:
            self.load_userdict(dictionary)

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all)

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        if cut_all:
            return self.lcut_for_search(sentence)
        text = _decoded(sentence)
        words = self._loaded().cut(text)
        if _SPACES.search(text):  # jieba gives whitespace a character at a time
            return [part for w in words for part in (_SPACE.findall(w) if w.isspace() else [w])]
        return words

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        return [term[0] for term in self._loaded().search(_decoded(sentence))]

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[Term]:
        if not isinstance(unicode_sentence, str):
            raise McwsError("tokenize takes a str, since its offsets count characters.")
        check_choice("mode", mode, ("default", "search"))
        if mode == "search":
            yield from self._loaded().search(unicode_sentence)
        else:
            words = self.lcut(unicode_sentence)
            for word, end in zip(words, accumulate(map(len, words)), strict=True):
                yield word, end - len(word), end

    def load_userdict(self, f: Dictionary) -> None:
        words, non_words = as_dictionary(Path(f) if isinstance(f, str) else f)
        own = self._own().words
        own.add(words)
        for word in own.special_cases.keys() & words:
            own.remove_special_case(word)
        for word in non_words:
            self.del_word(word)

    def set_dictionary(self, dictionary_path: Dictionary) -> None:
        self.load_userdict(dictionary_path)

    def add_word(self, word: Text, freq: int | None = None, tag: str | None = None) -> None:
        if freq is not None and int(freq) == 0:
            self.del_word(word)
        else:
            word, words = _decoded(word).strip(), self._own().words
            words.add([word])
            words.remove_special_case(word)

    def del_word(self, word: Text) -> None:
        word, cutter = _decoded(word).strip(), self._own()
        cutter.words.remove([word])
        if len(parts := cutter.segmenter.split(word, cutter.criterion)) > 1:
            self._split(parts)

    def suggest_freq(self, segment: Text | Sequence[Text], tune: bool = False) -> int:
        """The count that does the job in `add_word`: 1 to join a word, 0 to split one."""
        if isinstance(segment, str | bytes):
            if tune:
                self.add_word(segment)
            return 1
        if tune:
            self._split(list(map(_decoded, segment)))
        return 0

    def _split(self, parts: list[str]) -> None:
        self._own().words.add_special_case("".join(parts), [{"ORTH": part} for part in parts])

    def _loaded(self) -> Cutter:
        if self._cutter is None:
            with _loading:
                self._cutter = self._cutter or _shared(self._model, self._criterion, self._saved)
        return self._cutter

    def _own(self) -> Cutter:
        """A cutter whose words may be changed."""
        with _loading:
            if not self._has_own_words:
                self._cutter, self._has_own_words = self._loaded().copy(), True
            self._saved = None
        return self._loaded()

    def __getstate__(self) -> tuple:
        """The user's words travel with each task of a pool. The model is loaded where they go."""
        if self._has_own_words and self._saved is None:
            self._saved = self._loaded().words.to_bytes()
        return self._model, self._criterion, self._saved

    def __setstate__(self, state: tuple) -> None:
        self._model, self._criterion, self._saved = state
        self._cutter, self._has_own_words = None, False


_pipeline = cache(load_cutter)


@lru_cache(maxsize=4)
def _shared(model: str | Path | None, criterion: str | None, saved_words: bytes | None) -> Cutter:
    cutter = _pipeline(model).copy()
    cutter.max_length = _MAX_LENGTH
    if criterion is not None or _NAMES_WHOLE in cutter.criteria:
        cutter.criterion = criterion or _NAMES_WHOLE
    if saved_words is not None:
        cutter.words = UserWords.from_bytes(saved_words)
    return cutter


def _decoded(text: Text) -> str:
    """jieba takes bytes in either encoding."""
    if not isinstance(text, bytes | bytearray):
        return text
    for encoding in ("utf-8", "gbk"):
        with suppress(UnicodeDecodeError):
            return text.decode(encoding)
    raise McwsError("These bytes are neither UTF-8 nor GBK. Decode them first.")


def setLogLevel(log_level: int | str) -> None:
    """Has no effect, since nothing is logged."""


def enable_parallel(processnum: int | None = None) -> None:
    """Has no effect. To use several cores, cut in threads or in a pool."""


def disable_parallel() -> None:
    """Has no effect."""


def __getattr__(name: str) -> Any:
    if name in ("posseg", "analyse"):
        return import_module(f"{__name__}.{name}")  # which says what replaces it
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


dt = Tokenizer()
initialize = dt.initialize
cut = dt.cut
lcut = dt.lcut
cut_for_search = dt.cut_for_search
lcut_for_search = dt.lcut_for_search
tokenize = dt.tokenize
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
add_word = dt.add_word
del_word = dt.del_word
suggest_freq = dt.suggest_freq
