"""From a data folder and the project's assets to the converter's files."""

from pathlib import Path

from ...conversion.model_file import LOCALES, MODEL_FILE, REGIONS
from ...conversion.regional import TABLES_FILE
from ..data.held_out import held_out_text
from ..data.manifest import Manifest
from .model.build import build_model
from .settings import DataSettings, Settings
from .spellings import load_dictionaries
from .tables.build import build_tables
from .tables.regional_words import read_senses
from .texts import Text, matches, of_region, read_catalog, read_text, read_word_lists

_DICTIONARIES = ("jieba", "cc-cedict", "opencc", "regional")


def build_converter(
    data: Path, manifest: Manifest, settings: Settings, commercial: bool, checkpoint: Path
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their names, and the names of all that they are made from."""
    # First, so that a mistake in a table is named at once.
    senses = read_senses(manifest.path.parent / "regional")
    sources, names = read_texts(data, manifest, settings.data, commercial)
    traditional = [
        s for s in of_region(sources, *REGIONS) if not matches(s.name, settings.data.catalogs)
    ]
    words = read_word_lists(data / source.name for source in traditional if source.kind == "corpus")
    dictionaries = load_dictionaries().with_spellings(words, settings.examples.sense_characters)
    model = build_model(traditional, dictionaries, settings, checkpoint)
    # All pipelines count their tables on the same text, which allows commercial use.
    counted = [s for s in sources if manifest.admit([s.name], False)[0].commercial]
    tables = build_tables(counted, senses, model, settings)
    return {MODEL_FILE: model.data, TABLES_FILE: tables.to_bytes()}, names


def read_texts(
    data: Path, manifest: Manifest, wanted: DataSettings, commercial: bool
) -> tuple[list[Text], list[str]]:
    """The text, and the names of all that is learned from."""
    barred = {name for name, s in manifest.sources.items() if commercial and not s.commercial}
    found = {
        key: manifest.find(data, [p for p in getattr(wanted, key) if p not in barred], commercial)
        for key in (*LOCALES, "catalogs")
    }
    for region, patterns in wanted.written.items():
        found[region] |= manifest.find(manifest.path.parent, patterns, commercial)
    written = [name for patterns in wanted.written.values() for name in patterns]
    names = [name for paths in found.values() for name in paths]
    admitted = manifest.admit([*names, *_DICTIONARIES], commercial)

    held_out = held_out_text(data)
    sources = [
        read_text(name, path, region, held_out, written)
        for region in LOCALES
        for name, path in found[region].items()
    ]
    for name, path in found["catalogs"].items():
        sources += read_catalog(name, path, held_out)
    return [source for source in sources if source.lines], [source.name for source in admitted]
