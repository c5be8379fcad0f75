"""Keeping dev and test text out of training."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import srsly

from ...files.formats import read_sentences
from ...files.lines import read_lines
from .dictionaries import folding_alphabet

_KINDS_OF_GOLD = ("*corpora", "tags", "entities", "sentences", "keywords")
_RUN_LENGTH = 15  # shorter runs recur by chance


class HeldOut:
    """Texts are compared as the network sees them, so another script or width hides nothing."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._fold = folding_alphabet().fold
        self._lines = set(map(self._fold, lines))
        self._runs = {run for line in self._lines for run in _runs(line)}

    def __contains__(self, text: str) -> bool:
        """The text is one of the lines, or shares 15 characters in a row with one."""
        return not self._runs.isdisjoint(_runs(self._fold(text)))

    def repeats(self, text: str) -> bool:
        """The text is one of the long lines, whole. A corpus's own parts share stock phrases."""
        return len(text) >= _RUN_LENGTH and self._fold(text) in self._lines


def held_out_files(data: Path, parts: Sequence[str] = ("dev", "test")) -> list[Path]:
    """These parts of all the gold in a data folder, and its domains."""
    patterns = [f"{kind}/[!._]*/{part}.*" for kind in _KINDS_OF_GOLD for part in parts]
    patterns += [f"conversion/*.{part}.tsv" for part in parts]
    return sorted(path for pattern in (*patterns, "domains/*.txt") for path in data.glob(pattern))


def held_out_text(data: Path, parts: Sequence[str] = ("dev", "test")) -> HeldOut:
    lines: list[str] = []
    for path in held_out_files(data, parts):
        if path.parent == data / "conversion":
            lines += (side for line in read_lines(path) for side in line.split("\t"))
        elif path.suffix == ".jsonl" and "corpora" not in path.parts[-3]:
            lines += (r.get("text") or "".join(r["sentences"]) for r in srsly.read_jsonl(path))
        else:
            lines += map("".join, read_sentences(path))
    return HeldOut(lines)


def _runs(text: str) -> Iterator[str]:
    starts = range(max(len(text) - _RUN_LENGTH, 0) + 1)
    return (text[start : start + _RUN_LENGTH] for start in starts)
