"""The steps that project.yml runs. Each imports only what it needs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import McwsError, require
from ..files.storage import write_bytes, write_json
from ..running import new_app, run
from .commands import conversion, tagger

app = new_app()
app.add_typer(conversion.app, name="converter")
app.add_typer(tagger.app, name="tagger")


@app.command()
def configure(config: Path, work: Path, bert: str = "", seed: int = 0, steps: int = 0) -> None:
    """Write each step's share of CONFIG to WORK/configs."""
    from .commands.stages import write_stages

    write_stages(config, work, bert=bert, seed=seed, steps=steps)


@app.command()
def fetch(config: Path, data: Path) -> None:
    """Download what CONFIG uses, if DATA is the manifest's folder. Any other is the user's."""
    from .commands.build import Build
    from .data.download import fetch

    build = Build.read(config)
    if data.resolve() == build.manifest.path.parent.resolve():
        fetch(build.manifest, data, build.wanted())
    elif not any(data.glob("*corpora")):
        raise McwsError(f"{data} has no corpora/ or open-corpora/. See docs/training.md.")


@app.command()
def corpus(config: Path, data: Path, exclude: str = "") -> None:
    """Convert CONFIG's corpora to DocBins, less those in the comma-separated list EXCLUDE."""
    from .commands.build import Build, prepare_corpus

    prepare_corpus(Build.read(config), data, _names(exclude))


@app.command()
def pretrain(config: Path, data: Path) -> None:
    """Pretrain the character and bigram embeddings."""
    require("Pretraining", "gensim", "train")
    from .commands.build import Build
    from .commands.steps import pretrain

    pretrain(Build.read(config), data)


@app.command()
def train(config: Path, out: Path, gpu_id: int = -1) -> None:
    """Check the sources' terms, and run `spacy train`. Run it again to resume."""
    require("Training", "torch", "train")
    from .commands.steps import train

    train(config, out, gpu_id)


@app.command()
def label(config: Path, data: Path, out: Path, gpu_id: int = -1) -> None:
    """Label text under every criterion, by CONFIG's teacher. Run it again to resume."""
    require("Labelling", "torch", "train")
    from .commands.build import Build
    from .commands.steps import label

    label(Build.read(config), data, out, gpu_id)


@app.command()
def idf(config: Path, data: Path, out: Path) -> None:
    """Count the IDF for keywords in CONFIG's text, as its assistant cuts it."""
    from .commands.build import Build
    from .commands.idf import write_idf

    write_idf(Build.read(config), data, out)


@app.command()
def assemble(config: Path, trained: Path, converter: Path, out: Path) -> None:
    """Join the trained tokenizer and the converter in one pipeline."""
    from .commands.build import Build
    from .commands.packaging import assemble

    assemble(Build.read(config), trained, converter, out)


@app.command()
def evaluate(pipeline: str, corpus: Path, out: Path, gpu_id: int = -1) -> None:
    """Score each corpus's test set, as JSON in OUT and as a table beside it."""
    import spacy

    from ..evaluation.scores import score, score_table
    from ..pipeline.loading import load_pipeline
    from .data.corpora import read_corpora

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    _, tokenizer = load_pipeline(pipeline)
    scores = {
        c.name: score(
            c.test, tokenizer.cut_many(map("".join, c.test), c.criterion), c.known_words()
        )
        for c in read_corpora(corpus)
        if c.test
    }
    write_json(out, {name: row._asdict() for name, row in scores.items()})
    write_bytes(out.with_suffix(".md"), f"{score_table(scores)}\n".encode())
    typer.echo(score_table(scores))


@app.command()
def package(pipeline: Path, scores: Path, out: Path, version: str, name: str = "") -> None:
    """Build a package and a wheel for each criterion, or the one called NAME."""
    from .commands.packaging import build_packages

    build_packages(pipeline, scores, out, version, name)


@app.command()
def experiments(
    data: Path,
    embeddings: Path,
    converter: Path,
    out: Path,
    targets: str = "",
    steps: Annotated[int, typer.Option(min=16)] = 4500,
    width: Annotated[int, typer.Option(min=1)] = 64,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    gpu_id: int = -1,
) -> None:
    """Run the paper's experiments, and write their results to OUT. Run it again to resume."""
    require("Running the experiments", "torch", "train")
    import spacy

    from .experiments.experiment import Budget
    from .experiments.runner import run_experiments

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    results = run_experiments(
        data,
        embeddings,
        converter,
        out.parent,
        targets=_names(targets),
        budget=Budget(steps=steps, width=width),
        n_seeds=seeds,
    )
    write_bytes(out, json.dumps(results, ensure_ascii=False, separators=(",", ":")).encode())


@app.command()
def report(results: Path, out: Path) -> None:
    """Write the page and the figures of the experiments' RESULTS to the folder OUT."""
    require("Writing the report", "matplotlib", "train")
    from .experiments.report import write_report

    write_report(json.loads(results.read_bytes()), out)


@app.command()
def publish(out: Path, folders: list[Path]) -> None:
    """Put the packages that FOLDERS hold in the place of those in OUT."""
    from .commands.packaging import publish

    typer.echo(f"Replaced {', '.join(publish(folders, out))}.")


def _names(comma_separated: str) -> list[str]:
    return comma_separated.replace(",", " ").split()


if __name__ == "__main__":
    run(app)
