"""What a user's words cost and gain, under each `force`."""

from pathlib import Path

import jieba
import typer
from straddling import straddling

from spacy_mcws.evaluation.scores import markdown_table, score, word_spans
from spacy_mcws.files.dictionaries import read_dictionary
from spacy_mcws.files.storage import write_json
from spacy_mcws.model.cutter import Cutter
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.text.user_words import Force

Gold = list[list[str]]

FORCES: dict[str, Force] = {"auto": "auto", "forced": True, "hints": False}


def read(path: Path) -> Gold:
    return [words for line in path.read_text("utf-8").splitlines() if (words := line.split())]


def cut(plain: Cutter, gold: Gold, words: list[str], force: Force = "auto") -> Gold:
    cutter = plain.copy()
    cutter.words.add(words, force)
    return list(cutter.cut_many(map("".join, gold)))


def under_each_force(plain: Cutter, gold: Gold, words: list[str]) -> dict[str, Gold]:
    return {name: cut(plain, gold, words, force) for name, force in FORCES.items()}


def straddling_per_thousand(gold: Gold, predicted: Gold) -> float:
    pairs = zip(gold, predicted, strict=True)
    n_straddling = sum(len(straddling(right, word_spans(words))) for right, words in pairs)
    return round(1000 * n_straddling / sum(map(len, gold)), 3)


def main(
    data: Path,
    model: str = "zh_mcws_pku",
    output: Path = Path("docs/results/user_words.json"),
) -> None:
    plain = load_cutter(model, "pku")
    gold = read(data / "corpora" / "pku" / "test.txt")
    words = read_dictionary(Path(jieba.__file__).with_name("dict.txt")).words
    cuts = {"none": cut(plain, gold, [])} | under_each_force(plain, gold, words)
    harm = {name: straddling_per_thousand(gold, predicted) for name, predicted in cuts.items()}
    print(markdown_table(["jieba's dictionary", "straddling, of 1,000"], harm.items()), end="\n\n")

    plain.criterion = "ctb"
    gain = {}
    for path in sorted((data / "domains").glob("*.txt")):
        gold = read(path)
        cuts = {"none": cut(plain, gold, [])}
        found = {word for words in cuts["none"] for word in words}
        missing = sorted({word for words in gold for word in words if len(word) > 1} - found)
        cuts |= under_each_force(plain, gold, missing)
        gain[path.stem] = {name: round(score(gold, words).f1, 3) for name, words in cuts.items()}
    rows = ([name, *row.values()] for name, row in gain.items())
    print(markdown_table(["F1, missing terms added", "none", *FORCES], rows))
    write_json(output, {"straddling": harm, "f1": gain})


if __name__ == "__main__":
    typer.run(main)
