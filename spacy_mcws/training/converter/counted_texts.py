"""The text that is counted. Every pipeline gets the tables, so all of it allows commercial use."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from ...conversion.matching import Matcher
from ...files.formats import read_sentences
from ...files.lines import read_lines
from ..data.held_out import held_out_text
from ..data.manifest import Manifest

_PATTERNS = {
    "tw": ["text/tw_*"],
    "hk": ["text/hk_*", "open-corpora/hk*", "open-corpora/*_hk"],
    "cn": ["simplified/open/*"],
}
_MOST_CHARACTERS = {"tw": 1_200_000, "hk": 1_200_000, "cn": 250_000}  # of each source


@dataclass(frozen=True)
class Text:
    name: str
    region: str  # "tw", "hk", or "cn" for Simplified
    text: str


def find_texts(data: Path, manifest: Manifest) -> dict[str, dict[str, Path]]:
    """For each region, the sources by name. One that the manifest does not list is left out."""
    allowed = {name for name, source in manifest.sources.items() if source.commercial}
    return {
        region: {
            name: path
            for name, path in manifest.find(data, patterns, commercial=False).items()
            if name in allowed
        }
        for region, patterns in _PATTERNS.items()
    }


def read_texts(data: Path, manifest: Manifest) -> list[Text]:
    """An even sample of each source's lines, less dev and test text."""
    held_out = held_out_text(data)
    texts = []
    for region, paths in find_texts(data, manifest).items():
        for name, path in paths.items():
            lines = list(dict.fromkeys(_read(path)))
            step = math.ceil(sum(map(len, lines)) / _MOST_CHARACTERS[region]) or 1
            kept = (line for line in lines[::step] if line not in held_out)
            texts.append(Text(name, region, "\n".join(kept)))
    return [text for text in texts if text.text]


def count_words(words: Collection[str], texts: Iterable[str]) -> Counter[str]:
    matcher = Matcher(words)
    return Counter(text[a:b] for text in texts for a, b in matcher.find(text, lambda a, b: True))


def _read(path: Path) -> list[str]:
    if path.is_file():
        return list(read_lines(path))
    return ["".join(words) for part in path.glob("train.*") for words in read_sentences(part)]
