"""The training text in a data folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import McwsError
from ..layout import REGIONS
from ..reading import check_folder, numbered_lines

TRADITIONAL_CORPORA = {"as": "tw", "cityu": "hk"}
SIMPLIFIED_CORPORA = ("pku", "msr")

_NOT_WORDS = re.compile(r"\W+")


@dataclass(frozen=True)
class Source:
    name: str
    region: str
    lines: list[str]

    @property
    def is_corpus(self) -> bool:
        return self.name in TRADITIONAL_CORPORA


def read_corpus(data: Path, name: str, split: str = "train") -> list[list[str]]:
    """The words of each line, or nothing if the folder lacks that file."""
    path = data / "corpora" / name / f"{split}.txt"
    return [line.split() for _, line in numbered_lines(path)] if path.exists() else []


def read_sources(data: Path) -> list[Source]:
    """The Traditional corpora's training text, and the raw text less any dev or test line."""
    check_folder(data)
    sources = [
        Source(name, region, ["".join(words) for words in read_corpus(data, name)])
        for name, region in TRADITIONAL_CORPORA.items()
    ]
    held_out = _held_out_lines(data)
    for path in sorted([*data.glob("text/*.txt"), *data.glob("text/*.txt.xz")]):
        name = path.name.partition(".")[0]
        region = name.partition("_")[0]
        if region not in REGIONS:
            raise McwsError(f"{path}: the name must start with the region, tw_ or hk_.")
        lines = dict.fromkeys(line for _, line in numbered_lines(path))
        kept = [line for line in lines if _comparable(line) not in held_out]
        sources.append(Source(name, region, kept))
    return [source for source in sources if source.lines]


def _held_out_lines(data: Path) -> set[str]:
    paths = [
        *data.glob("conversion/*.tsv"),
        *data.glob("corpora/*/dev.txt"),
        *data.glob("corpora/*/test.txt"),
    ]
    return {
        _comparable(line.rpartition("\t")[2]) for path in paths for _, line in numbered_lines(path)
    }


def _comparable(line: str) -> str:
    """A line without spaces and punctuation, whose width differs from set to set."""
    return _NOT_WORDS.sub("", line)
