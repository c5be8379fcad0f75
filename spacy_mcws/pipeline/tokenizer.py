"""The spaCy tokenizer. It owns the model, the user's words and the normalizer."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import srsly
from spacy.attrs import NORM, ORTH
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import load_meta
from spacy.vocab import Vocab
from thinc.api import get_current_ops

from ..errors import McwsError, as_str, check_choice, require
from ..files.dictionaries import Words
from ..files.storage import read_files, write_files
from ..model.cutter import Cutter, Term
from ..model.saved import Model
from ..model.segmenter import Engine, Segmenter
from ..model.sources import NORMALIZER_FOLDER, tokenizer_folder, tokenizer_settings
from ..native.load_cutter import native_engine
from ..text._gaps import pieces
from ..text.user_words import NO_WORDS, Force, SpecialCase
from ._docs import build_doc
from .criteria_doc import criteria_doc
from .lex_attrs import extend_getters
from .meta import carry_terms
from .normalizer import Normalizer
from .records import note_user_words

ENGINES = ("auto", "native", "torch")


class Tokenizer:
    def __init__(
        self,
        vocab: Vocab,
        *,
        criterion: str | None = None,
        engine: str = "auto",
        normalizer: Mapping[str, Any] | None = None,
        max_length: int = 1_000_000,
    ) -> None:
        check_choice("engine", engine, ENGINES)
        if engine == "torch":
            require("The torch engine", "torch", "train")
        self.vocab = vocab
        extend_getters(vocab)
        self.cutter = Cutter(partial(_make_engine, engine), criterion, max_length)
        self.normalizer = Normalizer(**(normalizer or {}))
        self.normalizer.cut = self.cutter
        self._engine = engine
        self.revision = 0  # grows whenever a text may be cut otherwise than before

    @property
    def criteria(self) -> tuple[str, ...]:
        return self.cutter.criteria

    @property
    def criterion(self) -> str:
        return self.cutter.criterion

    @criterion.setter
    def criterion(self, name: str) -> None:
        self.cutter.criterion = name
        self.revision += 1

    @property
    def max_length(self) -> int:
        return self.cutter.max_length

    @max_length.setter
    def max_length(self, length: int) -> None:
        self.cutter.max_length = length

    @property
    def engine(self) -> str:
        return self._engine

    @property
    def segmenter(self) -> Segmenter:
        return self.cutter.segmenter

    def __call__(self, text: str) -> Doc:
        return self._doc(text, self.cutter.gaps(text))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        if isinstance(texts, str | bytes):
            raise TypeError("pipe takes many texts: pass a list, or call the tokenizer on one.")
        return (self._doc(text, gaps) for text, gaps in self.cutter.stream(texts, None, batch_size))

    def cut(self, text: str, criterion: str | None = None) -> list[str]:
        """The tokens as strings, with whitespace among them, so that they join back to `text`."""
        return self.cutter.cut(text, criterion)

    def cut_many(self, texts: Iterable[str], criterion: str | None = None) -> Iterator[list[str]]:
        return self.cutter.cut_many(texts, criterion)

    def search(self, text: str, criterion: str | None = None) -> list[Term]:
        """(term, start, end) for each word and the words inside it, in order of position."""
        return self.cutter.search(text, criterion)

    def compare(self, text: str, criteria: Sequence[str] | None = None) -> Doc:
        """One Doc with a span group of words for each criterion, cut wherever any of them cuts."""
        if isinstance(criteria, str):
            raise TypeError("compare takes many criteria: pass a list.")
        names = list(criteria or self.segmenter.model.criteria)
        gaps = dict(zip(names, self.cutter.segment([text], names)[0], strict=True))
        return criteria_doc(gaps, lambda finest: self._doc(text, finest))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        examples = list(examples)
        validate_examples(examples, "Tokenizer.score")
        return Scorer.score_tokenization(examples)

    def add_words(self, words: Words, force: Force = "auto", tag: str | None = None) -> None:
        """Add a list of words, or a dictionary given as a path or an open file.

        A word is taken wherever it can be one. With `force=True` it is taken everywhere, and with
        `force=False` it is only a hint to the network. A `tag` takes the place of the dictionary's.
        """
        self.cutter.words.add(words, force, tag)
        self.revision += 1

    def remove_words(self, words: Words) -> None:
        self.cutter.remove_words(words)
        self.revision += 1

    @property
    def user_words(self) -> dict[str, Force]:
        """A copy of the added words, each with its `force`."""
        return self.cutter.words.words

    @property
    def user_tags(self) -> dict[str, str]:
        """A copy of the added words that have a tag, each with it."""
        return self.cutter.words.tags

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """Wherever `string` is a word, make these tokens of it, as in spaCy's own tokenizer."""
        self.cutter.words.add_special_case(string, map(_with_names, substrings))
        self.revision += 1

    def remove_special_case(self, string: str) -> None:
        self.cutter.words.remove_special_case(string)
        self.revision += 1

    @property
    def special_cases(self) -> dict[str, SpecialCase]:
        return self.cutter.words.special_cases

    def add_patterns(self, patterns: Iterable[str | re.Pattern[str]]) -> None:
        """Keep each match of these regular expressions whole."""
        self.cutter.words.add_patterns(patterns)
        self.revision += 1

    def remove_patterns(self, patterns: Iterable[str | re.Pattern[str]]) -> None:
        self.cutter.words.remove_patterns(patterns)
        self.revision += 1

    @property
    def patterns(self) -> list[str]:
        return self.cutter.words.patterns

    def add_from(self, other: "Tokenizer") -> None:
        """Add the words, special cases and patterns of another tokenizer."""
        self.cutter.words.update(other.cutter.words)
        self.revision += 1

    def use_model(self, model: Model, criterion: str | None = None) -> None:
        self.cutter.use_model(model, criterion)
        self.revision += 1

    def initialize(
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        source: str | None = None,
        pkuseg_model: str | None = None,
        pkuseg_user_dict: str | None = None,
    ) -> None:
        """Take the model from the pipeline `source`. spaCy passes the pkuseg keys for any "zh"."""
        if source is None:
            return
        folder, is_chosen = tokenizer_folder(source), bool(self.criterion)
        self.from_disk(folder)
        if not is_chosen and "pku" not in self.criteria:
            self.criterion = tokenizer_settings(source)["criterion"] or self.criterion
        if nlp is not None:
            carry_terms(load_meta(folder.parent / "meta.json"), nlp.meta)
            if not is_chosen:  # a saved pipeline has no source to ask
                nlp.config["nlp"]["tokenizer"]["criterion"] = self.criterion

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(Path(path), self.cutter.to_files())
        write_files(Path(path) / NORMALIZER_FOLDER, self.normalizer.to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Tokenizer":
        self.cutter.from_folder(Path(path))
        folder = Path(path) / NORMALIZER_FOLDER
        self.normalizer.from_files(read_files(folder) if folder.is_dir() else {})
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps([self.cutter.to_files(), self.normalizer.to_files()])

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Tokenizer":
        try:
            files, normalizer_files = srsly.msgpack_loads(data)
        except (ValueError, TypeError) as error:
            raise McwsError(f"The tokenizer's bytes are truncated or corrupt ({error}).") from None
        self.cutter.from_files(files)
        self.normalizer.from_files(normalizer_files)
        return self

    def _doc(self, text: str, gaps: bytearray) -> Doc:
        text = as_str(text)
        doc = self.normalizer.make_doc(text, partial(build_doc, self.vocab, gaps))
        cutter = self.cutter
        if cutter.words.tables(cutter.segmenter.alphabet) is NO_WORDS:
            return doc
        note_user_words(doc, pieces(text, gaps), cutter)
        for start, end, norm in cutter.norms(text, gaps):
            for token in doc.char_span(start, end) or ():
                token.norm_ = norm
        return doc


def _with_names(token: Mapping[Any, str]) -> Mapping[str, str]:
    """spaCy takes an attribute's id, or its name in either case."""
    if not isinstance(token, Mapping):
        return token  # which add_special_case refuses
    names = {ORTH: "ORTH", NORM: "NORM"}
    return {str(names.get(key, key)).upper(): value for key, value in token.items()}


def _make_engine(name: str, model: Model) -> Engine:
    has_transformer = model.weights.architecture.transformer is not None
    if name == "native" or (name == "auto" and not has_transformer and not _torch_has_the_gpu()):
        return native_engine(model)
    if has_transformer:
        require("This pipeline", "spacy_transformers", "transformers")
    from .torch_engine import TorchEngine

    engine = TorchEngine(model)
    if _torch_has_the_gpu():
        engine.use_gpu()
    return engine


def _torch_has_the_gpu() -> bool:
    """`spacy.prefer_gpu()` succeeds with CuPy alone, whatever torch was built for."""
    ops = get_current_ops()
    if ops.device_type != "gpu" or find_spec("torch") is None:
        return False
    import torch

    return torch.backends.mps.is_available() if ops.name == "mps" else torch.cuda.is_available()
