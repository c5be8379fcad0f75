"""`simplify` and `localize` beside OpenCC. Writes docs/results/localization.json."""

import json
import math
import random
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import jieba
import typer

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.conversion.matching import Boundaries
from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.evaluation.conversion import Metric, read_sets
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import write_json
from spacy_mcws.training.data.dictionaries import opencc_table

RESULTS = Path(__file__).parents[1] / "docs" / "results" / "localization.json"
KENIZE = ("tw_lit", "hk_lit", "hk_news")
SIMPLIFIED_CORPORA = ("pku", "msr", "ctb")
LEAST_FREQUENCY = 1000
# OpenCC cannot share our environment, so another interpreter runs it.
OPENCC = """
import json, sys, opencc
convert = opencc.OpenCC(sys.argv[1]).convert
json.dump([convert(line) for line in json.load(sys.stdin)], sys.stdout)
"""


def main(
    data: Path,
    peers: Annotated[str, typer.Option(help="A Python that has OpenCC 1.4.2.")],
    model: Annotated[str | None, typer.Option(help="A pipeline. Default: the installed.")] = None,
    chars: Annotated[int, typer.Option(help="Of each file in simplified/open.")] = 60_000,
    show: Annotated[int, typer.Option(help="Print so many swaps of each kind, to read.")] = 0,
    out: Path = RESULTS,
) -> None:
    normalizer = load_normalizer(model)
    results = {
        "simplify": score_simplify(normalizer, data, peers),
        "swaps": count_swaps(normalizer, sample_lines(data, chars), peers, show),
    }
    write_json(out, results)
    print(json.dumps(results))


def opencc(python: str, config: str, lines: list[str]) -> list[str]:
    command = [python, "-c", OPENCC, config]
    return json.loads(subprocess.check_output(command, input=json.dumps(lines), text=True))


def score_simplify(normalizer: TextNormalizer, data: Path, peers: str) -> dict[str, Any]:
    """Wrong characters. In the round trips, the gold is real text and the input is OpenCC's."""
    real = [
        line.replace(" ", "")
        for name in SIMPLIFIED_CORPORA
        for line in read_lines(data / "corpora" / name / "test.txt")
    ]
    cases = [(f"{r}_round_trip", r, opencc(peers, f"s2{r}", real), real) for r in ("tw", "hk")]
    sets = (found for found in read_sets(data, "test") if found.name in KENIZE)
    cases += [(found.name, found.region, found.traditional, found.simplified) for found in sets]
    variants = Metric.read(data).variants
    scores = {}
    for name, region, lines, gold_lines in cases:
        gold = "".join(gold_lines)
        scores[name] = {"characters": len(gold)}
        for tool, guess in [
            ("ours", "".join(map(normalizer.simplify, lines))),
            ("opencc", "".join(opencc(peers, f"{region}2s", lines))),
        ]:
            scores[name][f"{tool}_unfolded"] = n_wrong(gold, guess)
            scores[name][tool] = n_wrong(gold.translate(variants), guess.translate(variants))
    return scores


def n_wrong(gold: str, guess: str) -> int:
    return sum(a != b for a, b in zip(gold, guess, strict=True))


def sample_lines(data: Path, chars: int) -> list[str]:
    sample = []
    for path in sorted(data.glob("simplified/open/*.txt*")):
        lines = list(read_lines(path))
        sample += lines[:: math.ceil(sum(map(len, lines)) / chars)]
    return sample


def count_swaps(
    normalizer: TextNormalizer, lines: list[str], peers: str, show: int
) -> dict[str, Any]:
    """Both tools' swaps are read off their output, and held against jieba, which neither uses."""
    quotes = str.maketrans("「」『』", "“”‘’")

    def fold(text: str) -> str:
        return normalizer.rewriter.simplifier.fold(text).translate(quotes)

    words = {fold(word): fold(forms[0]) for word, forms in opencc_table("TWPhrases").items()}
    # Or jieba cuts through terms that it lacks, as in 主线|程, and blames a right swap.
    jieba.initialize()
    for word in words:
        jieba.add_word(word, max(jieba.get_FREQ(word) or 0, LEAST_FREQUENCY))
    outputs = {
        "ours": [normalizer.localize(line, "tw") for line in lines],
        "opencc": opencc(peers, "s2twp", lines),
    }
    counts = {tool: Counter(across=0, inside=0, whole=0, unread_lines=0) for tool in outputs}
    examples: dict[tuple[str, str], list[str]] = {}
    for number, line in enumerate(lines):
        boundaries = Boundaries(line, jieba.lcut)
        own_boundaries = Boundaries(line, normalizer.cut or list)
        for tool, written in outputs.items():
            try:
                spans = list(read_swaps(fold(line), fold(written[number]), words))
            except ValueError:
                counts[tool]["unread_lines"] += 1
                continue
            for start, end in spans:
                kind = "inside" if boundaries.fits(start, end) else "across"
                kind = "whole" if boundaries.are_whole_words(start, end) else kind
                counts[tool][kind] += 1
                counts[tool]["swaps"] += 1
                counts[tool]["across_own"] += not own_boundaries.fits(start, end)
                shown = f"{line[max(start - 4, 0) : start]}[{line[start:end]}]{line[end : end + 4]}"
                examples.setdefault((tool, kind), []).append(shown)
    for key, found in sorted(examples.items()) if show else ():
        print(*key, *random.Random(0).sample(found, min(show, len(found))), sep="  ")
    return {"characters": sum(map(len, lines)), **counts}


def read_swaps(source: str, output: str, words: Mapping[str, str]) -> Iterator[tuple[int, int]]:
    """Walk both texts, which are folded to one script, and yield each span that was swapped."""
    i = j = 0
    while source != output and i < len(source):
        for end in range(min(i + 16, len(source)), i, -1):
            word = words.get(source[i:end])
            if word and output.startswith(word, j):
                if word != source[i:end]:
                    yield i, end
                i, j = end, j + len(word)
                break
        else:
            i, j = i + 1, j + 1
    if i and j != len(output):
        raise ValueError("The two texts do not line up.")


if __name__ == "__main__":
    typer.run(main)
