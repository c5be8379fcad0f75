"""posseg beside jieba's: flags against Peking University's tags."""

from collections.abc import Callable
from pathlib import Path

import jieba.posseg
import typer

from spacy_mcws.evaluation.scores import markdown_table, word_spans
from spacy_mcws.files.storage import write_json
from spacy_mcws.jieba import Tokenizer
from spacy_mcws.jieba.posseg import POSTokenizer

USED_AS = {"vn": "n", "an": "n", "vd": "d", "ad": "d"}


def word_class(tag: str) -> str:
    return USED_AS.get(tag, tag[0].lower())


def accuracy(cut: Callable[[str], list], gold: list[list[list[str]]]) -> float:
    """Over the words that are cut as the gold, punctuation aside."""
    right = []
    for line in gold:
        words, tags = zip(*line, strict=True)
        pairs = cut("".join(words))
        found = dict(zip(word_spans([pair.word for pair in pairs]), pairs, strict=True))
        for span, tag in zip(word_spans(words), tags, strict=True):
            if span in found and tag != "w":
                right.append(word_class(found[span].flag) == word_class(tag))
    return 100 * sum(right) / len(right)


def main(data: Path, output: Path = Path("docs/results/posseg.json")) -> None:
    text = (data / "tags/pku/dev.txt").read_text("utf-8")
    gold = [[token.rsplit("/", 1) for token in line.split()] for line in text.splitlines()]
    jieba.setLogLevel("WARNING")
    tools = {"jieba": jieba.posseg.lcut} | {
        model: POSTokenizer(Tokenizer(model=model)).lcut
        for model in ("zh_mcws_open", "zh_mcws_pku")
    }
    results = {tool: round(accuracy(cut, gold), 2) for tool, cut in tools.items()}
    print(markdown_table(["", "flags, %"], results.items()))
    write_json(output, results)


if __name__ == "__main__":
    typer.run(main)
