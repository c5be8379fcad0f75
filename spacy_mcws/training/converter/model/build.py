"""From a data folder to the converter's model file."""

from pathlib import Path

import numpy as np

from ....conversion import model_file
from ....conversion.converter import ContextConverter
from ....files.storage import Arrays, pack
from ..settings import Settings
from ..spellings import Dictionaries
from ..surnames import swap_surnames
from ..texts import Text
from .characters import Characters, describe_characters, encode, listed_forms
from .examples import Examples, collect_examples
from .linear import export_linear, train_linear
from .network import export_network, train_network
from .overlaps import overlap_words
from .shortcuts import build_shortcuts
from .transliterations import mend_transliterations
from .vectors import character_vectors
from .word_table import build_lexicon


def build_model(
    sources: list[Text],
    dictionaries: Dictionaries,
    settings: Settings,
    checkpoint: Path | None = None,
) -> ContextConverter:
    """With no sources it learns from the dictionaries alone."""
    seed = settings.seed
    sources = [*sources, overlap_words(sources, dictionaries, seed), swap_surnames(sources, seed)]
    characters, arrays, examples = _prepare(sources, dictionaries, settings.seed)
    arrays |= _linear(examples, characters, settings) | build_shortcuts(examples)
    vectors = character_vectors(sources, characters, settings.seed)
    network = train_network(examples, characters, vectors, settings, checkpoint)
    exported = export_network(network, examples.origins, settings)
    # Both models weigh the dictionaries' votes, and the engine adds them up once.
    exported["vote_weights"] += arrays["vote_weights"]
    arrays |= exported
    untrained = set(model_file.REGIONS) - {source.region for source in sources if source.lines}
    arrays["forms"] = listed_forms(characters, dictionaries, untrained)
    meta = {"examples": {origin.name: origin.n_examples for origin in examples.origins}}
    return ContextConverter(pack(model_file.KIND, model_file.VERSION, arrays, meta))


def _linear(examples: Examples, characters: Characters, settings: Settings) -> Arrays:
    learner = train_linear(examples, characters.forms, settings)
    return export_linear(learner, examples.origins, settings)


def _prepare(
    sources: list[Text], dictionaries: Dictionaries, seed: int
) -> tuple[Characters, Arrays, Examples]:
    """The tables, a model that has them but no weights yet, and the examples that it sees."""
    text = "\n".join(line for source in sources for line in source.lines)
    dictionaries = mend_transliterations(dictionaries, text)
    counts = np.bincount(encode(text), minlength=model_file.N_CODES)
    characters = describe_characters(dictionaries, counts)
    arrays = model_file.blank_arrays() | build_lexicon(dictionaries, characters)
    arrays |= {"characters": characters.stored_table(), "forms": characters.forms}
    n_rows = {
        "char_vectors": int(characters.table[:, 3].max()) + 1,
        "output_weights": len(characters.choices) + 1,
    }
    arrays |= {name: arrays[name].repeat(n, axis=0) for name, n in n_rows.items()}
    examples = collect_examples(sources, dictionaries, characters, arrays, seed)
    return characters, arrays, examples
