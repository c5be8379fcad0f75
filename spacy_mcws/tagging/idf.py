"""Inverse document frequencies, under hashed keys, and their file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import median_high

import numpy as np

from ..errors import McwsError
from ..files.dictionaries import read_entry
from ..files.lines import read_lines
from ..files.lists import read_rows
from ..files.storage import pack, unpack
from ..text._tables import HashTable, hash_words
from ..text.alphabet import Alphabet
from .loading import tagger_file

FORMAT_VERSION = 1
IDF_FILE = "idf.safetensors"
_ENTRY = re.compile(r"(\w+|[^\s\u3400-\u9fff]+)[ \t](-?\d+(?:\.\d*)?)")  # as jieba's are


@dataclass(frozen=True, eq=False)
class Idf:
    """Of words and phrases, in any script, width and case. `default` is for an unlisted word."""

    alphabet: Alphabet
    keys: np.ndarray  # sorted
    values: np.ndarray
    default: float

    @classmethod
    def build(cls, idfs: Mapping[str, float], default: float, alphabet: Alphabet) -> "Idf":
        keys, firsts = np.unique(_keys([*map(str.lower, idfs)], alphabet), return_index=True)
        return cls(alphabet, keys, np.fromiter(idfs.values(), float)[firsts], default)

    def fold(self, word: str) -> str:
        return self.alphabet.canonicalize(word).lower()

    @cached_property
    def rows(self) -> HashTable:
        """For a word's hash, its place in `by_row`."""
        places = np.arange(1, len(self.keys) + 1, dtype=np.uint64)
        return HashTable(self.keys.astype(np.uint64) << 32 | places, 32)

    @cached_property
    def by_row(self) -> np.ndarray:
        return np.insert(self.values, 0, self.default).astype(float)

    def look_up(self, folded: list[str], default: float) -> list[float]:
        rows = self.rows.payloads(folded, self.alphabet.canonical)
        return [float(self.by_row[row]) if row else default for row in rows]

    def to_bytes(self) -> bytes:
        arrays = {
            "canonical_pairs": self.alphabet.canonical_pairs,
            "keys": self.keys,
            "values": self.values.astype(np.float16),
        }
        return pack("IDF", FORMAT_VERSION, arrays, {"default": self.default})


@cache
def load_idf(source: str | Path | None = None) -> Idf:
    """That of a pipeline, or else of zh_mcws_open."""
    arrays, meta = unpack("IDF", FORMAT_VERSION, tagger_file(IDF_FILE, source))
    alphabet = Alphabet(arrays["canonical_pairs"], arrays["canonical_pairs"])
    return Idf(alphabet, arrays["keys"], arrays["values"].astype(np.float32), meta["default"])


def read_idf(path: Path) -> Idf:
    """A user's own, in jieba's format. A word that it lacks has the median."""
    idfs = {}
    for row in read_rows(read_lines(path), str(path)):
        usual = _ENTRY.fullmatch(row.line)
        word, idf, *_ = usual.groups() if usual else read_entry(row) or ("", "")
        is_last = idf and row.line.rstrip('",;\t').endswith(idf) and not idf.endswith("%")
        if not is_last or (row.separator != " " and not usual and len(row.cells) > 2):
            raise row.refusal(str(path), "a word and its IDF")
        idfs[word] = float(idf)
    if not idfs:
        raise McwsError(f"{path} has no words.")
    return Idf.build(idfs, median_high(idfs.values()), load_idf().alphabet)


def _keys(words: list[str], alphabet: Alphabet) -> np.ndarray:
    return (hash_words(words, alphabet.canonical)[0] >> 32).astype(np.uint32)
