"""The regional tables that ship beside the converter's model. training/converter builds them."""

import json
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from ..errors import McwsError

TABLES_FILE = "regional.json"
VERSION = 4
# These are most of the file, and plain conversion reads none. So each is a string of JSON in it.
_LARGE = ("senses", "computing", "contextual_weights", "variant_words")


class Sense(NamedTuple):
    """A row of a region's table. assets/regional/README.md says what each column means."""

    word: str  # empty if the term stays
    topic: str
    cues: str


@dataclass(frozen=True, eq=False)
class Tables:
    # For each region, a standard form and the commoner one.
    common_forms: dict[str, dict[str, str]]
    # For each form that a user can prefer, those that it can always replace...
    stands_for: dict[str, str]
    # ...and the Simplified words in which it is right, where it cannot replace its rivals in all.
    variant_words: Mapping[str, list[str]]
    # Each character's usual Simplified form.
    simplified: dict[str, str]
    # Where the form depends on the word. A key is Simplified but for the characters in doubt.
    simplified_phrases: dict[str, str]
    in_doubt: str
    simplified_only: str
    # For each region and the mainland, another's term, folded to Simplified, and its rows.
    senses: Mapping[str, dict[str, list[Sense]]]
    # What each pair of characters adds to the evidence that a text is about computing.
    computing: Mapping[str, float]
    # Version 1 lacks the rest, and the mainland's terms.
    surnames: str = ""
    # The characters whose Simplified form a classifier chooses: for a score below and above 0...
    contextual: dict[str, str] = field(default_factory=dict)
    # ...and its weights, by the converter's hash of a feature.
    contextual_weights: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tables":
        with _reading():
            stored = json.loads(data)
            version = stored.pop("version")
            if version < 3:
                stored["senses"] = _older_senses(stored)
            if version <= VERSION:
                for name in stored.keys() & _LARGE:
                    stored[name] = _Deferred(stored[name], _senses if name == "senses" else dict)
                return cls(**stored)
        raise McwsError(f"The normalizer's {TABLES_FILE} has a newer format. Upgrade spacy-mcws.")

    def to_bytes(self) -> bytes:
        large = {name: _dumps(dict(getattr(self, name))) for name in _LARGE}
        return _dumps({"version": VERSION, **vars(self), **large}).encode()


class _Deferred(UserDict):
    """A table that is parsed when it is first read."""

    def __init__(self, stored: str | dict, read: Callable[[Any], dict]) -> None:
        self._stored, self._read = stored, read

    @cached_property
    def data(self) -> dict:  # type: ignore[override]
        with _reading():
            stored = self._stored
            return self._read(json.loads(stored) if isinstance(stored, str) else stored)


_dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise McwsError(
            f"The normalizer's {TABLES_FILE} is truncated or corrupt ({error}). Reinstall or "
            "rebuild it."
        ) from None


def _senses(stored: dict[str, dict[str, list]]) -> dict[str, dict[str, list[Sense]]]:
    return {
        region: {term: [Sense(*row) for row in rows] for term, rows in terms.items()}
        for region, terms in stored.items()
    }


def _older_senses(stored: dict[str, Any]) -> dict[str, dict[str, list]]:
    """Takes them out of the tables of version 1 or 2, where a term had one word."""
    stored.pop("compounding", None)
    thresholds, weights = stored.pop("thresholds"), stored["computing"]

    def topic(term: str, threshold: float | None) -> str:
        if threshold is None:
            return "any"
        # A threshold was 1.5 or 5 above the evidence of the term itself.
        own = sum(weights.get(a + b, 0) for a, b in pairwise(term))
        return "jargon" if threshold - own > 3 else "computing"

    return {
        region: {
            term: [(word, topic(term, thresholds[region].get(term)), "")]
            for term, word in words.items()
        }
        for region, words in stored.pop("vocabulary").items()
    }
