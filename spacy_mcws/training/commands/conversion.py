"""The project's commands for the converter: `python -m spacy_mcws.conversion --help`."""

from pathlib import Path
from typing import Annotated

import typer

from ...conversion.layout import LOCALES, MODEL_FILE, REGIONS
from ...conversion.normalizer import TextNormalizer
from ...conversion.regional import TABLES_FILE
from ...errors import McwsError, check_choice, require
from ...evaluation.conversion import Metric, read_sets
from ...files.storage import read_files, write_files, write_json
from ...running import new_app
from ..converter.settings import MOST_LABELS, Settings
from ..converter.spellings import load_dictionaries
from ..converter.texts import (
    Catalog,
    Source,
    catalog_sources,
    of_region,
    read_catalog,
    read_source,
    read_word_lists,
)
from ..data.held_out import held_out_text
from ..data.manifest import Manifest
from .build import MANIFEST, sources_of, write_sources

app = new_app()

Data = Annotated[
    Path,
    typer.Argument(exists=True, file_okay=False, help="A folder with corpora/, text/ and so on."),
]
Everyday = Annotated[
    list[Path] | None, typer.Option(help="A file of everyday Traditional sentences.")
]
Seed = Annotated[int, typer.Option(min=0)]
Commercial = Annotated[
    bool,
    typer.Option("--commercial/--research", help="Use only sources that allow commercial use."),
]

_CONFIG = Path("configs/converter.cfg")
_DICTIONARIES = ("jieba", "cc-cedict", "opencc")


@app.command()
def label(
    data: Data,
    out: Path,
    text: Annotated[
        list[str] | None, typer.Option(help="Simplified text in DATA, by name or wildcard.")
    ] = None,
    n_labels: Annotated[int | None, typer.Option(min=1, max=MOST_LABELS)] = None,
    bert: Annotated[str, typer.Option(help="A masked language model, or its folder.")] = "",
    everyday: Everyday = None,
    commercial: Commercial = False,
    config: Path = _CONFIG,
    seed: Seed = 0,
) -> None:
    """Fine-tune BERT and let it label hard characters, in OUT. Run it again to resume."""
    require("Labelling", "transformers", "transformers")
    from ..converter.labels import write_labels

    settings = Settings.read(config, cn=text, n_labels=n_labels, bert=bert or None, seed=seed)
    sources, _, names = _read(data, settings, everyday, commercial, [settings.bert])
    write_labels(out, sources, settings)
    write_sources(out, names)
    typer.echo(f"Wrote {out}.")


@app.command()
def build(
    data: Data,
    out: Path,
    labels: Annotated[list[Path] | None, typer.Option(help="A folder that `label` wrote.")] = None,
    everyday: Everyday = None,
    commercial: Commercial = False,
    config: Path = _CONFIG,
    seed: Seed = 0,
) -> None:
    """Build the converter and its regional tables in the folder OUT."""
    require("Building the converter", "torch", "train")
    from ..converter.context_model import build_model
    from ..converter.labels import read_labels
    from ..converter.tables import build_tables

    settings, manifest = Settings.read(config, seed=seed), Manifest.read(MANIFEST)
    inherited = [name for folder in labels or () for name in sources_of(folder)]
    sources, catalogs, names = _read(data, settings, everyday, commercial, inherited)
    traditional = [s for s in of_region(sources, *REGIONS) if s.name not in catalogs]
    typer.echo(f"Traditional text: {', '.join(s.name for s in traditional) or 'none'}.")
    words = read_word_lists(data / source.name for source in traditional if source.kind == "corpus")
    taught = read_labels(labels or (), settings.least_confidence)
    dictionaries = load_dictionaries().with_spellings(words, settings.sense_characters)
    model = build_model(traditional, dictionaries, settings, *taught)
    # All pipelines count their tables on the same text, which allows commercial use.
    counted = [s for s in sources if manifest.admit([s.name], False)[0].commercial]
    tables = build_tables(counted, catalogs, model, settings)
    write_files(out, {MODEL_FILE: model.data, TABLES_FILE: tables.to_bytes()})
    write_sources(out, names)
    typer.echo(f"Wrote {out}.")


def _read(
    data: Path, settings: Settings, everyday: list[Path] | None, commercial: bool, also: list[str]
) -> tuple[list[Source], dict[str, Catalog], list[str]]:
    """The text and the catalogs, and the names of all that is learned from, with `also`."""
    manifest = Manifest.read(MANIFEST)
    barred = {name for name, s in manifest.sources.items() if commercial and not s.commercial}
    found = {
        key: manifest.find(data, [p for p in getattr(settings, key) if p not in barred], commercial)
        for key in (*LOCALES, "catalogs")
    }
    written = {path.name.partition(".")[0]: path for path in everyday or ()}
    for name, path in written.items():
        check_choice(f"region at the start of {path.name},", name[:2], REGIONS)
        found[name[:2]][name] = path
    names = [name for paths in found.values() for name in paths]
    admitted = manifest.admit([*names, *_DICTIONARIES, *also], commercial)

    held_out = held_out_text(data)
    catalogs = {name: read_catalog(path, held_out) for name, path in found["catalogs"].items()}
    sources = [
        read_source(name, path, region, held_out, written)
        for region in LOCALES
        for name, path in found[region].items()
    ]
    sources = [source for source in sources + catalog_sources(catalogs) if source.lines]
    return sources, catalogs, [source.name for source in admitted]


@app.command()
def build_paper(data: Data, out: Path) -> None:
    """Build the paper's mapping table and its two 5-gram models in the folder OUT."""
    from ..converter.paper_models import build_ngram_models

    build_ngram_models(data, load_dictionaries(), out)
    typer.echo(f"Wrote {out}.")


@app.command()
def train_lstm(
    data: Data,
    model: Annotated[Path, typer.Argument(help="The folder that build-paper wrote.")],
    steps: Annotated[int, typer.Option(min=1, help="Batches of 512 tokens.")] = 1400,
    seed: Seed = 0,
) -> None:
    """Train the paper's LSTM language model, and add it to the folder MODEL."""
    require("Training the LSTM language model", "torch", "train")
    from ..converter.paper_models import build_lstm

    build_lstm(data, model, n_steps=steps, seed=seed)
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
