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
from .texts import (
    Catalog,
    Text,
    catalog_sources,
    of_region,
    read_catalog,
    read_text,
    read_word_lists,
)

_DICTIONARIES = ("jieba", "cc-cedict", "opencc")


def build_converter(
    data: Path, manifest: Manifest, settings: Settings, commercial: bool
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their names, and the names of all that they are made from."""
    sources, catalogs, names = read_texts(data, manifest, settings.data, commercial)
    traditional = [s for s in of_region(sources, *REGIONS) if s.name not in catalogs]
    words = read_word_lists(data / source.name for source in traditional if source.kind == "corpus")
    dictionaries = load_dictionaries().with_spellings(words, settings.examples.sense_characters)
    model = build_model(traditional, dictionaries, settings)
    # All pipelines count their tables on the same text, which allows commercial use.
    counted = [s for s in sources if manifest.admit([s.name], False)[0].commercial]
    tables = build_tables(counted, catalogs, model, settings)
    return {MODEL_FILE: model.data, TABLES_FILE: tables.to_bytes()}, names


def read_texts(
    data: Path, manifest: Manifest, wanted: DataSettings, commercial: bool
) -> tuple[list[Text], dict[str, Catalog], list[str]]:
    """The text and the catalogs, and the names of all that is learned from."""
    barred = {name for name, s in manifest.sources.items() if commercial and not s.commercial}
    found = {
        key: manifest.find(data, [p for p in getattr(wanted, key) if p not in barred], commercial)
        for key in (*LOCALES, "catalogs")
    }
    written = manifest.find(manifest.path.parent, wanted.written, commercial)
    found["tw"] |= written
    names = [name for paths in found.values() for name in paths]
    admitted = manifest.admit([*names, *_DICTIONARIES], commercial)

    held_out = held_out_text(data)
    catalogs = {name: read_catalog(path, held_out) for name, path in found["catalogs"].items()}
    sources = [
        read_text(name, path, region, held_out, written)
        for region in LOCALES
        for name, path in found[region].items()
    ]
    sources = [source for source in sources + catalog_sources(catalogs) if source.lines]
    return sources, catalogs, [source.name for source in admitted]
