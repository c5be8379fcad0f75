"""The steps that project.yml runs. Each imports only what it needs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import McwsError, require
from ..files.storage import write_bytes
from ..running import run
from .commands import conversion
from .commands.build import Build
from .commands.steps import run_steps

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.add_typer(conversion.app, name="converter")


@app.command()
def configure(
    config: Path,
    work: Path,
    data: Path = Path("assets"),
    bert: str = "",
    seed: int = 0,
    gpu_id: int = -1,
    steps: int = 0,
) -> None:
    """Write each step's share of CONFIG to WORK/configs, and fetch its sources."""
    from .commands.stages import write_stages

    write_stages(config, work, data=data, bert=bert, seed=seed, gpu_id=gpu_id, steps=steps)
    fetch(config, data)


@app.command()
def fetch(config: Path, data: Path) -> None:
    """Download what CONFIG uses, if DATA is the manifest's folder. Any other is the user's."""
    from .data.download import fetch

    build = Build.read(config)
    if data.resolve() == build.manifest.path.parent.resolve():
        fetch(build.manifest, data, build.wanted())
    elif not any(data.glob("*corpora")):
        raise McwsError(f"{data} has no corpora/ or open-corpora/. See docs/training.md.")


@app.command()
def corpus(work: Path, exclude: str = "") -> None:
    """Convert the corpora to DocBins, less those in the comma-separated list EXCLUDE."""
    from .commands.build import prepare_corpus

    prepare_corpus(Build.read(work / "configs/whole.cfg"), _names(exclude))


@app.command(name="run")
def run_some(work: Path, steps: list[str]) -> None:
    """Run these steps, by their configs in WORK. Run it again to resume."""
    require("Training", "torch", "train")
    run_steps(work, steps)


@app.command()
def release(
    work: Path, trained: Path, converter: Path, out: Path, version: str, name: str = ""
) -> None:
    """Join the parts in WORK/pipeline, and score it on each corpus's test set in WORK/scores.
    Then build a package and a wheel in OUT for each criterion, or the one called NAME."""
    from .commands.packaging import assemble, build_packages, evaluate

    assemble(Build.read(work / "configs/whole.cfg"), trained, converter, work / "pipeline")
    table = evaluate(work / "pipeline", work / "corpus", work / "scores/segmentation.json")
    typer.echo(table)
    build_packages(work / "pipeline", table, out, version, name)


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
    from .experiments.experiment import Budget
    from .experiments.runner import run_experiments
    from .kit.device import choose_device

    results = run_experiments(
        data,
        embeddings,
        converter,
        out.parent,
        targets=_names(targets),
        budget=Budget(steps=steps, width=width),
        n_seeds=seeds,
        device=choose_device(gpu_id),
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
