"""The text in a data folder that the converter and its tables learn from."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Literal

from ...conversion._scanning import Matcher
from ...conversion.matching import leftmost_longest
from ...files.lines import read_lines
from ..data.corpora import WORD_LIST, read_part
from ..data.held_out import HeldOut

Kind = Literal["corpus", "text", "everyday", "dictionary"]


@dataclass(frozen=True)
class Text:
    name: str
    region: str  # "tw", "hk", or "cn" for Simplified
    lines: list[str]
    kind: Kind = "text"

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    def sample(self, most_chars: int) -> "Text":
        """Lines at even steps, up to about so many characters."""
        step = max(1.0, len(self.text) / most_chars)
        lines = [self.lines[int(n * step)] for n in range(int(len(self.lines) / step))]
        return replace(self, lines=lines)


def read_text(
    name: str, path: Path, region: str, held_out: HeldOut, everyday: Collection[str] = ()
) -> Text:
    """A text file's distinct lines or a corpus's training part, less what is held out."""
    if path.is_dir():
        sentences = map("".join, read_part(path, "train"))
        lines = [line for line in sentences if not held_out.repeats(line)]
    else:
        distinct = dict.fromkeys(filter(None, map(str.strip, read_lines(path))))
        lines = [line for line in distinct if line not in held_out]
    is_corpus = name.startswith("corpora/")
    kind: Kind = "everyday" if name in everyday else "corpus" if is_corpus else "text"
    return Text(name, region, lines, kind)


def read_catalog(name: str, path: Path, held_out: HeldOut) -> list[Text]:
    """Each region's side. A line has a message for the mainland, Taiwan and perhaps Hong Kong."""
    rows = [line.split("\t") for line in dict.fromkeys(read_lines(path))]
    rows = [row for row in rows if row[0] and not any(text in held_out for text in row if text)]
    return [
        Text(name, region, [row[n] for row in rows if n < len(row) and row[n]])
        for n, region in enumerate(("cn", "tw", "hk"))
    ]


def read_word_lists(paths: Iterable[Path]) -> list[str]:
    """The words of the corpora's whole training sets, where those come with them."""
    return [w for path in paths for words in read_part(path, WORD_LIST, "words") for w in words]


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def of_region(sources: Sequence[Text], *regions: str) -> list[Text]:
    return [source for source in sources if source.region in regions]


def count_words(words: Collection[str], texts: Iterable[str]) -> Counter[str]:
    matcher = Matcher(words)
    return Counter(
        text[a:b]
        for text in texts
        for a, b in leftmost_longest(matcher.spans(text), lambda a, b: True)
    )
