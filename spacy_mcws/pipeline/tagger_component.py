"""The component `mcws_tagger`."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import srsly
from spacy.pipeline.ner import ner_score
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..analysis import STATES, TAGS, Analysis, Analyzer
from ..errors import McwsError, check_choice
from ..files.forks import LOCK
from ..files.storage import read_files, write_files
from ..tagging.loading import tagger_file
from ..tagging.tagger import TAGGER_FILE, Tagger
from ._annotations import set_labels
from .components import Component, meta_beside, was_saved
from .records import PASSES, TaggerPass, read_gold, read_record

ATTRIBUTES = ("tag", "pos", "ents")
_TERMS_FILE = "terms.json"  # spaCy tells a component of no pipeline that it is `source`d into


class TaggerComponent(Component):
    """Sets the attributes in `writes`, and learns them. Its network is built on first use."""

    def __init__(
        self,
        name: str,
        source: str | None,
        writes: Sequence[str],
        overwrite: bool,
        new_learner: Callable[[Tagger], Any],
    ) -> None:
        super().__init__(name, overwrite)
        for attribute in writes:
            check_choice("attribute in `writes`,", attribute, ATTRIBUTES)
        self.writes, self._source = list(writes), source
        self._files: dict[str, bytes] = {}
        self._tagger: Tagger | None = None
        self._new_learner, self._is_behind = new_learner, False
        self._learner: Any = None

    @property
    def tagger(self) -> Tagger:
        with LOCK:
            files = self._own_files()
            self._tagger = self._tagger or Tagger(files[TAGGER_FILE])
            return self._tagger

    @tagger.setter
    def tagger(self, tagger: Tagger) -> None:
        with LOCK:
            self._use(self._own_files() | {TAGGER_FILE: tagger.data}, tagger)

    @property
    def labels(self) -> tuple[str, ...]:
        if not self._files:  # spaCy asks while it loads, before the saved tagger is here
            return tuple(self.source_meta().get("labels", {}).get("mcws_tagger", ()))
        return (*self.tagger.tags, "_SP", *self.tagger.kinds)

    def source_meta(self) -> dict[str, Any]:
        """That of the pipeline whose tagger is used unless a saved one is loaded, if any."""
        with suppress(McwsError):
            return meta_beside(tagger_file(TAGGER_FILE, self._source).parent)
        return {}

    def predict(self, docs: Sequence[Doc]) -> Sequence[Analysis]:
        records = list(map(read_record, docs))
        for record in records if self.overwrite else ():
            record.entities.clear()
        tagger = self.tagger
        Analyzer([TAGS, STATES], tagger=tagger).fill(records)
        for doc, record in zip(docs, records, strict=True):
            PASSES[doc] = TaggerPass(tagger, record.words, record.states)
        return records

    def set_annotations(self, docs: Sequence[Doc], records: Sequence[Analysis]) -> None:
        has_tag, has_pos, has_ents = (name in self.writes for name in ATTRIBUTES)
        keys: dict[int, dict[str, int]] = {}
        for doc, record in zip(docs, records, strict=True):
            if self.overwrite and has_ents:
                for token in (token for ent in doc.ents for token in ent):
                    token.ent_id = token.ent_kb_id = 0
            set_labels(
                doc,
                record.tags if has_tag else None,
                record.pos if has_pos else None,
                record.entities if has_ents else None,
                self.overwrite,
                keys.setdefault(id(doc.vocab), {}),
            )

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """A step of its own optimizer, on what the examples have of the attributes in `writes`."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if gold := [record for example in examples for record in read_gold(example, self.writes)]:
            learner = self._learner = self._learner or self._new_learner(self.tagger)
            losses[self.name] += learner.update(gold)
            self._is_behind = True
        return losses

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        examples = list(examples)
        scores: dict[str, Any] = {}
        for name in self.writes:
            scores |= (
                ner_score(examples) if name == "ents" else Scorer.score_token_attr(examples, name)
            )
        return scores

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._own_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TaggerComponent":
        self._use(srsly.msgpack_loads(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(Path(path), self._own_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TaggerComponent":
        """A pipeline that was saved without this component leaves it as it is."""
        if was_saved(Path(path, TAGGER_FILE)):
            self._use(_read_folder(Path(path)))
        return self

    def __reduce__(self) -> Any:
        """With what it has learned, but without the learner."""
        if not self._learner:
            return super().__reduce__()
        settings = self.name, self._source, self.writes, self.overwrite, self._new_learner
        return TaggerComponent(*settings).from_bytes(self.to_bytes()).__reduce__()

    def _use(self, files: dict[str, bytes], tagger: Tagger | None = None) -> None:
        self._files, self._tagger, self._learner, self._is_behind = files, tagger, None, False

    def _own_files(self) -> dict[str, bytes]:
        """The tagger's, and beside it its terms and the IDF of `keywords`."""
        self._files = self._files or _read_folder(tagger_file(TAGGER_FILE, self._source).parent)
        if self._learner and self._is_behind:  # not at each step, since it takes as long as several
            tagger = self._tagger = self._learner.tagger()
            self._files, self._is_behind = self._files | {TAGGER_FILE: tagger.data}, False
        return self._files


def _read_folder(folder: Path) -> dict[str, bytes]:
    files, meta = read_files(folder), meta_beside(folder)
    if meta.get("license"):
        terms = {key: meta.get(key) for key in ("license", "sources")}
        files.setdefault(_TERMS_FILE, json.dumps(terms, ensure_ascii=False, indent=2).encode())
    return files
