"""The command `mcws adapt`."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import option

from ..errors import McwsError, check_choice, require
from ..evaluation.scores import markdown_table, score_table
from ..files import formats
from ..files.atomic import replacing_folder
from ..model.cutter import Cutter
from ..model.sources import tokenizer_folder
from . import options
from .gold import gold_format, read_records
from .streams import write

if TYPE_CHECKING:
    from spacy.language import Language

_TERMS_FILES = ("README.md", "LICENSE", "LICENSES_SOURCES")
Gold = Sequence[formats.Annotated]


@click.command(epilog=options.FILES)
@options.files
@option("--output", "-o", type=options.PATH, required=True, help="A new folder for the pipeline.")
@option("--name", help="Learn the gold's cuts, as a new criterion of this name.")
@option(
    "--dev", type=options.PATH, help="Gold to score on. Default: a fifth of the input is held out."
)
@option("--base", help="The criterion that --name starts from. Default: the closest.")
@option("--steps", type=click.IntRange(1), help="Default: by the amount of text.")
@option("--seed", type=click.IntRange(0, 2**32 - 1), default=0)
@gold_format
@options.model
@options.encoding
def adapt(
    files: list[Path],
    output: Path,
    name: str | None,
    dev: Path | None,
    base: str | None,
    steps: int | None,
    seed: int,
    format: str,
    model: str | None,
    encoding: str,
) -> None:
    """Teach the tagger your entities and tags or, with --name, the segmenter your criterion."""
    require("mcws adapt", "torch", "train")
    from ..pipeline.loading import load_pipeline
    from ..training.data.corpora import check_criterion_name
    from ..training.kit.device import choose_device
    from ..training.segmenter.adapt import split

    if name is not None:
        check_criterion_name(name)
    elif base is not None:
        raise McwsError("--base is where a new criterion starts from. Give that a --name.")
    _check_folder(output)
    gold, account = read_records(files, format, encoding)
    click.echo(account, err=True)
    held_out: Gold = []
    if dev is not None:
        held_out, account = read_records([dev], format, encoding)
        click.echo(account, err=True)
    nlp, tokenizer = load_pipeline(model)
    cutter = tokenizer.cutter
    if name in cutter.criteria:
        raise McwsError(f"The pipeline already has a criterion {name!r}. Choose another name.")
    if base is not None:
        check_choice("criterion", base, cutter.criteria)
    train, held_out = split(gold, held_out, seed)
    choose_device(-1)
    # Training is inside, so that a folder that cannot be written is found before it.
    with replacing_folder(output.resolve()) as scratch:
        if name is None:
            report = _teach_tagger(nlp, cutter, train, held_out, steps, seed)
        else:
            report = _teach_criterion(cutter, name, base, train, held_out, steps, seed)
        _save(nlp, name, tokenizer_folder(model).parent, scratch)
    write([f"Held-out sentences: {len(held_out)}.\n\n", report, "\n"], None)


def _teach_criterion(
    cutter: Cutter, name: str, base: str | None, gold: Gold, dev: Gold, steps: int | None, seed: int
) -> str:
    from ..training.segmenter.adapt import adapt, closest_criterion

    if any(record.words is None for record in (*gold, *dev)):
        raise McwsError('A criterion needs words, and the gold has a line with none in "tokens".')
    train, held_out = ([record.words or [] for record in part] for part in (gold, dev))
    base = base or closest_criterion(cutter, train + held_out)
    click.echo(f"Starting from {base}, with {len(train)} sentences to train on.", err=True)
    before, after = adapt(cutter, name, train, held_out, base=base, n_steps=steps, seed=seed)
    report = score_table({base: before, name: after})
    if after.f1 <= before.f1:
        report += f"\n\nTraining gained nothing on them, so {name} is a copy of {base}."
    return report


def _teach_tagger(
    nlp: "Language", cutter: Cutter, gold: Gold, dev: Gold, steps: int | None, seed: int
) -> str:
    from ..analysis import TAGS, Analyzer
    from ..evaluation.annotations import analyze, score_annotations
    from ..pipeline.tagger_component import TaggerComponent
    from ..training.tagger.learner import Learner

    if not any(record.entities or record.tags or record.upos for record in gold):
        raise McwsError("The gold has no entities and no tags. To learn its cuts, give a --name.")
    found = [pipe for _, pipe in nlp.components if isinstance(pipe, TaggerComponent)]
    component = found[0] if found else nlp.add_pipe("mcws_tagger")
    assert isinstance(component, TaggerComponent)
    old = component.tagger
    click.echo(f"Teaching the tagger, with {len(gold)} sentences to train on.", err=True)
    new = component.tagger = Learner(old, seed).fit([*_lessons(gold, cutter)], steps)
    before, after = (
        score_annotations(dev, partial(analyze, Analyzer([TAGS], cutter, tagger)), new)
        for tagger in (old, new)
    )
    rows = (
        [job, before[job].f1, *scores[:3]] for job, scores in after.items() if job != "sentences"
    )
    report = markdown_table(["gold", "F1 before", "P", "R", "F1"], rows)
    added = [*new.kinds[len(old.kinds) :], *new.tags[len(old.tags) :]]
    return report + f"\n\nNew labels: {', '.join(added)}." * bool(added)


def _lessons(gold: Gold, cutter: Cutter) -> Iterator[formats.Annotated]:
    """Tags are learned on the gold's words, and entities on those that the tagger will be given."""
    for text, words, tags, upos, entities, *_ in gold:
        if words and (tags or upos):
            yield formats.Annotated("".join(words), words, tags, upos)
        if text and entities is not None:
            yield formats.Annotated(text, cutter.cut(text), entities=entities)


def _check_folder(output: Path) -> None:
    if output == Path("-"):
        raise McwsError("A pipeline is a folder, and cannot go to stdout. Choose another --output.")
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise McwsError(f"{output} exists and is not an empty folder. Choose another --output.")


def _save(nlp: "Language", criterion: str | None, source: Path, folder: Path) -> None:
    """The new weights derive from the source's, so its licence and credits go with them."""
    meta, part = nlp.meta, criterion or "tagger"
    taught = f"the criterion {criterion}" if criterion else "its user's entities and tags"
    meta["description"] = f"{meta['lang']}_{meta['name']}, adapted to {taught}"
    meta["name"] += f"_{criterion or 'adapted'}"  # or a package of it would replace the source
    # The user's gold is a source too, and a commercial build must not take it on trust.
    meta["sources"] = [*meta.get("sources", ()), {"name": f"adapted:{part}", "license": "unknown"}]
    meta.pop("performance", None)
    nlp.to_disk(folder)
    for name in _TERMS_FILES:
        if (source / name).is_file():
            shutil.copyfile(source / name, folder / name)
