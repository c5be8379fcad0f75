"""Speed beside the peers, as ratios in one run. docs/speed.md says how to run it."""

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

from spacy_mcws.evaluation.scores import markdown_table, score
from spacy_mcws.files.formats import read_sentences
from spacy_mcws.files.storage import write_json
from spacy_mcws.model.architecture import Weights
from spacy_mcws.model.cutter import Cutter
from spacy_mcws.native._network import KERNELS
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.pipeline.loading import load_pipeline

PIPELINES = ("zh_mcws_open", "zh_mcws_pku")
BEST, AVX2, SHORT = "best kernel", "AVX2 forced", "ten characters a call"
PEERS = {
    "cut": "jieba",
    "make_doc": "spaCy with jieba",
    "make_doc, then traditional": "spaCy with jieba",
    "pipe, torch engine": "zh_core_web_sm",
}
SLOW = ("pipe, torch engine", "zh_core_web_sm")  # these get every tenth line


def our_runs(model: str, kernel: str) -> dict[str, Run]:
    """Of the second pipeline, `cut` and `make_doc` say enough."""
    with patch.dict(os.environ, MCWS_KERNEL=kernel):
        nlp, tokenizer = load_pipeline(model)
        runs = {"cut": each(tokenizer.cut), "make_doc": each(nlp.make_doc)}
        if model == installed()[0]:
            runs["make_doc, then traditional"] = each(lambda line: nlp.make_doc(line)._.traditional)
    return runs


def torch_runs(model: str) -> dict[str, Run]:
    if find_spec("torch") is None:
        print("torch is not installed: leaving out the torch engine.", file=sys.stderr)
        return {}
    import torch

    torch.set_num_threads(1)
    _, tokenizer = load_pipeline(model, engine="torch")
    return {"pipe, torch engine": lambda lines: sum(1 for _ in tokenizer.pipe(lines))}


def peer_runs(pkuseg: Language) -> dict[str, Run]:
    with_jieba = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    return {
        "jieba": each(jieba.lcut),
        "spaCy with jieba": each(with_jieba),
        "zh_core_web_sm": each(pkuseg.tokenizer),
        "rjieba": each(rjieba.cut),
    }


def installed() -> list[str]:
    return [name for name in PIPELINES if find_spec(name)]


def speeds(lines: list[str], pkuseg: Language, n_rounds: int) -> dict[str, Any]:
    """For each pipeline and call, its rate, and its ratio to its peer in each setting."""
    text = "".join(lines[::2])
    texts = {BEST: lines, AVX2: lines, SHORT: [text[i : i + 10] for i in range(0, len(text), 10)]}
    peers = peer_runs(pkuseg)
    groups = {("peers", BEST): peers, ("peers", SHORT): peers}
    for model in installed():
        best = our_runs(model, next(iter(KERNELS)))
        best |= torch_runs(model) if model == installed()[0] else {}
        groups |= {(model, BEST): best, (model, SHORT): best}
        if "avx2" in KERNELS:
            groups[model, AVX2] = our_runs(model, "avx2")
    runs = {
        (model, setting, call): (run, texts[setting][:: 10 if call in SLOW else 1])
        for (model, setting), group in groups.items()
        for call, run in group.items()
    }
    measured = rates(runs, n_rounds)
    results: dict[str, Any] = {}
    for (model, setting, call), rate in measured.items():
        row = results.setdefault(model, {}).setdefault(call, {})
        if setting == BEST:
            row["characters a second"] = round(rate)
        if model != "peers":
            peer = measured["peers", SHORT if setting == SHORT else BEST, PEERS[call]]
            row[setting] = round(rate / peer, 2)
    return results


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
    commands |= {model: ["spacy_mcws", "segment", "--model", model] for model in installed()}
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


def report(results: dict[str, Any]) -> str:
    columns = ["characters a second", BEST, AVX2, SHORT]
    rows = (
        [model, call, PEERS.get(call), *map(row.get, columns)]
        for model, calls in results["calls"].items()
        for call, row in calls.items()
    )
    rest = {key: value for key, value in results.items() if key != "calls"}
    return f"{markdown_table(['', 'call', 'peer', *columns], rows)}\n\n{json.dumps(rest, indent=2)}"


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
        "calls": speeds(lines, pkuseg, n_rounds),
        "arithmetic": arithmetic(installed()[0], lines, n_rounds),
        "two threads": two_threads(load_cutter(installed()[0]), lines, 2 * n_rounds),
        "start-up": start_up(n_rounds),
        "f1": accuracy(data, pkuseg),
    }
    write_json(out / "speed.json", results)
    draw(results, out / "speed.svg")
    print(report(results))


if __name__ == "__main__":
    typer.run(main)
