"""Word F1 of our pipelines and of their peers, on every test set and domain."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import mean

import jieba
import spacy
import typer
from straddling import straddling

from spacy_mcws.evaluation.scores import score, word_spans
from spacy_mcws.files.formats import Sentence, read_sentences
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import write_json
from spacy_mcws.pipeline.loading import load_pipeline

CRITERIA = ("pku", "msr", "as", "cityu", "ctb", "sxu", "cnc", "ud")
# Sets of other domains that are cut much as ctb is.
LIKE_CTB = ("aishell2", "gcdt_wikihow", "semeval_textbook", "gcdt", "wtb", "zx")
REVIEWS_AND_NEWS = ("cn_shopping_reviews", "cn_hotel_takeaway_reviews", "cn_crud_news2023")

Cut = Callable[[list[str], str], Iterable[Sentence]]


def ours(name: str) -> Cut:
    """Cuts a set by its own criterion where the pipeline has that, and else by ctb."""
    tokenizer = load_pipeline(name)[1]
    return lambda texts, by: tokenizer.cut_many(texts, by if by in tokenizer.criteria else "ctb")


def straddling_share(cut: Cut, sets: Iterable[list[Sentence]], criterion: str) -> float:
    """In 100 words, those that cross a gold boundary with a part of a word."""
    gold = [words for each in sets for words in each]
    cuts = list(cut(list(map("".join, gold)), criterion))
    wrong = sum(len(straddling(g, word_spans(c))) for g, c in zip(gold, cuts, strict=True))
    return 100 * wrong / sum(map(len, cuts))


def agreement_with_jieba(data: Path, cut: Cut, criterion: str) -> float:
    paths = (data / f"simplified/research/{name}.txt.xz" for name in REVIEWS_AND_NEWS)
    texts = [line for path in paths for line in islice(read_lines(path), 0, 5000, 10)]
    theirs, ours = (
        [[word for word in words if not word.isspace()] for words in each]
        for each in (map(jieba.lcut, texts), cut(texts, criterion))
    )
    return score(theirs, ours).f1


def main(data: Path, out: Path) -> None:
    """Measure on DATA, and write accuracy.json to the folder OUT."""
    jieba.setLogLevel("ERROR")
    pkuseg = spacy.load("zh_core_web_sm").tokenizer
    tools: dict[str, Cut] = {
        "zh_mcws_open": ours("zh_mcws_open"),
        "zh_mcws_pku": ours("zh_mcws_pku"),
        "zh_core_web_sm": lambda texts, _: ([t.text for t in pkuseg(text)] for text in texts),
        "jieba": lambda texts, _: map(jieba.lcut, texts),
    }
    paths = {name: data / "corpora" / name / "test.txt" for name in (*CRITERIA, "wtb", "zx")}
    paths["gcdt"] = data / "open-corpora/gcdt/test.txt"
    paths |= {path.stem: path for path in sorted(data.glob("domains/*.txt"))}
    sets = {name: list(read_sentences(path)) for name, path in paths.items()}
    results = {}
    for tool, cut in tools.items():
        f1 = {n: score(gold, cut(list(map("".join, gold)), n)).f1 for n, gold in sets.items()}
        f1["criteria_mean"] = mean(f1[name] for name in CRITERIA)
        f1["other_mean"] = mean(f1[name] for name in LIKE_CTB)
        f1["domains_mean"] = mean(f1[name] for name in sets if name not in CRITERIA)
        domains = [sets[name] for name in sets if name not in (*CRITERIA, "zx", "gcdt")]
        f1["straddling"] = straddling_share(cut, domains, "ctb")
        if tool == "zh_mcws_open":
            f1["jieba_straddling"] = straddling_share(cut, domains, "jieba")
            f1 |= {
                f"{by}_agreement": agreement_with_jieba(data, cut, by) for by in ("ctb", "jieba")
            }
        results[tool] = {name: round(value, 3) for name, value in f1.items()}
        print(tool, *(f"{name} {value:.2f}" for name, value in f1.items()), sep="  ")
    write_json(out / "accuracy.json", results)


if __name__ == "__main__":
    typer.run(main)
