"""The network that training starts from: a new one, or a trained one with another criterion."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch

from ...errors import McwsError
from ...model.architecture import BIGRAM_WEIGHTS, CHAR_WEIGHTS, Architecture, Weights
from ...model.saved import Model
from ...network.network import Network
from ...text.lexicon import word_table
from ...text.vocabulary import Vocabulary, bigram_table
from ..data.corpora import Corpus, criteria_of
from ..kit.bert import load_transformer
from .embeddings import Embeddings
from .lexicon_words import build_lexicon

WordLists = Mapping[str, Sequence[str]]


def new_model(
    corpora: Sequence[Corpus],
    embeddings: Embeddings,
    layers: Mapping,
    seed: int,
    word_lists: WordLists | None = None,
) -> Model:
    """An untrained network on pretrained embeddings. `layers` holds the variant and the widths."""
    alphabet, criteria, word_lists = embeddings.alphabet, criteria_of(corpora), word_lists or {}
    vocabulary = Vocabulary(
        alphabet,
        np.array([ord(char) for char in embeddings.chars], dtype=np.uint32),
        bigram_table(embeddings.bigrams),
        build_lexicon(corpora, word_lists, alphabet)
        if layers["lexicon_width"]
        else word_table([], alphabet.keys),
    )
    torch.manual_seed(seed)
    pretrained = None
    if "transformer" in layers:
        description, pretrained = load_transformer(**layers["transformer"])
        layers = {**layers, "transformer": description}
    network = Network(
        Architecture(
            criteria=criteria,
            n_shared_criteria=len(criteria),
            word_lists=tuple(word_lists),
            n_chars=len(embeddings.chars) + 1,
            n_bigrams=len(embeddings.bigrams) + 1,
            char_width=embeddings.char_vectors.shape[1],
            bigram_width=embeddings.bigram_vectors.shape[1],
            **layers,
        )
    )
    for table, vectors in (
        (network.embed.chars, embeddings.char_vectors),
        (network.embed.bigrams, embeddings.bigram_vectors),
    ):
        table.weight.data[0] = 0
        table.weight.data[1:] = torch.from_numpy(vectors)
    if network.transformer is not None and pretrained is not None:
        network.transformer.load_state_dict(pretrained)
    return Model(vocabulary, network.to_weights())


def with_embeddings_of(model: Model, trained: Model) -> Model:
    """The model with the tables of another, which training has moved from the same start."""
    ours, theirs = model.vocabulary, trained.vocabulary
    if not np.array_equal(ours.bigrams.entries, theirs.bigrams.entries):
        raise McwsError("The pipeline in `trained` did not start from these embeddings.")
    tables = {name: trained.weights.arrays[name] for name in (CHAR_WEIGHTS, BIGRAM_WEIGHTS)}
    return Model(ours, Weights(model.weights.architecture, model.weights.arrays | tables))


def with_criterion(model: Model, name: str, *, base: str | None, seed: int) -> Weights:
    """The weights with one more private layer: a copy of that of `base`, or else a random one."""
    shape, arrays = model.weights.architecture, model.weights.arrays
    torch.manual_seed(seed)
    weights = Network(replace(shape, criteria=(*model.criteria, name))).to_weights()
    head = {}
    if base is not None:
        old, new = f"heads.{model.criteria.index(base)}.", f"heads.{len(model.criteria)}."
        head = {key.replace(old, new): a for key, a in arrays.items() if key.startswith(old)}
    return Weights(weights.architecture, weights.arrays | dict(arrays) | head)
