"""Each call's speed over that of the tool which it replaces. docs/speed.md says how to run it."""

import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

import jieba
import jieba.analyse
import jieba.posseg
import rjieba
import spacy
import typer
from opencc import OpenCC
from timing import Run, each
from zhconv_rs import zhconv

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.evaluation.scores import markdown_table
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import write_json
from spacy_mcws.jieba import Tokenizer
from spacy_mcws.jieba.analyse import TFIDF, TextRank
from spacy_mcws.jieba.posseg import POSTokenizer
from spacy_mcws.native._network import KERNELS
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.text.batches import batches
from spacy_mcws.training.data.sampling import first_chars

TEXTS = {
    "news": "simplified/research/cn_crud_news2023",
    "chat": "simplified/research/cn_weibo2018",
    "manuals": "simplified/research/cn_lctt_tech",
    "Traditional": "text/tw_blog_yurenju",
}
SHORT, WHOLE, BEST = "ten characters", "documents", "best kernel"
DOCUMENT_CHARS = 5000
N_SLICES = 9


class Pair(NamedTuple):
    ours: Run
    peer: Run
    script: str | None = None  # the OpenCC configuration that gives the text the script it needs
    share: float = 1  # of the text, which is all that a slow peer reads


def piped(call: Callable[..., Iterator]) -> Run:
    return lambda texts: sum(1 for _ in call(texts))


def pairs() -> dict[str, Pair]:
    cutter, normalizer = load_cutter("zh_mcws_open"), load_normalizer("zh_mcws_open")
    # A pipeline for each row, so that no row fills the vocab of another.
    ours, small = partial(spacy.load, "zh_mcws_open"), partial(spacy.load, "zh_core_web_sm")
    pipe = Pair(
        piped(partial(ours().pipe, disable=["mcws_parser"])),
        piped(partial(small().pipe, disable=["parser"])),
        share=0.1,
    )
    with_jieba = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    stand_in, keywords = Tokenizer(), TFIDF()
    convert, jieba_cut = each(normalizer.convert), each(jieba.lcut)
    return {
        "cut": Pair(each(cutter.cut), jieba_cut),
        "cut, zh_mcws_pku": Pair(each(load_cutter("zh_mcws_pku").cut), jieba_cut),
        "cut_many": Pair(piped(cutter.cut_many), each(rjieba.cut)),
        "lcut": Pair(each(stand_in.lcut), jieba_cut),
        "search": Pair(each(cutter.search), each(jieba.lcut_for_search)),
        "posseg": Pair(each(POSTokenizer(stand_in).lcut), each(jieba.posseg.lcut), share=0.05),
        "extract_tags": Pair(each(keywords.extract_tags), each(jieba.analyse.extract_tags)),
        "textrank": Pair(each(TextRank().textrank), each(jieba.analyse.textrank), share=0.05),
        "make_doc": Pair(each(ours().make_doc), each(with_jieba)),
        "pipe, no parsers": pipe,
        "pipe, again": pipe,
        "nlp": Pair(each(ours()), piped(small().pipe), share=0.1),
        "convert": Pair(convert, each(OpenCC("s2tw").convert), "tw2s"),
        "convert, zhconv-rs": Pair(convert, each(lambda text: zhconv(text, "zh-hant")), "tw2s"),
        "localize": Pair(each(normalizer.localize), each(OpenCC("s2twp").convert), "tw2s"),
        "simplify": Pair(each(normalizer.simplify), each(OpenCC("tw2s").convert), "s2tw"),
    }


def workloads(data: Path, n_chars: int) -> dict[str, list[str]]:
    """Lines of each kind of text, and other lines of them all as short strings and as documents."""
    found = {}
    short: list[str] = []
    whole: list[str] = []
    for name, path in TEXTS.items():
        lines = list(dict.fromkeys(filter(None, read_lines(data / f"{path}.txt.xz"))))
        random.Random(0).shuffle(lines)
        found[name] = list(first_chars(lines[::3], n_chars))
        short += first_chars(lines[1::3], n_chars / len(TEXTS))
        whole += first_chars(lines[2::3], n_chars / len(TEXTS))
    found[SHORT] = [line[i : i + 10] for line in short for i in range(0, len(line) - 9, 10)]
    found[WHOLE] = list(map("\n".join, batches(whole, len, DOCUMENT_CHARS)))
    return found


def seconds(run: Callable[..., object], argument: object) -> float:
    start = time.process_time()
    run(argument)
    return time.process_time() - start


def size(lines: list[str]) -> int:
    return sum(map(len, lines))


def speed_up(pair: Pair, lines: list[str]) -> float:
    """The median over slices of the text. Each is read once, so that no cache has seen it."""
    lines = list(map(OpenCC(pair.script).convert, lines)) if pair.script else lines
    ratios = []
    for ours in filter(None, (lines[first::N_SLICES] for first in range(N_SLICES))):
        theirs = list(first_chars(ours, pair.share * size(ours)))
        peer = seconds(pair.peer, theirs) / size(theirs)
        ratios.append(peer * size(ours) / seconds(pair.ours, ours))
    return round(median(ratios), 2)


def speed_ups(kernel: str, texts: dict[str, list[str]], calls: list[str]) -> dict[str, dict]:
    """For each call and each text. A process keeps the kernel that it first loaded."""
    os.environ["MCWS_KERNEL"] = kernel if kernel in KERNELS else ""
    jieba.setLogLevel("ERROR")
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for (call, pair), (name, lines) in product(pairs().items(), texts.items()):
        if call in calls or not calls:
            for run in pair[:2]:
                run(["早上好，这个软件很好用。"])  # which loads its model
            found[call][name] = speed_up(pair, lines)
    return found


def loading_speed_up() -> float:
    """Of jieba's own dictionary, and then one cut."""
    jieba.setLogLevel("ERROR")

    def load(tokenizer: Tokenizer) -> None:
        tokenizer.load_userdict(str(Path(jieba.__file__).with_name("dict.txt")))
        tokenizer.lcut("词典")

    ours, peer = Tokenizer(), jieba.Tokenizer()
    for tokenizer in (ours, peer):
        tokenizer.initialize()
    return round(seconds(load, peer) / seconds(load, ours), 2)


def main(
    data: Path,
    out: Path,
    call: Annotated[list[str] | None, typer.Option(help="Measure only these.")] = None,
    n_chars: int = 150_000,
) -> None:
    """Measure on DATA with AVX2, and on news with the best kernel too. Write OUT/calls.json."""
    texts = workloads(data, n_chars)
    settings = [("avx2", texts), ("", {BEST: texts["news"]})]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        jobs = [pool.submit(speed_ups, *setting, call or []) for setting in settings]
        forced, best = (job.result() for job in jobs)
    results = {name: row | best[name] for name, row in forced.items()}
    print(markdown_table(["", *texts, BEST], ([name, *r.values()] for name, r in results.items())))
    results["load_userdict"] = {BEST: loading_speed_up()}
    print("load_userdict:", results["load_userdict"][BEST])
    write_json(out / "calls.json", results)


if __name__ == "__main__":
    typer.run(main)
