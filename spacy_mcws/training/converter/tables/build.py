"""From text and catalogs to the regional tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ....conversion.converter import ContextConverter
from ....conversion.model_file import LOCALES
from ....conversion.regional import Tables
from ....conversion.simplifier import Simplifier
from ....conversion.topics import computing_evidence
from ..settings import Settings
from ..surnames import listed_names
from ..texts import Catalog, Text
from .contextual_forms import contextual_weights
from .regional_vocabulary import learn_vocabulary
from .simplified_forms import often_kept, simplified_only, simplified_phrases, usual_forms
from .topic_weights import computing_weights
from .variant_forms import common_forms, free_variants

_SAMPLE_SIZES = {"tw": 1_200_000, "hk": 1_200_000, "cn": 250_000}  # of each source


def build_tables(
    sources: Sequence[Text],
    catalogs: Mapping[str, Catalog],
    model: ContextConverter,
    settings: Settings,
) -> Tables:
    """With no text, the forms are the standard ones and the words are OpenCC's."""
    samples = [source.sample(_SAMPLE_SIZES[source.region]) for source in sources]
    simplified = usual_forms(samples)
    phrases, in_doubt = simplified_phrases(simplified, samples)
    kept = often_kept(simplified, phrases.values())
    stands_for, variant_words = free_variants(simplified, kept, samples)

    fold = str.maketrans(simplified)
    computing = computing_weights(sources, fold, settings)
    words = learn_vocabulary(sources, catalogs, fold, model, settings)
    least = settings.topics.least_evidence, settings.topics.least_jargon_evidence
    tables = Tables(
        common_forms=common_forms(samples, simplified),
        stands_for=stands_for,
        variant_words=variant_words,
        simplified=simplified,
        simplified_phrases=phrases,
        in_doubt=in_doubt,
        simplified_only=simplified_only(simplified),
        vocabulary={r: {term: w.word for term, w in words[r].items()} for r in LOCALES},
        # A term is no evidence for itself.
        thresholds={
            region: {
                term: round(least[word.is_jargon] + computing_evidence(term, computing), 2)
                for term, word in words[region].items()
                if word.needs_evidence
            }
            for region in LOCALES
        },
        computing=computing,
        compounding={r: [term for term, w in words[r].items() if w.is_attested] for r in LOCALES},
        surnames="".join(sorted({name[0] for name in listed_names()})),
    )
    weights = contextual_weights(sources, Simplifier(tables), model, settings)
    return replace(
        tables, contextual=dict(settings.simplify.contextual), contextual_weights=weights
    )
