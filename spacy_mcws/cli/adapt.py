"""The command `mcws adapt`."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from ..errors import McwsError, check_choice, require
from ..evaluation.scores import score_table
from ..files.atomic import replacing_folder
from ..files.formats import Sentence
from . import options
from .gold import read_gold
from .streams import write

if TYPE_CHECKING:
    from spacy.language import Language

_TERMS_FILES = ("README.md", "LICENSE", "LICENSES_SOURCES")


def adapt(
    name: Annotated[str, Option(help="Of the new criterion.")],
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the pipeline.")],
    files: options.Files = None,
    dev: Annotated[
        Path | None, Option(help="Gold to score on. Default: a fifth of the input is held out.")
    ] = None,
    base: Annotated[
        str | None, Option(help="The criterion to start from. Default: the closest.")
    ] = None,
    steps: Annotated[int | None, Option(min=1, help="Default: by the amount of text.")] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1)] = 0,
    format: options.Format = "auto",
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Learn a new criterion from segmented text. The other criteria stay as they are."""
    require("mcws adapt", "torch", "train")
    from ..model.sources import tokenizer_folder
    from ..pipeline.loading import load_pipeline
    from ..training.data.corpora import check_criterion_name
    from ..training.segmenter.adapt import adapt, closest_criterion, split

    check_criterion_name(name)
    _check_folder(output)
    sentences, account = read_gold(files, format, encoding)
    typer.echo(account, err=True)
    held_out: list[Sentence] = []
    if dev is not None:
        held_out, account = read_gold([dev], format, encoding)
        typer.echo(account, err=True)
    nlp, tokenizer = load_pipeline(model)
    cutter = tokenizer.cutter
    if name in cutter.criteria:
        raise McwsError(f"The pipeline already has a criterion {name!r}. Choose another name.")
    if base is not None:
        check_choice("criterion", base, cutter.criteria)
    train, held_out = split(sentences, held_out, seed)
    base = base or closest_criterion(cutter, sentences)
    typer.echo(f"Starting from {base}, with {len(train)} sentences to train on.", err=True)
    # Training is inside, so that a folder that cannot be written is found before it.
    with replacing_folder(output.resolve()) as scratch:
        before, after = adapt(cutter, name, train, held_out, base=base, n_steps=steps, seed=seed)
        _save(nlp, name, tokenizer_folder(model).parent, scratch)
    report = [f"Held-out sentences: {len(held_out)}.", score_table({base: before, name: after})]
    if after.f1 <= before.f1:
        report.append(f"Training gained nothing on them, so {name} is a copy of {base}.")
    write(["\n\n".join(report), "\n"], None)


def _check_folder(output: Path) -> None:
    if output == Path("-"):
        raise McwsError("A pipeline is a folder, and cannot go to stdout. Choose another --output.")
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise McwsError(f"{output} exists and is not an empty folder. Choose another --output.")


def _save(nlp: "Language", criterion: str, source: Path, folder: Path) -> None:
    """The new weights derive from the source's, so its licence and credits go with them."""
    meta = nlp.meta
    meta["description"] = f"{meta['lang']}_{meta['name']}, adapted to the criterion {criterion}"
    meta["name"] += f"_{criterion}"  # or a package of it would replace the source
    # The user's gold is a source too, and a commercial build must not take it on trust.
    gold = {"name": f"adapted:{criterion}", "license": "unknown"}
    meta["sources"] = [*meta.get("sources", ()), gold]
    meta.pop("performance", None)
    nlp.to_disk(folder)
    for name in _TERMS_FILES:
        if (source / name).is_file():
            shutil.copyfile(source / name, folder / name)
