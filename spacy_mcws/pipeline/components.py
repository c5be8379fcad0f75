"""What the components that write an Analyzer's answers share, and `mcws_senter`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.pipeline import Pipe
from spacy.pipeline.senter import senter_score
from spacy.tokens import Doc

from ..analysis import BATCH_TEXTS, BATCH_WORDS, SENTENCES, Analysis, Analyzer
from ..errors import McwsError
from ..text.batches import batches
from ._annotations import set_starts, words_of


class Component(Pipe):
    """Keeps what is set already, unless it is to `overwrite`."""

    def __init__(self, name: str, overwrite: bool) -> None:
        self.name, self.overwrite = name, overwrite

    def predict(self, docs: Sequence[Doc]) -> Sequence[Analysis]:
        raise NotImplementedError

    def set_annotations(self, docs: Sequence[Doc], records: Sequence[Analysis]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, len, BATCH_WORDS, min(batch_size, BATCH_TEXTS)):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs


def meta_beside(folder: Path) -> dict[str, Any]:
    """That of the pipeline which has this component's folder, if any."""
    path = folder.parent / "meta.json"
    return json.loads(path.read_bytes()) if path.is_file() else {}


def was_saved(file: Path) -> bool:
    """False for the file of a component that its pipeline was saved without."""
    name = file.parent.name
    if not file.is_file() and name in meta_beside(file.parent).get("components", [name]):
        raise McwsError(f"{file} is missing. Reinstall the pipeline.")
    return file.is_file()


class SenterComponent(Component):
    scorer = staticmethod(senter_score)
    _analyzer = Analyzer([SENTENCES])

    def predict(self, docs: Sequence[Doc]) -> Sequence[Analysis]:
        return self._analyzer.fill([Analysis(words_of(doc)[0]) for doc in docs])

    def set_annotations(self, docs: Sequence[Doc], records: Sequence[Analysis]) -> None:
        for doc, record in zip(docs, records, strict=True):
            set_starts(doc, record.sentences, self.overwrite)
