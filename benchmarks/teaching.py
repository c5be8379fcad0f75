"""What `mcws adapt` learns of a new label from 300 sentences, and what the other labels lose."""

import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from spacy_mcws.analysis import TAGS, Analyzer
from spacy_mcws.evaluation.annotations import analyze, score_annotations
from spacy_mcws.files.formats import read_annotated
from spacy_mcws.files.storage import write_json
from spacy_mcws.native.load_cutter import load_cutter

EXAMPLES = Path("assets/written/examples")
OURS = "zh_mcws_open"


def f1s(pipeline: str, sets: dict[str, tuple[Path, str]]) -> dict[str, float]:
    analyzer = Analyzer.load([TAGS], load_cutter(pipeline), pipeline)
    score = partial(score_annotations, analyze=partial(analyze, analyzer), tagger=analyzer.tagger)
    return {n: round(score(list(read_annotated(p)))[job].f1, 2) for n, (p, job) in sets.items()}


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main(data: Path, out: Path) -> None:
    """Measure on DATA, and write teaching.json to the folder OUT."""
    kept = {
        "today": (data / "entities/today/test.jsonl", "entities"),
        "tags": (data / "tags/semeval_textbook/test.txt", "tags"),
    }
    results = {"before": f1s(OURS, kept)}
    for name in ("drugs", "dishes"):
        with TemporaryDirectory() as new:
            start, gold = cpu_seconds(), str(EXAMPLES / f"{name}.jsonl")
            command = [sys.executable, "-m", "spacy_mcws", "adapt", gold, "-m", OURS, "-o", new]
            subprocess.run(command, check=True)
            seconds, unseen = cpu_seconds() - start, (EXAMPLES / f"{name}.test.jsonl", "entities")
            results[name] = f1s(new, kept | {"unseen": unseen}) | {"seconds": round(seconds)}
    print(results)
    write_json(out / "teaching.json", results)


if __name__ == "__main__":
    typer.run(main)
