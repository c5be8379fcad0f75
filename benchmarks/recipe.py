"""What each part of the recipe is worth. Run the workflow `open` first."""

from pathlib import Path
from statistics import mean

import typer

from spacy_mcws.evaluation.scores import score
from spacy_mcws.files.formats import read_sentences
from spacy_mcws.files.storage import write_json
from spacy_mcws.pipeline.loading import load_pipeline

WORK = Path("work/open")
DEV_SETS = ("corpora/ctb", "open-corpora/gcdt", "corpora/wtb", "corpora/zx")
N_SENTENCES = 300  # of each set: BERT is slow


def dev_f1(data: Path, pipeline: Path) -> dict[str, float]:
    tokenizer, f1 = load_pipeline(pipeline)[1], {}
    for folder in DEV_SETS:
        gold = list(read_sentences(data / folder / "dev.txt"))[:N_SENTENCES]
        f1[Path(folder).name] = score(gold, tokenizer.cut_many(map("".join, gold), "ctb")).f1
    return {name: round(value, 3) for name, value in (f1 | {"mean": mean(f1.values())}).items()}


def main(data: Path, out: Path) -> None:
    """Score on dev sets of DATA, and write recipe.json to the folder OUT."""
    networks = ("teacher", "assistant", "student")
    write_json(out / "recipe.json", {n: dev_f1(data, WORK / n / "model-last") for n in networks})


if __name__ == "__main__":
    typer.run(main)
