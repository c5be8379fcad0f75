"""The training text in a data folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...conversion.layout import REGIONS
from ...errors import McwsError
from ...files.formats import read_sentences
from ...files.lines import read_lines
from ..data.held_out import HeldOut
from ..data.manifest import Manifest

TRADITIONAL_CORPORA = {"as": "tw", "cityu": "hk"}
SIMPLIFIED_CORPORA = ("pku", "msr")

Kind = Literal["corpus", "text", "everyday", "dictionary"]


@dataclass(frozen=True)
class Source:
    name: str
    region: str
    lines: list[str]
    kind: Kind = "text"


def read_corpus(data: Path, name: str) -> list[list[str]]:
    """The words of each training sentence, or nothing if the folder lacks that corpus."""
    return _sentences(data / "corpora" / name)


def find_traditional(manifest: Manifest, data: Path, commercial: bool) -> dict[str, Path]:
    """The Traditional corpora and text files that the build may use, by name."""
    found = manifest.find(data, ["corpora/*", "text/*"], commercial)
    return {
        n: path for n, path in found.items() if path.is_file() or path.name in TRADITIONAL_CORPORA
    }


def read_sources(
    paths: Mapping[str, Path], held_out: HeldOut, kind: Kind = "text", most_chars: int | None = None
) -> list[Source]:
    """Traditional corpora and text files, by name, less what is held out."""
    sources = []
    for name, path in paths.items():
        if path.is_dir():
            lines = [line for line in map("".join, _sentences(path)) if not held_out.repeats(line)]
            sources.append(Source(name, TRADITIONAL_CORPORA[path.name], lines, "corpus"))
            continue
        region = path.name.partition("_")[0]
        if region not in REGIONS:
            raise McwsError(f"{path}: the name must start with the region, tw_ or hk_.")
        lines = [line for line in read_text(path, most_chars) if line not in held_out]
        sources.append(Source(name, region, lines, kind))
    return [source for source in sources if source.lines]


def read_text(path: Path, most_chars: int | None = None) -> list[str]:
    """The distinct lines. Those of a file past the limit are taken at even steps."""
    lines = list(dict.fromkeys(filter(None, map(str.strip, read_lines(path)))))
    share = min(1, most_chars / max(1, sum(map(len, lines)))) if most_chars else 1
    return [lines[int(n / share)] for n in range(int(len(lines) * share))]


def read_word_lists(paths: Iterable[Path]) -> list[str]:
    """The words of the corpora's whole training sets, where those come with them."""
    lists = [found for path in paths for found in path.glob("training_words.*")]
    return [word for path in lists for words in read_sentences(path, "words") for word in words]


def _sentences(folder: Path) -> list[list[str]]:
    return [words for path in sorted(folder.glob("train.*")) for words in read_sentences(path)]
