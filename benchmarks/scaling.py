"""What a pipeline adds to spaCy's start, and how it scales with length, user words and input."""

import json
import subprocess
import sys
import time
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from timing import as_megabytes, best_seconds, child_cost, each, pku_lines, rates

from spacy_mcws.analysis import KEYWORDS, TAGS, Analyzer
from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.files.dictionaries import read_dictionary
from spacy_mcws.files.storage import write_json
from spacy_mcws.model.cutter import Cutter
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.text.user_words import Force

FORCES: dict[str, Force] = {"auto": "auto", "forced": True, "hints": False}
FILE_BYTES = 100_000_000
N_CALL_COPIES = 12
# After the imports, whose time varies by more than a pipeline takes to load.
LOAD = """
import resource, sys, time, spacy
def cost():
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
spacy.blank("zh")("早上好")
before = cost()
spacy.load(sys.argv[1]).make_doc("早上好")._.traditional
print(*(after - first for first, after in zip(before, cost())))
"""


def start_up(model: str) -> dict[str, float]:
    """Run first: on Linux a child inherits its parent's peak of memory."""
    seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", LOAD, model]).split())
    return {"start_up_extra_seconds": seconds, "start_up_extra_mb": as_megabytes(peak)}


def length(cutter: Cutter, lines: list[str], n_rounds: int) -> dict[str, float]:
    ratios = {}
    for name, unit in (("prose", "".join(lines)), ("no_punctuation", "我们继续讨论问题" * 12_500)):
        runs = {n: (each(cutter.cut), [unit[:100_000] * n]) for n in (1, 10)}
        measured = rates(runs, n_rounds)
        ratios[f"ten_times_{name}_time_ratio"] = 10 * measured[1] / measured[10]
    return ratios


def user_words(plain: Cutter, lines: list[str], n_rounds: int) -> dict[str, float]:
    results, runs = {}, {"plain": (each(plain.cut), lines)}
    for name, force in FORCES.items():
        cutter = plain.copy()
        start = time.process_time()
        cutter.words.add(read_dictionary(Path(str(files("jieba") / "dict.txt"))), force)
        cutter.cut(lines[0])
        results[f"jieba_dictionary_{name}_load_seconds"] = time.process_time() - start
        runs[name] = each(cutter.cut), lines
    measured = rates(runs, n_rounds)
    return results | {
        f"jieba_dictionary_{name}_speed_kept": measured[name] / measured["plain"] for name in FORCES
    }


def commands(model: str, lines: list[str]) -> dict[str, float]:
    """Each command's speed on a large file, as a share of its call's, and its peak memory."""
    cutter, normalizer = load_cutter(model), load_normalizer(model)
    tagging, ranking = (Analyzer.load([wanted], cutter, model) for wanted in (TAGS, KEYWORDS))
    calls = {
        "segment": each(cutter.cut),
        "segment --search": each(cutter.search),
        "convert": each(normalizer.convert),
        "convert --localize": each(normalizer.localize),
        "convert --to simplified": each(normalizer.simplify),
        "tag": lambda texts: sum(1 for _ in tagging.analyze(texts)),
        "keywords": lambda texts: sum(1 for _ in ranking.analyze(texts)),
    }
    results = {}
    with TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for command, run in calls.items():
            texts = list(map(normalizer.convert, lines)) if "simplified" in command else lines
            text = "".join(f"{line}\n" for line in texts)
            n_copies = round(FILE_BYTES / len(text.encode()))
            path.write_text(text * n_copies, "utf-8")
            arguments = *command.split(), "--model", model, str(path)
            # The call's mean by the same clock, on both sides of the command.
            run(texts)
            sample = [partial(run, texts * N_CALL_COPIES)]
            (before,) = best_seconds(sample, 1)
            seconds, results[f"{command}, MB"] = child_cost("-m", "spacy_mcws", *arguments)
            (after,) = best_seconds(sample, 1)
            results[command] = (before + after) / (2 * N_CALL_COPIES) * n_copies / seconds
    return results


def main(
    data: Path,
    out: Path,
    model: str = "zh_mcws_open",
    n_rounds: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    """Measure on DATA/corpora/pku/test.txt, and write scaling.json to the folder OUT."""
    results = start_up(model)
    lines, cutter = pku_lines(data), load_cutter(model)
    results |= length(cutter, lines, n_rounds) | user_words(cutter, lines, n_rounds)
    results |= commands(model, lines)
    results = {name: round(value, 2) for name, value in results.items()}
    write_json(out / "scaling.json", results)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)
