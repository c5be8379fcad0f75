"""Words in, tags and entities out; and the tagger's file."""

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..files.storage import pack, unpack
from ..model.architecture import CHAR_WEIGHTS
from ..model.saved import Model
from ..native.engine import NativeEngine
from ._decoding import best_entities, best_tags, gaps_of
from .architecture import TaggerArchitecture
from .labels import KINDS, TAGS, UNIVERSAL

FORMAT_VERSION = 2
TAGGER_FILE = "tagger.safetensors"
_REHEARSAL = "rehearsal"
# A long text is read in pieces, so that its scores take little memory.
_PIECE_WORDS = 1000
_STOPS = frozenset("。！？!?")
_MAX_WORD_LENGTH = 200  # of a longer word, the network reads only the start

Entity = tuple[int, int, str]  # its start, its end and its kind


class Tagged(NamedTuple):
    tags: list[str]
    entities: list[Entity]  # with the indices of words
    states: bytearray  # on request, for the parser. A word has `state_width` bytes, and two int32


class Tagger:
    """Threads may share one. `data` is what its file holds."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        model = self.model()
        shape = model.weights.architecture
        assert isinstance(shape, TaggerArchitecture)
        self.architecture, self.tags, self.kinds = shape, shape.tags, shape.kinds
        self.universal = UNIVERSAL | dict(zip(shape.tags, shape.universal_tags, strict=True))
        self._engine = NativeEngine(model)
        self.state_width = self._engine.state_width
        # Teaching leaves this table alone, so a taught tagger is known by its ancestor's.
        self.lineage = zlib.crc32(model.weights.stored[CHAR_WEIGHTS].astype(np.float16).tobytes())

    @classmethod
    def from_model(cls, model: Model, rehearsal: Sequence[list[str]] = ()) -> "Tagger":
        sentences = json.dumps(rehearsal, ensure_ascii=False, separators=(",", ":"))
        files = model.to_files() | {_REHEARSAL: zlib.compress(sentences.encode())}
        arrays = {name: np.frombuffer(data, np.uint8) for name, data in files.items()}
        return cls(pack("tagger", FORMAT_VERSION, arrays, None))

    def model(self) -> Model:
        return Model.from_files(self._files(), _architecture)

    def rehearsal(self) -> list[list[str]]:
        """Varied text, in words, on which a tagger that learns more is held to its old answers."""
        packed = self._files().get(_REHEARSAL)
        return json.loads(zlib.decompress(packed)) if packed else []

    def _files(self) -> dict[str, bytes]:
        arrays, _ = unpack("tagger", FORMAT_VERSION, self.data)
        return {name: array.tobytes() for name, array in arrays.items()}

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Tagger, (self.data,)

    def tag(
        self, words: list[str], barred: Collection[int] = (), with_states: bool = False
    ) -> Tagged:
        """`words` join to a text, with its whitespace. No entity has a word at a `barred` index."""
        if 0 < len(words) <= _PIECE_WORDS:
            return self._tag_piece(words, barred, with_states)
        tagged = Tagged([], [], bytearray())
        for start, end in _pieces(words):
            inside = {i - start for i in range(start, end) if i in barred} if barred else ()
            tags, entities, states = self._tag_piece(words[start:end], inside, with_states)
            tagged.states.extend(states)
            tagged.tags.extend(tags)
            tagged.entities.extend((start + a, start + b, kind) for a, b, kind in entities)
        return tagged

    def _tag_piece(self, words: list[str], barred: Collection[int], with_states: bool) -> Tagged:
        text = "".join(words)
        if len(text) - len(words) >= _MAX_WORD_LENGTH:
            words = [word[:_MAX_WORD_LENGTH] for word in words]
            text = "".join(words)
        scores, states = self._engine.score(text, gaps_of(words), with_states)
        entities = best_entities(scores, words, barred, len(self.tags), self.kinds)
        return Tagged(best_tags(scores, words, self.tags), entities, states)


def _architecture(**shape: Any) -> TaggerArchitecture:
    if "tags" not in shape:  # format 1 had the default labels, and a criterion that it never used
        universal = tuple(map(UNIVERSAL.get, TAGS))
        shape |= {"tags": TAGS, "universal_tags": universal, "kinds": KINDS, "criteria": ()}
    return TaggerArchitecture(**shape)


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
