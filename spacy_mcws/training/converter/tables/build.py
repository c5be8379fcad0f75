"""From text and the regional words to the tables."""

from collections.abc import Sequence
from dataclasses import replace

from ....conversion.converter import ContextConverter
from ....conversion.regional import Tables
from ....conversion.simplifier import Simplifier
from ..settings import Settings
from ..surnames import listed_names
from ..texts import Text
from .contextual_forms import contextual_weights
from .regional_words import Senses, fold_senses
from .simplified_forms import often_kept, simplified_only, simplified_phrases, usual_forms
from .topic_weights import computing_weights
from .variant_forms import common_forms, free_variants

_SAMPLE_SIZES = {"tw": 1_200_000, "hk": 1_200_000, "cn": 250_000}  # of each source


def build_tables(
    sources: Sequence[Text],
    senses: Senses,
    model: ContextConverter,
    settings: Settings,
) -> Tables:
    """With no text, the forms are the standard ones."""
    samples = [source.sample(_SAMPLE_SIZES[source.region]) for source in sources]
    spellings = {t: rows[0].word for t, rows in senses["cn"].items() if rows[0].topic == "spelling"}
    simplified = usual_forms(samples) | {t: word for t, word in spellings.items() if len(t) == 1}
    phrases, in_doubt = simplified_phrases(simplified, samples, spellings)
    kept = often_kept(simplified, phrases.values())
    stands_for, variant_words = free_variants(simplified, kept, samples)

    fold = str.maketrans(simplified)
    tables = Tables(
        common_forms=common_forms(samples, simplified),
        stands_for=stands_for,
        variant_words=variant_words,
        simplified=simplified,
        simplified_phrases=phrases,
        in_doubt=in_doubt,
        simplified_only=simplified_only(simplified),
        senses={region: fold_senses(senses[region], fold) for region in senses},
        computing=computing_weights(sources, fold, settings.topics),
        surnames="".join(sorted({name[0] for name in listed_names()})),
    )
    weights = contextual_weights(sources, Simplifier(tables), model, settings)
    return replace(
        tables, contextual=dict(settings.simplify.contextual), contextual_weights=weights
    )
