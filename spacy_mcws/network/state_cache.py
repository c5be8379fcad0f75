"""A frozen encoder's states on disk, so that it reads each text only once."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

_LOCK_SECONDS = 600


class StateCache:
    """Several processes may fill one file at once."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(path, timeout=_LOCK_SECONDS)
        self._database.executescript(
            """
            PRAGMA page_size = 16384;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, levels BLOB);
            """
        )

    def read(
        self, texts: Sequence[str], compute: Callable[[Sequence[str]], list[np.ndarray]]
    ) -> list[np.ndarray]:
        """For each text, characters × width signed bytes. `compute` gets the texts that are new."""
        distinct = dict.fromkeys(texts)
        query = "SELECT text, levels FROM states WHERE text = ?"
        found = dict(row for text in distinct for row in self._database.execute(query, [text]))
        if new := [text for text in distinct if text not in found]:
            rows = {text: row.tobytes() for text, row in zip(new, compute(new), strict=True)}
            with self._database:
                self._database.executemany("REPLACE INTO states VALUES (?, ?)", rows.items())
            found |= rows
        return [np.frombuffer(found[text], np.int8).reshape(len(text), -1) for text in texts]
