"""The settings of the converter's build. configs/converter.cfg says what each one means."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from spacy.util import load_config

MOST_LABELS = 100_000  # the search keeps so many queries


class Settings(SimpleNamespace):
    @classmethod
    def read(cls, path: Path, **overrides: Any) -> "Settings":
        """The keys of all sections. An override of None leaves the file's value."""
        values = {key: v for section in load_config(path).values() for key, v in section.items()}
        return cls(**values | {key: v for key, v in overrides.items() if v is not None})

    def replace(self, **changes: Any) -> "Settings":
        return Settings(**vars(self) | changes)

    def repeats(self, n_examples: int, kind: str) -> int:
        wanted = round(self.everyday_size / max(1, n_examples)) if kind == "everyday" else 1
        return min(max(wanted, 1), self.most_repeats)

    def importance(self, n_examples: int, kind: str) -> float:
        if kind == "everyday":
            return self.everyday_importance
        return 1.0 if kind == "dictionary" else min(1, self.source_size / max(1, n_examples)) ** 0.5
