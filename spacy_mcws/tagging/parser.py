"""A tagger's states in, a tree for each sentence out; and the parser's file."""

from collections.abc import Sequence

import numpy as np

from ..errors import McwsError
from ..files.storage import Arrays, pack, unpack
from ..native.engine import word_runner
from ._trees import TreeDecoder
from .tagger import Tagger

FORMAT_VERSION = 1
PARSER_FILE = "parser.safetensors"


class Parser:
    """Threads may share one. `data` is what its file holds."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        arrays, meta = unpack("parser", FORMAT_VERSION, data)
        self.labels = labels_of(data)
        self._lineage = meta["tagger"]
        self._runner = word_runner(arrays, meta["state_width"])
        self._decoder = TreeDecoder(
            tuple(meta["labels"]),
            meta["arc_width"],
            arrays["by_distance.weight"],
            np.ascontiguousarray(arrays["labeller.weight"].T),
            arrays["labeller.bias"],
        )

    @classmethod
    def from_arrays(
        cls, arrays: Arrays, labels: Sequence[str], arc_width: int, tagger: Tagger
    ) -> "Parser":
        meta = {"labels": labels, "arc_width": arc_width}
        meta |= {"tagger": tagger.lineage, "state_width": tagger.state_width}
        return cls(pack("parser", FORMAT_VERSION, arrays, meta))

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Parser, (self.data,)

    def parse(
        self, words: list[str], sentences: list[tuple[int, int]], tagger: Tagger, states: bytearray
    ) -> tuple[list[int], list[str]]:
        """The index of each word's head, and its label. `states` are what `tagger` gave them."""
        if tagger.lineage != self._lineage:
            raise McwsError(
                "The parser reads its tagger's states, and this tagger is neither the one that it "
                "was trained on, nor taught from that one. Take mcws_tagger and mcws_parser from "
                "one pipeline, or leave the parser out."
            )
        return self._decoder.parse(words, sentences, self._runner.score, states)


def labels_of(data: bytes) -> tuple[str, ...]:
    """Those of the network, and those that the decoder gives by itself."""
    _, meta = unpack("parser", FORMAT_VERSION, data)
    return tuple(sorted({*meta["labels"], "ROOT", "conj", "dep"}))
