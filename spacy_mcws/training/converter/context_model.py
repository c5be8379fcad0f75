"""From a data folder to the converter's model file."""

from dataclasses import asdict, replace
from importlib.util import find_spec

import numpy as np

from ...conversion import layout
from ...conversion.converter import ContextConverter
from ...errors import MissingExtraError
from ...files.storage import Arrays, pack
from .characters import Characters, describe_characters, encode, listed_forms
from .examples import Examples, collect_examples, taught_examples
from .labels import Labels
from .linear import export_linear, train_linear
from .settings import Settings
from .shortcuts import build_shortcuts
from .spellings import Dictionaries
from .surnames import swap_surnames
from .texts import Source
from .transliterations import mend_transliterations
from .word_table import build_lexicon


def build_model(
    sources: list[Source],
    dictionaries: Dictionaries,
    settings: Settings,
    labels: Labels | None = None,
) -> dict[str, bytes]:
    """The files of a converter. With no sources it learns from the dictionaries alone."""
    if find_spec("torch") is None:
        raise MissingExtraError("Building the converter", "torch", "train")
    from .network import export_network, train_network
    from .vectors import character_vectors

    if (surnames := swap_surnames(sources, settings.seed)).lines:
        sources = [*sources, surnames]
    characters, arrays, examples = _prepare(sources, dictionaries, settings.seed)
    if labels and labels.doubts:
        prior = _linear(examples, characters, replace(settings, linear_epochs=1, linear_share=1))
        examples += taught_examples(labels, characters, arrays | prior, settings)
    arrays |= _linear(examples, characters, settings) | build_shortcuts(examples)
    vectors = character_vectors(
        sources, characters, labels.vectors if labels else {}, settings.seed
    )
    network = train_network(examples, characters, vectors, settings)
    exported = export_network(network, examples.origins, settings)
    # Both models weigh the dictionaries' votes, and the engine adds them up once.
    exported["vote_weights"] += arrays["vote_weights"]
    arrays |= exported
    untrained = set(layout.REGIONS) - {source.region for source in sources}
    arrays["forms"] = listed_forms(characters, dictionaries, untrained)
    layout.check_arrays(arrays)
    meta = {
        "examples": {origin.name: origin.n_examples for origin in examples.origins},
        "settings": asdict(settings),
    }
    return {layout.MODEL_FILE: pack(layout.KIND, layout.VERSION, arrays, meta)}


def build_scout(sources: list[Source], dictionaries: Dictionaries, seed: int) -> ContextConverter:
    """A quick converter with no network, which is enough to tell what is doubtful."""
    characters, arrays, examples = _prepare(sources, dictionaries, seed)
    arrays |= _linear(examples, characters, Settings(seed=seed, linear_epochs=2, linear_share=0.9))
    return ContextConverter(pack(layout.KIND, layout.VERSION, arrays, {}))


def _linear(examples: Examples, characters: Characters, settings: Settings) -> Arrays:
    learner = train_linear(examples, characters.forms, settings)
    return export_linear(learner, examples.origins, settings)


def _prepare(
    sources: list[Source], dictionaries: Dictionaries, seed: int
) -> tuple[Characters, Arrays, Examples]:
    """The tables, a model that has them but no weights yet, and the examples that it sees."""
    text = "\n".join(line for source in sources for line in source.lines)
    dictionaries = mend_transliterations(dictionaries, text)
    counts = np.bincount(encode(text), minlength=layout.N_CODES)
    characters = describe_characters(dictionaries, counts)
    arrays = layout.blank_arrays() | build_lexicon(dictionaries, characters)
    arrays |= {"characters": characters.stored_table(), "forms": characters.forms}
    n_rows = {
        "char_vectors": int(characters.table[:, 3].max()) + 1,
        "output_weights": len(characters.choices) + 1,
    }
    arrays |= {name: arrays[name].repeat(n, axis=0) for name, n in n_rows.items()}
    return characters, arrays, collect_examples(sources, dictionaries, characters, arrays, seed)
