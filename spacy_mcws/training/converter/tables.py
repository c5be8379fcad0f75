"""From a data folder to the file of regional tables."""

from collections.abc import Sequence
from pathlib import Path

from ...conversion.layout import REGIONS
from ...conversion.regional import TABLES_FILE, Tables
from ..data.manifest import Manifest
from .counted_texts import Text, find_texts, read_texts
from .regional_counts import computing_pairs, regional_words
from .simplified_forms import often_kept, simplified_only, simplified_phrases, usual_forms
from .variant_forms import common_forms, free_variants


def build_tables(data: Path, manifest: Manifest) -> dict[str, bytes]:
    """The file that goes beside the converter's model."""
    return {TABLES_FILE: count_tables(read_texts(data, manifest)).to_bytes()}


def table_sources(data: Path, manifest: Manifest) -> list[str]:
    """The manifest's names for what `build_tables` reads."""
    texts = [name for paths in find_texts(data, manifest).values() for name in paths]
    return ["opencc", "cc-cedict", "jieba", *texts]


def count_tables(texts: Sequence[Text]) -> Tables:
    """With no texts, the forms are the standard ones and every listed word is swapped."""
    simplified = usual_forms(texts)
    phrases, in_doubt = simplified_phrases(simplified, texts)
    kept = often_kept(simplified, phrases.values())
    stands_for, variant_words = free_variants(simplified, kept, texts)
    vocabulary, thresholds = {}, {}
    for region in REGIONS:
        vocabulary[region], thresholds[region] = regional_words(region, texts, simplified)
    return Tables(
        common_forms=common_forms(texts, simplified),
        stands_for=stands_for,
        variant_words=variant_words,
        simplified=simplified,
        simplified_phrases=phrases,
        in_doubt=in_doubt,
        simplified_only=simplified_only(simplified),
        vocabulary=vocabulary,
        thresholds=thresholds,
        computing=computing_pairs(texts, vocabulary["tw"].keys() - thresholds["tw"].keys()),
    )
