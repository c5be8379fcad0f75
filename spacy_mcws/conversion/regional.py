"""The regional tables that ship beside the converter's model. training/converter builds them."""

import json
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ..errors import McwsError

TABLES_FILE = "regional.json"
VERSION = 3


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
    variant_words: dict[str, list[str]]
    # Each character's usual Simplified form.
    simplified: dict[str, str]
    # Where the form depends on the word. A key is Simplified but for the characters in doubt.
    simplified_phrases: dict[str, str]
    in_doubt: str
    simplified_only: str
    # For each region and the mainland, another's term, folded to Simplified, and its rows.
    senses: dict[str, dict[str, list[Sense]]]
    # What each pair of characters adds to the evidence that a text is about computing.
    computing: dict[str, float]
    # Version 1 lacks the rest, and the mainland's terms.
    surnames: str = ""
    # The characters whose Simplified form a classifier chooses: for a score below and above 0...
    contextual: dict[str, str] = field(default_factory=dict)
    # ...and its weights, by the converter's hash of a feature.
    contextual_weights: dict[str, float] = field(default_factory=dict)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tables":
        try:
            stored = json.loads(data)
            version = stored.pop("version")
            if version <= VERSION:
                senses = stored.pop("senses") if version == VERSION else _older_senses(stored)
                for terms in senses.values():
                    terms |= {term: [Sense(*row) for row in rows] for term, rows in terms.items()}
                return cls(**stored, senses=senses)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise McwsError(
                f"The normalizer's {TABLES_FILE} is truncated or corrupt ({error}). Reinstall or "
                "rebuild it."
            ) from None
        raise McwsError(f"The normalizer's {TABLES_FILE} has a newer format. Upgrade spacy-mcws.")

    def to_bytes(self) -> bytes:
        stored = {"version": VERSION, **asdict(self)}
        return json.dumps(
            stored, ensure_ascii=False, separators=(",", ":"), sort_keys=True
        ).encode()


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
