"""`localize` and `simplify` beside OpenCC. Writes docs/results/localization.json."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from opencc import OpenCC
from rapidfuzz.distance import Levenshtein

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.conversion.phrases import HAN, HAN_RANGES
from spacy_mcws.evaluation.conversion import read_sets
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import write_json

KENIZE = ("tw_lit", "hk_lit", "hk_news")
EVERYDAY = ("takeaway", "restaurant", "eprstmt", "howtocook", "crosswoz", "kdconv")
MANUALS = ("react_docs", "rust_book", "godot", "lctt_tech")  # not read for the tables
WORD = re.compile(f"[{HAN_RANGES}]{{2,}}")
LEAST_USES, LEAST_SHARE = 5, 0.1
Cut = Callable[[str], list[str]]


def main(
    data: Path,
    model: str = "zh_mcws_open",
    show: Annotated[int, typer.Option(help="Print so many swaps of each tool, to read.")] = 0,
    seed: Annotated[int, typer.Option(help="Of the draw of those swaps.")] = 0,
    out: Path = Path("docs/results/localization.json"),
) -> None:
    normalizer = load_normalizer(model)
    results = {
        name: score_catalog(normalizer, data / f"translations/{name}.tsv.xz")
        for name in ("mediawiki", "firefox")
    }
    write_json(out, results := results | {"simplify": score_simplify(normalizer, data)})
    print(json.dumps(results))
    for names in (MANUALS, EVERYDAY) if show else ():
        for tool, swaps in find_swaps(normalizer, data, names, seed).items():
            drawn = random.Random(seed).sample(swaps, min(show, len(swaps)))
            print(tool, names, len(swaps), *drawn, sep="\n")


def score_catalog(normalizer: TextNormalizer, path: Path) -> dict[str, Any]:
    mainland, taiwan = zip(*(line.split("\t")[:2] for line in read_lines(path)), strict=True)
    scores = {}
    for region, given, gold, config in [
        ("tw", mainland, taiwan, "s2twp"),
        ("cn", taiwan, mainland, "tw2sp"),
    ]:
        text = "\n".join(given)
        outputs = {
            topic: normalizer.localize(text, region, topic) for topic in ("auto", "computing")
        }
        outputs["OpenCC"] = OpenCC(config).convert(text)
        scores[region] = {
            name: {
                "foreign": foreign_words(output, "\n".join(gold), normalizer.cut or list),
                "distance": edit_distance(output.split("\n"), gold),
            }
            for name, output in outputs.items()
        }
    return scores


def foreign_words(text: str, gold: str, cut: Cut) -> float:
    """Words that are common in the text but all but absent from the gold, per 100 words."""
    words = Counter(w for line in text.split("\n") for w in cut(line) if WORD.fullmatch(w))
    foreign = (n for w, n in words.items() if n >= LEAST_USES and gold.count(w) < LEAST_SHARE * n)
    return round(100 * sum(foreign) / words.total(), 2)


def edit_distance(lines: list[str], gold: tuple[str, ...]) -> float:
    """Per 100 of the gold's Han characters."""
    pairs = [(HAN.findall(a), HAN.findall(b)) for a, b in zip(lines, gold, strict=True)]
    n_edits = sum(Levenshtein.distance(a, b) for a, b in pairs)
    return round(100 * n_edits / sum(len(b) for _, b in pairs), 2)


def score_simplify(normalizer: TextNormalizer, data: Path) -> dict[str, Any]:
    """Wrong characters. In the round trips, the gold is real text and the input is OpenCC's."""
    real = "\n".join(
        line.replace(" ", "")
        for name in ("pku", "msr", "ctb")
        for line in read_lines(data / "corpora" / name / "test.txt")
    )
    cases = [(f"{r}_round_trip", r, OpenCC(f"s2{r}").convert(real), real) for r in ("tw", "hk")]
    cases += [
        (found.name, found.region, "\n".join(found.traditional), "\n".join(found.simplified))
        for found in read_sets(data, "test")
        if found.name in KENIZE
    ]
    return {
        name: {
            "characters": len(gold),
            "ours": sum(map(str.__ne__, gold, normalizer.simplify(text))),
            "opencc": sum(map(str.__ne__, gold, OpenCC(f"{region}2s").convert(text))),
        }
        for name, region, text, gold in cases
    }


def find_swaps(
    normalizer: TextNormalizer, data: Path, names: tuple[str, ...], seed: int
) -> dict[str, list[str]]:
    """Each tool's swaps in these sources, a line at a time."""
    paths = sorted(path for name in names for path in data.glob(f"simplified/*/*{name}*"))
    lines = [line for path in paths for line in dict.fromkeys(read_lines(path))]
    lines = random.Random(seed).sample(lines, min(len(lines), 5_000))
    tools = {
        "ours": (normalizer.convert, normalizer.localize),
        "OpenCC": (OpenCC("s2tw").convert, OpenCC("s2twp").convert),
    }
    return {
        tool: [swap for line in lines for swap in _swaps(convert(line), localize(line))]
        for tool, (convert, localize) in tools.items()
    }


def _swaps(before: str, after: str) -> Iterator[str]:
    last = -1
    for step in Levenshtein.opcodes(before, after):
        start, end, at, to = step.src_start, step.src_end, step.dest_start, step.dest_end
        if step.tag != "equal" and HAN.search(before[start:end] + after[at:to]):
            if start > last:
                yield f"{before[max(start - 6, 0) : end + 6]} > {after[max(at - 2, 0) : to + 3]}"
            last = end + 1


if __name__ == "__main__":
    typer.run(main)
