"""Fitting the tokenizer into a `Language`: batching, the length limit and the saved config."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, tee
from pathlib import Path
from typing import Any

from spacy.lang.zh import Chinese
from spacy.language import Language
from spacy.pipeline import EntityRuler, SpanRuler
from spacy.tokens import Doc
from spacy.util import load_meta
from thinc.api import Config

from ..errors import McwsError, check_text
from ..files.forks import LOCK
from ..model.sources import TOKENIZER, tokenizer_folder, tokenizer_settings
from .meta import carry_terms, forget_parts
from .migration import keep_giving_way
from .tokenizer import Tokenizer

BATCHING = "spacy-mcws.Batching.v1"
# spaCy's own Chinese pipelines were trained on OntoNotes, which is cut this way.
_CRITERION_OF_COMPONENTS = "ctb"


class BatchingChinese(Chinese):
    """Acts as plain `Chinese` if its tokenizer is replaced by one of another kind."""

    _revision = 0  # the tokenizer's, when the rulers' phrases were last cut
    _is_following = False

    @property
    def max_length(self) -> int:
        return self.__dict__["max_length"]

    @max_length.setter
    def max_length(self, length: int) -> None:
        self.__dict__["max_length"] = length
        if isinstance(self.tokenizer, Tokenizer):
            self.tokenizer.max_length = length

    @property
    def config(self) -> Config:
        """Settings that were changed on the live tokenizer are saved too."""
        config, tokenizer = super().config, self.tokenizer
        block = config["nlp"]["tokenizer"]
        if isinstance(tokenizer, Tokenizer) and block.get("@tokenizers") == TOKENIZER:
            _update(block, {"criterion": tokenizer.criterion or None})
            normalizer = block["normalizer"] = dict(block.get("normalizer") or {})
            emptied: dict[str, Any] = {"prefer": []} if "prefer" in normalizer else {}
            _update(normalizer, emptied | tokenizer.normalizer.settings)
        return config

    @config.setter
    def config(self, value: Config) -> None:
        self._config = value

    def __call__(self, text: str | Doc, **settings: Any) -> Doc:
        # With no components to run, spaCy's own loop takes as long as cutting a short text.
        if type(text) is str and not self._components and not settings:
            return self.make_doc(text)
        return super().__call__(text, **settings)

    def make_doc(self, text: str) -> Doc:
        if not isinstance(self.tokenizer, Tokenizer):
            return super().make_doc(text)
        self._follow_tokenizer()
        return self.tokenizer(text)

    def pipe(self, texts: Iterable, **settings: Any) -> Iterator:
        """spaCy tokenizes a text at a time, but passes Docs through: so make them in batches."""
        self._follow_tokenizer()
        if isinstance(self.tokenizer, Tokenizer) and settings.get("n_process", 1) == 1:
            size = settings.get("batch_size") or self.batch_size
            if settings.get("as_tuples"):
                firsts, seconds = tee(texts)
                docs = _make_docs(self.tokenizer, (text for text, _ in firsts), size)
                texts = zip(docs, (context for _, context in seconds), strict=True)
            else:
                texts = _make_docs(self.tokenizer, texts, size)
        return super().pipe(texts, **settings)

    def from_disk(self, path: str | Path, **settings: Any) -> Language:
        forget_parts(self.meta)
        super().from_disk(path, **settings)
        keep_giving_way(self, Path(path, "config.cfg"))
        return self

    def _follow_tokenizer(self) -> None:
        revision = getattr(self.tokenizer, "revision", 0)
        if self._revision == revision:
            return
        with LOCK:  # other threads wait, since a ruler disables components while it cuts
            if self._revision != revision and not self._is_following:
                self._is_following = True  # the rulers call `pipe`
                try:
                    _cut_patterns_again(self)
                    self._revision = revision
                finally:
                    self._is_following = False

    def _ensure_doc(self, doc_like: str | Doc | bytes) -> Doc:
        self._follow_tokenizer()
        try:
            return super()._ensure_doc(doc_like)
        except (ValueError, TypeError):
            # spaCy reads bytes as a saved Doc, and its error for undecoded text is msgpack's.
            if isinstance(doc_like, bytes):
                check_text(doc_like)
            raise


def _update(block: dict[str, Any], values: Mapping[str, Any]) -> None:
    """Leaves a ${variable} as the user wrote it."""
    block.update({key: value for key, value in values.items() if "${" not in str(block.get(key))})


def _make_docs(tokenizer: Tokenizer, inputs: Iterable, batch_size: int) -> Iterator:
    for is_text, run in groupby(inputs, lambda item: isinstance(item, str)):
        if is_text:
            yield from tokenizer.pipe(run, batch_size)
        else:
            yield from run


def with_batching(nlp: Language) -> Language:
    if type(nlp) is Chinese:
        nlp.__class__ = BatchingChinese
    return nlp


def install(
    nlp: Language,
    criterion: str | None = None,
    *,
    source: str | Path | Language | None = None,
    engine: str | None = None,
    normalizer: Mapping[str, Any] | None = None,
) -> Language:
    """Make the tokenizer of the pipeline `source` that of `nlp`, now and once it is saved.

    source: a name, a folder or a loaded pipeline. By default MCWS_MODEL's, or zh_mcws_open.
    criterion: by default "ctb" if `nlp` has trained components, and else the source's own.

    If `nlp` has our tokenizer already, it keeps its settings and all that its user added.
    """
    old = nlp.tokenizer if isinstance(nlp.tokenizer, Tokenizer) else None
    theirs = _settings(source) if isinstance(source, Language) else tokenizer_settings(source)
    # The mode says what becomes of the text, which is for `nlp` to choose.
    block = {key: value for key, value in theirs["normalizer"].items() if key != "mode"}
    block = (_settings(nlp)["normalizer"] if old else block) | dict(normalizer or {})
    engine = engine or (old.engine if old else "auto")
    new = Tokenizer(
        nlp.vocab, criterion=criterion, engine=engine, normalizer=block, max_length=nlp.max_length
    )
    if isinstance(source, Language):
        new.from_bytes(source.tokenizer.to_bytes())  # type: ignore[union-attr]
        meta = source.meta
    else:
        folder = tokenizer_folder(source)
        new.from_disk(folder)
        meta = load_meta(folder.parent / "meta.json")
    if criterion is None:
        is_trained = any(getattr(pipe, "is_trainable", False) for _, pipe in nlp.components)
        wanted = [
            old and old.criterion,
            is_trained and _CRITERION_OF_COMPONENTS,
            theirs["criterion"],
        ]
        new.criterion = next((name for name in wanted if name in new.criteria), new.criterion)
    if old:
        new.add_from(old)
        new.normalizer.add_from(old.normalizer)

    nlp.tokenizer = new
    config = nlp.config
    settings = {"criterion": new.criterion, "engine": engine, "normalizer": block}
    config["nlp"]["tokenizer"] = {"@tokenizers": TOKENIZER, **settings}
    config["nlp"]["after_creation"] = config["nlp"]["after_creation"] or {"@callbacks": BATCHING}
    config["initialize"]["tokenizer"] = {}
    carry_terms(meta, nlp.meta)
    _cut_patterns_again(with_batching(nlp))
    return nlp


def _settings(nlp: Language) -> dict[str, Any]:
    """As `tokenizer_settings`, of a pipeline that is loaded."""
    tokenizer = nlp.tokenizer
    if not isinstance(tokenizer, Tokenizer):
        raise McwsError(f"The pipeline {nlp.meta['name']} does not have a spacy-mcws tokenizer.")
    block = nlp.config.interpolate()["nlp"]["tokenizer"].get("normalizer") or {}
    return {"criterion": tokenizer.criterion, "normalizer": block | tokenizer.normalizer.settings}


def _cut_patterns_again(nlp: Language) -> None:
    """A ruler holds its phrases as Docs, cut as the tokenizer cut them then."""
    for _, pipe in nlp.components:
        if isinstance(pipe, EntityRuler | SpanRuler) and (patterns := list(pipe.patterns)):
            pipe.clear()
            pipe.add_patterns(patterns)
