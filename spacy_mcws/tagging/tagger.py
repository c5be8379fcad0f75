"""Words in, tags and entities out; and the tagger's file."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import McwsError
from ..files.storage import pack, unpack
from ..model.cutter import Cutter
from ..model.saved import Model
from ..model.sources import tokenizer_folder
from ..native.engine import NativeEngine
from ._decoding import best_entities, best_tags, gaps_of
from .labels import UNIVERSAL, UNIVERSAL_TAGS

FORMAT_VERSION = 1
TAGGER_FILE = "tagger.safetensors"
_FOLDER = "mcws_tagger"  # in a pipeline
_AS_UNIVERSAL = UNIVERSAL | {tag: tag for tag in UNIVERSAL_TAGS}
_FALLBACK = "zh_mcws_open"
# A long text is read in pieces, so that its scores take little memory.
_PIECE_WORDS = 1000
_STOPS = frozenset("。！？!?")
_MAX_WORD_LENGTH = 200  # of a longer word, the network reads only the start

Entity = tuple[int, int, str]  # its start, its end and its kind


class Tagged(NamedTuple):
    tags: list[str]
    entities: list[Entity]  # with the indices of words

    def with_user_tags(
        self, words: list[str], cutter: Cutter | None
    ) -> tuple[list[str], list[str]]:
        """The tags and the universal tags, which a user's tag of another scheme leaves alone."""
        tags, universal = self.tags, [UNIVERSAL[tag] for tag in self.tags]
        if cutter is not None and cutter.words.has_tags:
            tags = [cutter.user_tag(word) or tag for word, tag in zip(words, tags, strict=True)]
            universal = [_AS_UNIVERSAL.get(*pair) for pair in zip(tags, universal, strict=True)]
        return tags, universal

    def entity_spans(self, words: list[str]) -> list[Entity]:
        """The entities, with offsets in characters."""
        offsets = list(accumulate(map(len, words), initial=0))
        return [(offsets[start], offsets[end], kind) for start, end, kind in self.entities]


class Tagger:
    """Threads may share one. `data` is what its file holds."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        files, _ = unpack("tagger", FORMAT_VERSION, data)
        self._engine = NativeEngine(Model.from_files({n: a.tobytes() for n, a in files.items()}))

    @classmethod
    def from_model(cls, model: Model) -> "Tagger":
        files = {name: np.frombuffer(data, np.uint8) for name, data in model.to_files().items()}
        return cls(pack("tagger", FORMAT_VERSION, files, None))

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Tagger, (self.data,)

    def tag(self, words: list[str], barred: Collection[int] = ()) -> Tagged:
        """`words` join to a text, with its whitespace. No entity has a word at a `barred` index."""
        if 0 < len(words) <= _PIECE_WORDS:
            return self._tag_piece(words, barred)
        tagged = Tagged([], [])
        for start, end in _pieces(words):
            inside = {i - start for i in range(start, end) if i in barred} if barred else ()
            tags, entities = self._tag_piece(words[start:end], inside)
            tagged.tags.extend(tags)
            tagged.entities.extend((start + a, start + b, kind) for a, b, kind in entities)
        return tagged

    def _tag_piece(self, words: list[str], barred: Collection[int]) -> Tagged:
        text = "".join(words)
        if len(text) - len(words) >= _MAX_WORD_LENGTH:
            words = [word[:_MAX_WORD_LENGTH] for word in words]
            text = "".join(words)
        scores = self._engine.score(text, gaps_of(words))
        return Tagged(best_tags(scores, words), best_entities(scores, words, barred))


def load_tagger(source: str | Path | None = None) -> Tagger:
    return Tagger(tagger_file(TAGGER_FILE, source).read_bytes())


def tagger_file(name: str, source: str | Path | None = None) -> Path:
    """From the pipeline `source`, or the default one. If that has none, from zh_mcws_open."""
    path = tokenizer_folder(source).parent / _FOLDER / name
    if not path.is_file():
        with suppress(McwsError):
            path = tokenizer_folder(_FALLBACK).parent / _FOLDER / name
    if not path.is_file():
        raise McwsError(
            f"Tags and keywords need {_FALLBACK} 0.3.0 or later. In a checkout of spacy-mcws, "
            f"`pip install ./pipelines/{_FALLBACK}` installs it."
        )
    return path


def _pieces(words: list[str]) -> Iterator[tuple[int, int]]:
    """Each ends with a sentence or a line, if one ends in its second half."""
    start = 0
    while start < len(words):
        end = min(start + _PIECE_WORDS, len(words))
        if end < len(words):
            ends = range(end, start + _PIECE_WORDS // 2, -1)
            end = next((i for i in ends if words[i - 1] in _STOPS or "\n" in words[i - 1]), end)
        yield start, end
        start = end
