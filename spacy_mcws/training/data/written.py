"""Model-written text and lists of names. Their folder's GUIDE.md says how a line is marked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...errors import McwsError
from ...files.lines import read_lines
from ...tagging.labels import KINDS

_MARK = re.compile(rf"\[([^][|]+)\|({'|'.join(KINDS)})\]")


class Marked(NamedTuple):
    text: str
    entities: list[tuple[int, int, str]]


@dataclass(frozen=True)
class Written:
    folder: Path | None

    @property
    def sources(self) -> list[str]:
        """Its name in the manifest."""
        return [self.folder.name] if self.folder else []

    def marked(self, parts: Sequence[str] = ("sentences", "paragraphs")) -> list[list[Marked]]:
        """The lines of each genre in these folders."""
        return [
            [parse_marked(line, f"{path}, line {n}") for n, line in _numbered(path)]
            for part in parts
            for path in self._paths(part)
        ]

    def plain_paths(self) -> list[Path]:
        return self._paths("plain")

    def plain(self) -> list[list[Marked]]:
        """The paragraphs of each genre, whose entities are not known."""
        return [[Marked(line, []) for _, line in _numbered(path)] for path in self.plain_paths()]

    def names(self) -> dict[str, list[str]]:
        """The well-known names of each kind."""
        return {path.stem: [line for _, line in _numbered(path)] for path in self._paths("names")}

    def _paths(self, part: str) -> list[Path]:
        return sorted(self.folder.glob(f"{part}/*.txt")) if self.folder else []


def parse_marked(line: str, place: str) -> Marked:
    plain, *parts = _MARK.split(line)
    entities = []
    for name, kind, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        entities.append((len(plain), len(plain) + len(name), kind))
        plain += name + after
    if re.search(r"[][|]", plain):
        raise McwsError(f"{place}: brackets and bars are only for marks such as [北京|GPE].")
    return Marked(plain, entities)


def _numbered(path: Path) -> list[tuple[int, str]]:
    return [(n, line.strip()) for n, line in enumerate(read_lines(path), start=1) if line.strip()]
