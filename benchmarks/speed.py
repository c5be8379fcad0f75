"""The chart of speed against accuracy, start-up and threads. docs/speed.md says how to run it."""

import json
import os
import platform
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any
from unittest.mock import patch

import jieba
import rjieba
import spacy
import typer
from chart import draw
from spacy.language import Language
from timing import Run, best_seconds, child_cost, each, pku_lines, rates

from spacy_mcws.evaluation.scores import score
from spacy_mcws.files.formats import read_sentences
from spacy_mcws.files.storage import write_json
from spacy_mcws.model.architecture import Weights
from spacy_mcws.model.cutter import Cutter
from spacy_mcws.native._network import KERNELS
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.pipeline.loading import load_pipeline

PIPELINES = ("zh_mcws_open", "zh_mcws_pku")
BEST, AVX2 = "best kernel", "AVX2 forced"


def installed() -> list[str]:
    return [name for name in PIPELINES if find_spec(name)]


def speeds(lines: list[str], pkuseg: Language, n_rounds: int) -> dict[str, float]:
    """Characters a second, for the chart."""
    with_jieba = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    calls = {"jieba": jieba.lcut, "spaCy with jieba": with_jieba, "rjieba": rjieba.cut}
    for model in installed():
        nlp, tokenizer = load_pipeline(model)
        calls |= {f"{model}, cut": tokenizer.cut, f"{model}, make_doc": nlp.make_doc}
    runs = {name: (each(call), lines) for name, call in calls.items()}
    runs["zh_core_web_sm"] = each(pkuseg.tokenizer), lines[::10]
    if find_spec("torch"):
        import torch

        torch.set_num_threads(1)
        _, on_torch = load_pipeline(installed()[0], engine="torch")
        runs["torch engine"] = (lambda texts: sum(1 for _ in on_torch.pipe(texts))), lines[::10]
    return {name: round(rate) for name, rate in rates(runs, n_rounds).items()}


def multiply_adds(weights: Weights) -> int:
    """For one character and criterion. A character's own products are read from a table."""
    layers = {
        name: array
        for name, array in weights.stored.items()
        if name.startswith(("shared.", "heads.0.")) and "weight" in name
    }
    n_gates = sum(len(array) for name, array in layers.items() if "weight_ih" in name)
    return sum(array.size for array in layers.values()) - n_gates * weights.architecture.char_width


def arithmetic(model: str, lines: list[str], n_rounds: int) -> dict[str, Any]:
    """The time of features and network alone, and the rate at which they multiply."""
    runs: dict[str, tuple[Run, Sequence[str]]] = {}
    for setting, kernel in {BEST: next(iter(KERNELS)), AVX2: "avx2"}.items():
        if kernel in KERNELS:
            with patch.dict(os.environ, MCWS_KERNEL=kernel):
                segmenter = load_cutter(model).segmenter
            runs[setting] = partial(segmenter.engine.emit, criteria=[0], hints=None), lines
    count = multiply_adds(segmenter.model.weights)
    return {"multiply-adds": count} | {
        setting: {"microseconds": round(1e6 / rate, 3), "multiply-adds a second": count * rate // 1}
        for setting, rate in rates(runs, n_rounds).items()
    }


def two_threads(cutter: Cutter, lines: list[str], n_rounds: int) -> float:
    """Throughput of `cut`, a line a call, over that of one thread."""

    def twice(n_threads: int) -> None:
        with ThreadPoolExecutor(n_threads) as pool:
            list(pool.map(each(cutter.cut), [lines] * 2))

    one, two = best_seconds([partial(twice, 1), partial(twice, 2)], n_rounds)
    return round(one / two, 2)


def start_up(n_rounds: int) -> dict[str, dict[str, float]]:
    """One line through each command. This process has warmed jieba's cache."""
    commands = {"jieba": ["jieba", "--quiet"]}
    commands |= {name: ["spacy_mcws", name] for name in ("segment", "convert")}
    rounds = [
        [child_cost("-m", *command, stdin="你好\n") for command in commands.values()]
        for _ in range(n_rounds)
    ]
    costs = dict(zip(commands, map(min, zip(*rounds, strict=True)), strict=True))
    return {
        name: {
            "seconds": round(seconds, 3),
            "megabytes": round(megabytes),
            "time over jieba's": round(seconds / costs["jieba"][0], 2),
        }
        for name, (seconds, megabytes) in costs.items()
    }


def accuracy(data: Path, pkuseg: Language) -> dict[str, float]:
    """For the chart. Both pipelines have this criterion, and zh_core_web_sm's is close to it."""
    cutters: dict[str, Any] = {model: load_cutter(model, "ctb").cut for model in installed()}
    cutters |= {"jieba": jieba.lcut, "rjieba": rjieba.cut}
    cutters["zh_core_web_sm"] = lambda text: [token.text for token in pkuseg.tokenizer(text)]
    gold = list(read_sentences(data / "corpora/ctb/test.txt"))
    return {
        name: round(score(gold, (cut("".join(words)) for words in gold)).f1, 2)
        for name, cut in cutters.items()
    }


def main(
    data: Path,
    out: Path,
    n_rounds: Annotated[int, typer.Option(min=2, help="spaCy's first round is slow.")] = 3,
) -> None:
    """Measure on DATA/corpora, and write speed.json and speed.svg to the folder OUT."""
    if not installed():
        sys.exit(f"Install {' or '.join(PIPELINES)} first.")
    jieba.setLogLevel("ERROR")
    pkuseg = spacy.load("zh_core_web_sm")
    lines = pku_lines(data)
    results = {
        "machine": f"{platform.machine()}, Python {platform.python_version()}",
        "kernel": next(iter(KERNELS)),
        "torch installed": find_spec("torch") is not None,
        "rates": speeds(lines, pkuseg, n_rounds),
        "arithmetic": arithmetic(installed()[0], lines, n_rounds),
        "two threads": two_threads(load_cutter(installed()[0]), lines, 2 * n_rounds),
        "start-up": start_up(n_rounds),
        "f1": accuracy(data, pkuseg),
    }
    write_json(out / "speed.json", results)
    draw(results, out / "speed.svg")
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)
