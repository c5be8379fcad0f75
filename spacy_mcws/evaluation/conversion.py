"""Scoring a converter on the sets in a data folder's `conversion/`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..conversion.model_file import REGIONS
from ..errors import McwsError
from ..files.lines import read_lines

Convert = Callable[[list[str], str], list[str]]  # lines and region to lines
Scores = dict[str, dict[str, float | None]]

# Each figure, with the counts of what was right and of what was asked.
_FIGURES = {
    "overall": ("right", "characters"),
    "ambiguous": ("right_ambiguous", "ambiguous_characters"),
    "overall_unfolded": ("exact", "characters"),
    "ambiguous_unfolded": ("exact_ambiguous", "ambiguous_characters"),
    "traditional_unchanged": ("unchanged", "characters"),
}


@dataclass(frozen=True)
class ParallelSet:
    name: str
    region: str
    simplified: list[str]
    traditional: list[str]


@dataclass(frozen=True)
class Metric:
    ambiguous: frozenset[str]
    variants: dict[int, str]

    @classmethod
    def read(cls, data: Path) -> "Metric":
        folder = data / "conversion"
        ambiguous = "".join(line.strip() for _, line in _numbered_lines(folder / "ambiguous.txt"))
        variants = {}
        for number, line in _numbered_lines(folder / "variants.txt"):
            pair = line.strip()
            if len(pair) != 2:
                raise McwsError(f"{folder / 'variants.txt'}, line {number}: expected 2 characters.")
            variants[ord(pair[1])] = pair[0]
        return cls(frozenset(ambiguous), variants)

    def score(self, convert: Convert, sets: list[ParallelSet]) -> Scores:
        """Percentages for each set, and for all of them pooled."""
        counts = {parallel.name: self._count(convert, parallel) for parallel in sets}
        counts["pooled"] = sum(counts.values(), Counter())
        return {name: _percentages(count) for name, count in counts.items()}

    def _count(self, convert: Convert, parallel: ParallelSet) -> Counter[str]:
        counts: Counter[str] = Counter()
        for source, gold, guess, again in zip(
            parallel.simplified,
            parallel.traditional,
            convert(parallel.simplified, parallel.region),
            convert(parallel.traditional, parallel.region),
            strict=True,
        ):
            is_ambiguous = [char in self.ambiguous for char in source]
            folded = gold.translate(self.variants)
            for name, matches in [
                ("exact", _matches(gold, guess)),
                ("right", _matches(folded, guess.translate(self.variants))),
            ]:
                counts[name] += sum(matches)
                counts[f"{name}_ambiguous"] += sum(map(min, matches, is_ambiguous))
            counts["unchanged"] += sum(_matches(folded, again.translate(self.variants)))
            counts["characters"] += len(source)
            counts["ambiguous_characters"] += sum(is_ambiguous)
        return counts


def read_sets(data: Path, split: str) -> list[ParallelSet]:
    return [read_set(path) for path in sorted(data.glob(f"conversion/*.{split}.tsv"))]


def read_set(path: Path, region: str | None = None) -> ParallelSet:
    """Unless it is given, the region is the start of the file's name."""
    name = path.name.partition(".")[0]
    parallel = ParallelSet(name, region or name.partition("_")[0], [], [])
    if parallel.region not in REGIONS:
        raise McwsError(f"{path}: the name must start with the region, tw_ or hk_.")
    for number, line in _numbered_lines(path):
        simplified, _, traditional = line.partition("\t")
        if len(simplified) != len(traditional):
            raise McwsError(
                f"{path}, line {number}: expected Simplified text, a tab, and Traditional text of "
                "the same length."
            )
        parallel.simplified.append(simplified)
        parallel.traditional.append(traditional)
    return parallel


def _numbered_lines(path: Path) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(read_lines(path), 1) if line.strip()]


def _matches(gold: str, guess: str) -> list[bool]:
    # Another tool may change the length. It is then scored as far as both reach.
    return [ours == theirs for ours, theirs in zip(gold, guess, strict=False)]


def _percentages(counts: Counter[str]) -> dict[str, float | None]:
    figures = {
        figure: round(100 * counts[right] / counts[asked], 3) if counts[asked] else None
        for figure, (right, asked) in _FIGURES.items()
    }
    return figures | {name: counts[name] for name in ("characters", "ambiguous_characters")}
