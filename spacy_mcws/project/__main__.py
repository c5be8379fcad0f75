"""The steps that project.yml runs. Each imports only what it needs."""

import shutil
from pathlib import Path

import typer

from ..cli.running import new_app, run
from ..errors import McwsError, require
from ..storage import replacing_folder, write_bytes, write_json

app = new_app()


@app.command()
def fetch(manifest: Path, data: Path) -> None:
    """Download and verify the corpora if DATA is the manifest's folder. Any other is the user's."""
    from .fetch import fetch

    if data.resolve() == manifest.parent.resolve():
        fetch(manifest, data)
    elif not (data / "corpora").is_dir():
        raise McwsError(f"{data} has no folder corpora/. See docs/training.md for the layout.")


@app.command()
def corpus(data: Path, out: Path, exclude: str = "") -> None:
    """Convert DATA/corpora to DocBins, less the criteria in the comma-separated list EXCLUDE."""
    from tqdm import tqdm

    from ..training.corpora import read_text_corpora, write_corpus

    corpora = read_text_corpora(data / "corpora", exclude.replace(",", " ").split())
    with replacing_folder(out) as scratch:
        for each in tqdm(corpora, desc="DocBin", unit="corpus"):
            write_corpus(each, scratch)


@app.command()
def pretrain(corpus: Path, data: Path, out: Path, bert: str, seed: int = 0) -> None:
    """Pretrain the character and bigram embeddings."""
    require("Pretraining", "gensim", "train")
    from ..training.corpora import read_corpora
    from ..training.pretrain import Settings, pretrain

    pretrain(read_corpora(corpus), data / "text", Settings(bert=bert, seed=seed)).to_disk(out)


@app.command()
def assemble(trained: Path, converter: Path, out: Path) -> None:
    """Join the trained tokenizer and the converter in one pipeline."""
    from .packaging import assemble

    assemble(trained, converter, out)


@app.command()
def evaluate(pipeline: str, corpus: Path, out: Path, gpu_id: int = -1) -> None:
    """Score each criterion on its own test set, as JSON in OUT and as a table beside it."""
    import spacy

    from ..evaluation.scores import score, score_table
    from ..pipeline.loading import load_pipeline
    from ..training.corpora import read_corpora

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    _, tokenizer = load_pipeline(pipeline)
    scores = {
        c.name: score(c.test, tokenizer._cut_all(map("".join, c.test), c.name), c.known_words())
        for c in read_corpora(corpus)
        if c.test
    }
    write_json(out, {name: row.to_json() for name, row in scores.items()})
    write_bytes(out.with_suffix(".md"), f"{score_table(scores)}\n".encode())
    typer.echo(score_table(scores))


@app.command()
def package(pipeline: Path, scores: Path, card: Path, out: Path, version: str) -> None:
    """Build a package and a wheel for each criterion."""
    from .packaging import build_packages

    build_packages(pipeline, scores, card, out, version)


@app.command()
def publish(package: Path, out: Path) -> None:
    """Put a package's source in the place of OUT."""
    with replacing_folder(out) as scratch:
        shutil.copytree(package, scratch)


if __name__ == "__main__":
    run(app)
