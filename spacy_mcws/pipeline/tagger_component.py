"""The component `mcws_tagger`."""

import os
from collections.abc import Iterable
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline.ner import ner_score
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import McwsError
from ..files.forks import LOCK
from ..files.storage import write_files
from ..tagging.labels import KINDS, UNIVERSAL
from ..tagging.tagger import TAGGER_FILE, Tagger, tagger_file
from ._annotations import set_labels, words_of
from .later_components import left_to_later

Files = dict[str, bytes | mmap]


class TaggerComponent:
    """Sets tags and entities where none are set yet. The model is read on first use."""

    labels = (*UNIVERSAL, *KINDS)

    def __init__(self, nlp: Language, source: str | None) -> None:
        self._nlp, self._source = nlp, source
        self._files: Files = {}
        self._tagger: Tagger | None = None

    @property
    def tagger(self) -> Tagger:
        with LOCK:
            self._tagger = self._tagger or Tagger(self._own_files()[TAGGER_FILE][:])
            return self._tagger

    def __call__(self, doc: Doc) -> Doc:
        words, in_entities = words_of(doc)
        tagged = self.tagger.tag(words, in_entities)
        tags, universal = tagged.with_user_tags(words, getattr(self._nlp.tokenizer, "cutter", None))
        later = left_to_later(self._nlp, self)
        set_labels(
            doc,
            None if "token.tag" in later else tags,
            None if "token.pos" in later else universal,
            None if "doc.ents" in later else tagged.entities,
        )
        return doc

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        examples = list(examples)
        tags, universal = (Scorer.score_token_attr(examples, attr) for attr in ("tag", "pos"))
        return tags | universal | ner_score(examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TaggerComponent":
        self._files, self._tagger = srsly.msgpack_loads(data), None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(Path(path), self._to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TaggerComponent":
        if not Path(path, TAGGER_FILE).is_file():
            raise McwsError(f"{Path(path, TAGGER_FILE)} is missing. Reinstall the pipeline.")
        self._files, self._tagger = _map_files(Path(path)), None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_files": self._to_files(), "_tagger": None}

    def _to_files(self) -> dict[str, bytes]:
        return {name: data[:] for name, data in self._own_files().items()}

    def _own_files(self) -> Files:
        """The tagger's, and beside it the IDF of `keywords`."""
        self._files = self._files or _map_files(tagger_file(TAGGER_FILE, self._source).parent)
        return self._files


def _map_files(folder: Path) -> Files:
    """A mapped file takes no memory until it is read, and outlives its name. Windows locks one."""
    files: Files = {}
    for path in folder.glob("*.safetensors"):
        with path.open("rb") as file:
            can_map = os.name != "nt" and file.peek(1)
            files[path.name] = (
                mmap(file.fileno(), 0, access=ACCESS_READ) if can_map else file.read()
            )
    return files
