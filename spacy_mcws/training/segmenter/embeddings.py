"""The file that pretraining writes and training starts from."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...files.storage import pack, unpack, write_bytes
from ...text.alphabet import Alphabet

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Embeddings:
    alphabet: Alphabet
    chars: list[str]
    char_vectors: np.ndarray
    bigrams: list[str]
    bigram_vectors: np.ndarray

    @classmethod
    def empty(cls, alphabet: Alphabet) -> "Embeddings":
        """For a network that has a transformer's embeddings, and needs none of its own."""
        return cls(alphabet, [], np.zeros((0, 0), np.float32), [], np.zeros((0, 0), np.float32))

    def to_disk(self, path: Path) -> None:
        arrays = {
            "canonical_pairs": self.alphabet.canonical_pairs,
            "key_pairs": self.alphabet.key_pairs,
            "char_vectors": self.char_vectors,
            "bigram_vectors": self.bigram_vectors,
        }
        keys = {"chars": self.chars, "bigrams": self.bigrams}
        write_bytes(path, pack("embeddings", FORMAT_VERSION, arrays, keys))

    @classmethod
    def from_disk(cls, path: Path) -> "Embeddings":
        arrays, keys = unpack("embeddings", FORMAT_VERSION, path.read_bytes())
        return cls(
            Alphabet(arrays["canonical_pairs"], arrays["key_pairs"]),
            keys["chars"],
            arrays["char_vectors"],
            keys["bigrams"],
            arrays["bigram_vectors"],
        )
