"""The converter's commands: `python -m spacy_mcws.training converter --help`."""

from pathlib import Path
from typing import Annotated

import typer

from ...conversion.model_file import MODEL_FILE
from ...conversion.normalizer import TextNormalizer
from ...errors import McwsError, check_choice, require
from ...files.storage import read_files, write_files, write_json

app = typer.Typer(help="Build and score the converter.", no_args_is_help=True)

Data = Annotated[
    Path,
    typer.Argument(exists=True, file_okay=False, help="A folder with corpora/, text/ and so on."),
]
Seed = Annotated[int, typer.Option(min=0)]
GpuId = Annotated[int, typer.Option(help="The GPU that trains the network, or -1 for the CPU.")]
Commercial = Annotated[
    bool,
    typer.Option("--commercial/--research", help="Use only sources that allow commercial use."),
]

_CONFIG = Path("configs/converter.cfg")


@app.command()
def build(
    data: Data,
    out: Path,
    commercial: Commercial = False,
    config: Path = _CONFIG,
    seed: Seed = 0,
    gpu_id: GpuId = -1,
) -> None:
    """Build the converter and its regional tables in OUT. Run it again to resume."""
    require("Building the converter", "torch", "train")
    from ..converter.build import build_converter
    from ..converter.settings import Settings
    from ..data.manifest import Manifest
    from .build import MANIFEST, write_sources

    settings = Settings.read(config, seed, gpu_id)
    manifest, checkpoint = Manifest.read(MANIFEST), out / "checkpoint.safetensors"
    files, sources = build_converter(data, manifest, settings, commercial, checkpoint)
    write_files(out, files)
    write_sources(out, sources)
    typer.echo(f"Wrote {out}, from {', '.join(sources)}.")


@app.command()
def build_paper(data: Data, out: Path) -> None:
    """Build the paper's mapping table and its two 5-gram models in the folder OUT."""
    from ..converter.paper.build import build_ngram_models
    from ..converter.spellings import load_dictionaries

    build_ngram_models(data, load_dictionaries(), out)
    typer.echo(f"Wrote {out}.")


@app.command()
def train_lstm(
    data: Data,
    model: Annotated[Path, typer.Argument(help="The folder that build-paper wrote.")],
    steps: Annotated[int, typer.Option(min=1, help="Batches of 512 tokens.")] = 1400,
    seed: Seed = 0,
    gpu_id: GpuId = -1,
) -> None:
    """Train the paper's LSTM language model, and add it to the folder MODEL."""
    require("Training the LSTM language model", "torch", "train")
    from ..converter.paper.build import build_lstm

    build_lstm(data, model, n_steps=steps, seed=seed, gpu_id=gpu_id)
    typer.echo(f"Wrote the LSTM to {model}.")


@app.command()
def evaluate(
    model: Path,
    data: Data,
    out: Path,
    method: Annotated[str, typer.Option(help="context, or the paper's ngram or lstm.")] = "context",
    split: Annotated[str, typer.Option(help="dev or test.")] = "test",
) -> None:
    """Score the converter in the folder MODEL, and write the scores to OUT as JSON."""
    from ...evaluation.conversion import Metric, read_sets

    check_choice("split", split, ("dev", "test"))
    check_choice("method", method, ("context", "ngram", "lstm"))
    sets = read_sets(data, split)
    if not sets:
        typer.echo(f"{data} has no conversion/*.{split}.tsv: there is nothing to score.")
        write_json(out, {})
        return
    normalizer = _load(model, method)
    scores = Metric.read(data).score(
        lambda lines, region: [normalizer.convert(line, region) for line in lines], sets
    )
    write_json(out, scores)
    for name, score in scores.items():
        figures = ("overall", "ambiguous", "ambiguous_unfolded", "traditional_unchanged")
        typer.echo(f"{name:10}" + "".join(f"  {figure} {score[figure]}" for figure in figures))


def _load(model: Path, method: str) -> TextNormalizer:
    if method != "context":
        return TextNormalizer(method=method, path=model)
    if not (model / MODEL_FILE).is_file():
        raise McwsError(f"{model} has no {MODEL_FILE}. Run the command `build` first.")
    normalizer = TextNormalizer()
    normalizer.use_converter(read_files(model))
    return normalizer
