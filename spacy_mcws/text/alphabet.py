"""Folding, one character for one, so that offsets into the folded text hold for the original."""

import unicodedata
from collections.abc import Mapping

import numpy as np
import regex

from ._tables import N_CODE_POINTS, translate

_QUOTES = dict(zip("「」『』", "“”‘’", strict=True))
_LOOKALIKES = {"○": "〇", "•": "·", "‧": "·", "・": "·", "─": "—", "―": "—", "⋯": "…"}
_CLASSES = [
    (regex.compile(r"\d"), "0"),
    (regex.compile(r"(?=\p{Latin})\p{Lu}"), "A"),
    (regex.compile(r"(?=\p{Latin})\p{Ll}"), "a"),
    # No corpus has whitespace inside a text, and a comma is its nearest kin.
    (regex.compile(r"[\s\p{Cc}]"), ","),
]


class Alphabet:
    """Two folds, each stored as pairs of code points.

    `canonical` merges the two scripts and the two widths. `keys`, the network's view, also merges
    the digits, the Latin letters of each case, and look-alike punctuation. A pipeline saves both,
    so it cuts the same under any version of Unicode.
    """

    def __init__(self, canonical_pairs: np.ndarray, key_pairs: np.ndarray) -> None:
        self.canonical_pairs = canonical_pairs
        self.key_pairs = key_pairs
        self.canonical = _dense(canonical_pairs)
        self.keys = _dense(key_pairs)

    @classmethod
    def build(cls, to_simplified: Mapping[str, str]) -> "Alphabet":
        canonical, keys = [], []
        for code in range(N_CODE_POINTS):
            char = chr(code)
            if unicodedata.category(char) in ("Cn", "Co", "Cs"):
                continue
            narrow = unicodedata.normalize("NFKC", char)
            form = narrow if len(narrow) == 1 else char
            seen = set()
            while form in to_simplified and form not in seen:
                seen.add(form)
                form = to_simplified[form]
            key = _QUOTES.get(form) or _LOOKALIKES.get(form, form)
            key = next((symbol for pattern, symbol in _CLASSES if pattern.match(form)), key)
            if form != char:
                canonical.append((code, ord(form)))
            if key != char:
                keys.append((code, ord(key)))
        return cls(np.array(canonical, dtype=np.uint32), np.array(keys, dtype=np.uint32))

    def fold(self, text: str) -> str:
        """The text as the network sees it."""
        return translate(text, self.keys)

    def canonicalize(self, text: str) -> str:
        return translate(text, self.canonical)


def _dense(pairs: np.ndarray) -> np.ndarray:
    table = np.arange(N_CODE_POINTS, dtype=np.uint32)
    table[pairs[:, 0]] = pairs[:, 1]
    return table
