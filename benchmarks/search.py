"""Search terms beside jieba's: queries that hit, recall and straddling terms."""

import random
from pathlib import Path
from typing import TypeAlias

import jieba
import typer
from straddling import straddling

from spacy_mcws.evaluation.scores import markdown_table, word_spans
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import write_json
from spacy_mcws.jieba import Tokenizer

Gold = list[list[str]]
Tool: TypeAlias = Tokenizer | jieba.Tokenizer

N_SEARCHED_LINES = 50_000
QUERY_LENGTHS = range(3, 7)


def lines_with_queries(data: Path) -> dict[str, set[str]]:
    """Lines of a random sample, with the THUOCL terms that occur in them."""
    terms = {term for path in data.glob("lexicons/thuocl_*") for term in read_lines(path)}
    paths = sorted(data.glob("simplified/research/*"))
    lines = [line for path in paths for line in read_lines(path)]
    found = {
        line: terms & {line[at : at + n] for n in QUERY_LENGTHS for at in range(len(line) - n + 1)}
        for line in random.Random(0).sample(lines, N_SEARCHED_LINES)
    }
    return {line: queries for line, queries in found.items() if queries}


def hits(tool: Tool, queries: dict[str, set[str]]) -> dict[str, float]:
    index = {line: tool.lcut_for_search(line) for line in queries}
    found = [set(tool.lcut(q)) <= set(index[line]) for line in queries for q in queries[line]]
    n_terms, n_chars = sum(map(len, index.values())), sum(map(len, index))
    return {"hits": 100 * sum(found) / len(found), "terms": 100 * n_terms / n_chars}


def quality(tool: Tool, gold: Gold) -> dict[str, float]:
    n_words = n_found = n_terms = n_straddling = 0
    for words in gold:
        terms = {(start, end) for _, start, end in tool.tokenize("".join(words), "search")}
        wanted = {(start, end) for start, end in word_spans(words) if end - start > 1}
        n_words += len(wanted)
        n_found += len(wanted & terms)
        n_terms += len(terms)
        n_straddling += len(straddling(words, terms))
    return {"recall": 100 * n_found / n_words, "straddling": 100 * n_straddling / n_terms}


def main(data: Path, output: Path = Path("docs/results/search.json")) -> None:
    paths = sorted(data.glob("domains/*.txt"))
    gold = [words for path in paths for line in read_lines(path) if (words := line.split())]
    queries = lines_with_queries(data)
    jieba.setLogLevel("WARNING")
    tools = {"jieba": jieba.Tokenizer()}
    tools |= {model: Tokenizer(model=model) for model in ("zh_mcws_open", "zh_mcws_pku")}
    scores = {name: hits(tool, queries) | quality(tool, gold) for name, tool in tools.items()}
    results = {name: {k: round(v, 2) for k, v in row.items()} for name, row in scores.items()}
    rows = ([name, *row.values()] for name, row in results.items())
    print(markdown_table(["", *results["jieba"]], rows))
    write_json(output, results)


if __name__ == "__main__":
    typer.run(main)
