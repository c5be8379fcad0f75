"""The project's commands for the converter: `python -m spacy_mcws.conversion --help`."""

from pathlib import Path
from typing import Annotated

import typer

from ...conversion.layout import MODEL_FILE
from ...conversion.normalizer import TextNormalizer
from ...conversion.reading import check_folder
from ...errors import McwsError, check_choice, require
from ...evaluation.conversion import Metric, read_sets
from ...files.storage import read_files, write_files, write_json
from ...running import new_app
from ..data.manifest import Manifest
from .build import MANIFEST, sources_of, write_sources

app = new_app()

Data = Annotated[Path, typer.Argument(help="A folder with corpora/, text/ and conversion/.")]
Seed = Annotated[int, typer.Option(min=0)]
Commercial = Annotated[
    bool, typer.Option("--commercial", help="Use only sources that allow commercial use.")
]

_DICTIONARIES = ("jieba", "cc-cedict", "opencc")
_BERT = "google-bert/bert-base-chinese"
_SCOUT_CHARS = 1_000_000  # from one source, for the scout to learn from or to search
_MOST_LABELS = 100_000


@app.command()
def label(
    data: Data,
    out: Path,
    text: Annotated[list[str], typer.Option(help="Simplified text in DATA, by name or wildcard.")],
    n_labels: Annotated[int, typer.Option(min=1, max=_MOST_LABELS)] = 20_000,
    bert: Annotated[str, typer.Option(help="A masked language model, or its folder.")] = _BERT,
    commercial: Commercial = False,
    seed: Seed = 0,
) -> None:
    """Let BERT label doubtful characters, in the folder OUT. Run it again to resume."""
    require("Labelling", "transformers", "transformers")
    from ..converter import labels, texts
    from ..converter.context_model import build_scout
    from ..converter.doubts import SENSE_CHARACTERS, select_doubts
    from ..converter.spellings import load_dictionaries
    from ..data.held_out import held_out_text

    check_folder(data)
    bert = bert or _BERT
    manifest = Manifest.read(MANIFEST)
    traditional = texts.find_traditional(manifest, data, commercial)
    simplified = manifest.find(data, text, commercial)
    names = _admit(manifest, [*traditional, *simplified, *_DICTIONARIES, bert], commercial)
    plan: dict[str, object] = {"sources": names, "seed": seed, "characters": SENSE_CHARACTERS}
    if not labels.has_doubts(out, plan):
        held_out = held_out_text(data)
        sources = texts.read_sources(traditional, held_out, most_chars=_SCOUT_CHARS)
        scout = build_scout(sources, load_dictionaries(), seed)
        lines = (texts.read_text(path, _SCOUT_CHARS) for path in simplified.values())
        labels.write_doubts(out, plan, select_doubts(lines, scout, held_out, _MOST_LABELS, seed))
    write_sources(out, names)
    if not labels.has_labels(out, n_labels):
        from ..converter.teacher import Teacher

        labels.label_doubts(out, Teacher(bert), n_labels)
    typer.echo(f"Wrote {out}. Text labelled: {', '.join(simplified) or 'none'}.")


@app.command()
def build(
    data: Data,
    out: Path,
    labels: Annotated[list[Path] | None, typer.Option(help="A folder that `label` wrote.")] = None,
    everyday: Annotated[
        list[Path] | None, typer.Option(help="A file of everyday Traditional sentences.")
    ] = None,
    commercial: Commercial = False,
    seed: Seed = 0,
) -> None:
    """Build the converter in the folder OUT."""
    from ..converter import texts
    from ..converter.context_model import build_model
    from ..converter.labels import read_labels
    from ..converter.settings import Settings
    from ..converter.spellings import load_dictionaries
    from ..converter.tables import build_tables, table_sources
    from ..data.held_out import held_out_text

    check_folder(data)
    manifest = Manifest.read(MANIFEST)
    traditional = texts.find_traditional(manifest, data, commercial)
    written = {path.name.partition(".")[0]: path for path in everyday or ()}
    inherited = [name for folder in labels or () for name in sources_of(folder)]
    inherited += table_sources(data, manifest)
    names = _admit(manifest, [*traditional, *written, *_DICTIONARIES, *inherited], commercial)
    held_out = held_out_text(data)
    sources = texts.read_sources(traditional, held_out)
    if not sources:
        typer.echo(f"{data} has no Traditional text: training on the dictionaries alone.")
    elif all(source.kind == "corpus" for source in sources):
        typer.echo(f"{data} has no text/: training on the Traditional corpora alone.")
    sources += texts.read_sources(written, held_out, "everyday")
    del held_out
    dictionaries = load_dictionaries().with_spellings(texts.read_word_lists(traditional.values()))
    files = build_model(sources, dictionaries, Settings(seed=seed), read_labels(labels or ()))
    write_files(out, files | build_tables(data, manifest))
    write_sources(out, names)
    typer.echo(f"Wrote {out}. Text used: {', '.join(s.name for s in sources) or 'none'}.")


def _admit(manifest: Manifest, names: list[str], commercial: bool) -> list[str]:
    return [source.name for source in manifest.admit(names, commercial)]


@app.command()
def build_paper(data: Data, out: Path) -> None:
    """Build the paper's mapping table and its two 5-gram models in the folder OUT."""
    from ..converter.paper_models import build_ngram_models
    from ..converter.spellings import load_dictionaries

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
