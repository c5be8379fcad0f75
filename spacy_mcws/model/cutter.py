"""A model, a criterion and a user's words: all of the tokenizer that needs no spaCy."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import McwsError, as_str, check_choice, check_text
from ..files.dictionaries import Dictionary, Words
from ..text._gaps import pieces
from ..text.batches import batches
from ..text.user_words import USER_WORDS_FILE, UserWords
from .saved import VOCABULARY_FILE, WEIGHTS_FILE, Model
from .segmenter import Engine, Segmenter

Term = tuple[str, int, int]  # a search term, with its start and end

_USUAL_CRITERIA = ("pku", "ctb")
_BATCH_SIZE = 1000
_MAX_BATCH_CHARS = 200_000


class Cutter:
    """Threads may share one. With no `criterion`, it takes a usual one, or the model's first."""

    def __init__(
        self,
        make_engine: Callable[[Model], Engine],
        criterion: str | None = None,
        max_length: int = 1_000_000,
    ) -> None:
        self.words = UserWords()
        self.max_length = max_length
        self.takes_surrogates = False  # which no Doc or file can hold
        self._make_engine = make_engine
        self._criterion = criterion or ""
        self._segmenter: Segmenter | None = None

    @property
    def segmenter(self) -> Segmenter:
        if self._segmenter is None:
            raise McwsError(
                "This tokenizer is untrained. Load a trained pipeline such as zh_mcws_open, or set "
                'source = "zh_mcws_open" in the config block [initialize.tokenizer].'
            )
        return self._segmenter

    @property
    def criteria(self) -> tuple[str, ...]:
        return () if self._segmenter is None else self._segmenter.model.criteria

    @property
    def criterion(self) -> str:
        return self._criterion

    @criterion.setter
    def criterion(self, name: str) -> None:
        check_choice("criterion", name, self.segmenter.model.criteria)
        self._criterion = name

    def use_model(self, model: Model, criterion: str | None = None) -> None:
        """Cut with this model from now on, and by `criterion` if one is given."""
        usual = (name for name in _USUAL_CRITERIA if name in model.criteria)
        criterion = criterion or self._criterion or next(usual, model.criteria[0])
        check_choice("criterion", criterion, model.criteria)
        self._segmenter, self._criterion = Segmenter(model, self._make_engine(model)), criterion

    def copy(self) -> "Cutter":
        """One with the same model, and with settings and words of its own."""
        other = Cutter(self._make_engine, self._criterion, self.max_length)
        other._segmenter, other.takes_surrogates = self._segmenter, self.takes_surrogates
        other.words.update(self.words)
        return other

    def remove_words(self, words: Words | Dictionary) -> None:
        self.words.remove(words, self._segmenter.alphabet if self._segmenter else None)

    def user_tag(self, token: str) -> str | None:
        """The tag of the user's word that the token is, in either script, width and case."""
        return self.words.tag(token, self.segmenter.alphabet) if self.words.has_tags else None

    def gaps(self, text: str, criterion: str | None = None) -> bytearray:
        text = self._checked(text)
        segmenter = self._segmenter or self.segmenter
        name = self._criterion if criterion is None else criterion
        return segmenter.segment_one(text, name, self.words.tables(segmenter.alphabet))

    def segment(self, texts: Sequence[str], criteria: Sequence[str]) -> list[list[bytearray]]:
        """For each text, its gaps under each criterion."""
        texts = list(map(self._checked, texts))
        segmenter = self.segmenter
        return segmenter.segment(texts, criteria, self.words.tables(segmenter.alphabet))

    def stream(
        self, texts: Iterable[str], criterion: str | None = None, batch_size: int = _BATCH_SIZE
    ) -> Iterator[tuple[str, bytearray]]:
        """Each text with its gaps. The torch engine gets them in batches."""
        if isinstance(texts, str | bytes):
            raise TypeError("Pass a list of texts.")
        if self.segmenter.decodes_lines:  # to which a batch would only add bookkeeping
            yield from ((text, self.gaps(text, criterion or None)) for text in map(as_str, texts))
            return
        for batch in batches(map(as_str, texts), len, _MAX_BATCH_CHARS, batch_size):
            results = self.segment(batch, [criterion or self._criterion])
            yield from ((text, gaps) for text, (gaps,) in zip(batch, results, strict=True))

    def cut(self, text: str, criterion: str | None = None) -> list[str]:
        """The tokens as strings, with whitespace among them, so that they join back to `text`."""
        text = text if type(text) is str else as_str(text)
        return pieces(text, self.gaps(text, criterion))

    __call__ = cut

    def cut_with(self, text: str, word: str) -> list[str]:
        """As `cut`, with this word in place of the user's "auto" ones."""
        segmenter, one = self.segmenter, UserWords()
        one.add([word])
        tables = self.words.tables(segmenter.alphabet)
        tables = replace(tables, auto=one.tables(segmenter.alphabet).auto)
        return pieces(text, segmenter.segment_one(text, self._criterion, tables))

    def cut_many(self, texts: Iterable[str], criterion: str | None = None) -> Iterator[list[str]]:
        return (pieces(text, gaps) for text, gaps in self.stream(texts, criterion))

    def search(self, text: str, criterion: str | None = None, *, offsets: bool = True) -> list:
        """A `Term` for each word and the words inside it, in order of position; or, which is
        faster, their strings alone."""
        text, segmenter = self._checked(text), self._segmenter or self.segmenter
        name = self._criterion if criterion is None else criterion
        return segmenter.search(text, name, self.words.tables(segmenter.alphabet), offsets)

    def norms(self, text: str, gaps: bytearray) -> list[tuple[int, int, str]]:
        """The tokens to which a special case gives a NORM."""
        segmenter = self._segmenter or self.segmenter
        words = self.words.tables(segmenter.alphabet)
        if not words.has_norms:
            return []
        tokens = segmenter.special_tokens(as_str(text), gaps, words)
        return [(start, end, token["NORM"]) for start, end, token in tokens if "NORM" in token]

    def to_files(self) -> dict[str, bytes]:
        files = {} if self._segmenter is None else self._segmenter.model.to_files()
        return files | {USER_WORDS_FILE: self.words.to_bytes()}

    def from_files(self, files: Mapping[str, bytes | Path]) -> "Cutter":
        if (saved := files.get(USER_WORDS_FILE)) is None:
            raise McwsError(f"Not a spacy-mcws tokenizer: it has no file {USER_WORDS_FILE}.")
        words = UserWords.from_bytes(saved.read_bytes() if isinstance(saved, Path) else saved)
        if VOCABULARY_FILE in files or WEIGHTS_FILE in files:
            self.use_model(Model.from_files(files))
        self.words = words
        return self

    def from_folder(self, folder: Path) -> "Cutter":
        return self.from_files({path.name: path for path in folder.glob("*")})

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_segmenter": None, "words": None, "files": self.to_files()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        files = state.pop("files")
        self.__dict__.update(state)
        self.from_files(files)

    def _checked(self, text: str) -> str:
        text = as_str(text) if self.takes_surrogates else check_text(text)
        if len(text) > self.max_length:
            raise McwsError(
                f"The text has {len(text):,} characters, more than nlp.max_length "
                f"({self.max_length:,}). Split it, or raise nlp.max_length."
            )
        return text
