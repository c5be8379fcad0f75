"""The regional tables that ship beside the converter's model. training/converter builds them."""

import json
from dataclasses import asdict, dataclass, field

from ..errors import McwsError

TABLES_FILE = "regional.json"
VERSION = 2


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
    # For each region and the mainland, another's word, folded to Simplified, and its own.
    vocabulary: dict[str, dict[str, str]]
    # The words that the region also uses, with the evidence of computing that a swap needs.
    thresholds: dict[str, dict[str, float]]
    # What each pair of characters adds to the evidence that a text is about computing.
    computing: dict[str, float]
    # Version 1 lacks the rest, and the mainland's vocabulary.
    # The words that are swapped inside a compound too.
    compounding: dict[str, list[str]] = field(default_factory=dict)
    surnames: str = ""
    # The characters whose Simplified form a classifier chooses: for a score below and above 0...
    contextual: dict[str, str] = field(default_factory=dict)
    # ...and its weights, by the converter's hash of a feature.
    contextual_weights: dict[str, float] = field(default_factory=dict)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tables":
        try:
            stored = json.loads(data)
            if stored.pop("version") <= VERSION:
                return cls(**stored)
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
