"""The component `mcws_parser`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from spacy.pipeline.dep_parser import parser_score
from spacy.tokens import Doc

from ..analysis import TREES, Analysis, Analyzer
from ..errors import McwsError
from ..files.forks import LOCK
from ..files.storage import write_bytes
from ..tagging.loading import load_tagger, parser_data
from ..tagging.parser import PARSER_FILE, Parser, labels_of
from ..tagging.tagger import Tagger
from ._annotations import sentences_of, set_trees, words_of
from .components import Component, SenterComponent, was_saved
from .noun_chunks import noun_chunks
from .records import PASSES


class ParserComponent(Component):
    """Unless it is `standalone`, it leaves alone a Doc that lacks sentences or tags. Its network
    is built on first use."""

    scorer = staticmethod(parser_score)

    def __init__(self, name: str, source: str | None, standalone: bool, overwrite: bool) -> None:
        super().__init__(name, overwrite)
        self.standalone, self._source, self._data = standalone, source, b""
        self._parser: Parser | None = None
        self._tagger: Tagger | None = None

    @property
    def parser(self) -> Parser:
        with LOCK:
            self._parser = self._parser or Parser(self.to_bytes())
            return self._parser

    @property
    def labels(self) -> tuple[str, ...]:
        with suppress(McwsError):  # spaCy asks while it loads, before the saved parser is here
            return labels_of(self._data or parser_data(self._source))
        return ()

    def predict(self, docs: Sequence[Doc]) -> Sequence[Analysis]:
        return list(map(self._parse, docs))

    def _parse(self, doc: Doc) -> Analysis:
        found, sentences = PASSES.pop(doc, None), sentences_of(doc)
        is_ready = sentences is not None and (found or doc.has_annotation("TAG"))
        is_kept = not self.overwrite and doc.has_annotation("DEP")
        if is_kept or not len(doc) or not (is_ready or self.standalone):
            return Analysis([])
        sentences = sentences or sentences_of(SenterComponent(self.name, False)(doc)) or []
        record = Analysis(words_of(doc)[0], sentences=sentences)
        if found and found.words == record.words:  # else the Doc was retokenized since
            record.states = found.states
        tagger = found.tagger if found else self._own_tagger()
        return Analyzer([TREES], tagger=tagger, parser=self.parser).fill([record])[0]

    def _own_tagger(self) -> Tagger:
        """For a Doc that was tagged elsewhere."""
        with LOCK:
            self._tagger = self._tagger or load_tagger(self._source)
            return self._tagger

    def set_annotations(self, docs: Sequence[Doc], records: Sequence[Analysis]) -> None:
        keys: dict[int, dict[str, int]] = {}
        for doc, record in zip(docs, records, strict=True):
            if doc.noun_chunks_iterator is None:  # type: ignore[attr-defined]
                # Its vocab has not met the factory.
                doc.noun_chunks_iterator = doc.vocab.get_noun_chunks = noun_chunks  # type: ignore[attr-defined,assignment]
            if record.heads:
                known = keys.setdefault(id(doc.vocab), {})
                set_trees(doc, record.heads, record.deps, self.overwrite, known)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._data = self._data or parser_data(self._source)
        return self._data

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ParserComponent":
        self._data, self._parser = data, None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path, PARSER_FILE), self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ParserComponent":
        """A pipeline that was saved without this component leaves it as it is."""
        file = Path(path, PARSER_FILE)
        return self.from_bytes(file.read_bytes()) if was_saved(file) else self
