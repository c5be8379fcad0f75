"""Keywords beside jieba's: F1 against the authors' own."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import jieba.analyse
import typer

from spacy_mcws.evaluation.scores import markdown_table
from spacy_mcws.files.storage import write_json
from spacy_mcws.jieba import Tokenizer, analyse
from spacy_mcws.jieba.posseg import POSTokenizer


def f1(gold: Sequence[set[str]], found: Sequence[list[str]]) -> float:
    n_right = sum(len(right & set(top)) for right, top in zip(gold, found, strict=True))
    return round(200 * n_right / (sum(map(len, gold)) + sum(map(len, found))), 2)


def main(
    data: Path,
    model: str = "zh_mcws_open",
    output: Path = Path("docs/results/keywords.json"),
) -> None:
    lines = (data / "keywords/csl/dev.jsonl").read_bytes().splitlines()
    papers = list(map(json.loads, lines))
    texts = [f"{paper['title']}。{paper['text']}" for paper in papers]
    gold = [{k for k in p["keywords"] if k in text} for p, text in zip(papers, texts, strict=True)]
    jieba.setLogLevel("WARNING")
    tfidf, textrank = analyse.TFIDF(), analyse.TextRank()
    tfidf.tokenizer = Tokenizer(model=model)
    textrank.tokenizer = POSTokenizer(tfidf.tokenizer)
    tools = {
        "jieba_tfidf": partial(jieba.analyse.extract_tags, topK=5),
        "jieba_textrank": partial(jieba.analyse.textrank, topK=5),
        "tfidf": partial(tfidf.extract_tags, topK=5),
        "textrank": partial(textrank.textrank, topK=5),
    }
    results = {}
    for name, tool in tools.items():
        found = list(map(tool, texts))
        results[name] = {
            "all": f1(gold, found),
            "unseen": f1(gold[1::2], found[1::2]),  # the settings were chosen on the other half
        }
    rows = ([name, *row.values()] for name, row in results.items())
    print(markdown_table(["", "F1", "F1, unseen half"], rows))
    write_json(output, results)


if __name__ == "__main__":
    typer.run(main)
