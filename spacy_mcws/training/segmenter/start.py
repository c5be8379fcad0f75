"""The network that training starts from: a new one, or a trained one with more inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch

from ...errors import McwsError
from ...model.architecture import BIGRAM_WEIGHTS, LEXICON_WEIGHTS, Architecture, Weights
from ...model.saved import Model
from ...network.network import Network
from ...text._features import N_MATCH_SLOTS
from ...text._tables import HashTable
from ...text.lexicon import word_table
from ...text.vocabulary import ROW_BITS, Vocabulary, bigram_table
from ..data.bert import load_transformer
from ..data.corpora import Corpus, criteria_of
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


def extended_model(
    model: Model, corpora: Sequence[Corpus], embeddings: Embeddings, word_lists: WordLists
) -> Model:
    """A trained model with a lexicon built anew, and with the pretrained bigrams that it lacks."""
    shape, arrays = model.weights.architecture, dict(model.weights.arrays)
    if model.criteria != criteria_of(corpora):
        raise McwsError(f"The trained pipeline has the criteria {', '.join(model.criteria)}.")
    bigrams, arrays[BIGRAM_WEIGHTS] = _more_bigrams(model, embeddings)
    vocabulary = replace(model.vocabulary, bigrams=bigrams)
    wider = replace(shape, n_bigrams=len(arrays[BIGRAM_WEIGHTS]))
    if shape.lexicon_width:
        lexicon = build_lexicon(corpora, word_lists, vocabulary.alphabet)
        vocabulary = replace(vocabulary, lexicon=lexicon)
        wider = replace(wider, word_lists=tuple(word_lists), n_shared_criteria=len(model.criteria))
        arrays[LEXICON_WEIGHTS] = _more_bits(arrays[LEXICON_WEIGHTS], shape, wider)
    return Model(vocabulary, Weights(wider, arrays))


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


def _more_bigrams(model: Model, embeddings: Embeddings) -> tuple[HashTable, np.ndarray]:
    """The commonest new bigrams, until there are as many as were pretrained.

    Their vectors take the linear map that best fits the bigrams which both sides have.
    """
    known, trained = model.vocabulary.bigrams.entries, model.weights.arrays[BIGRAM_WEIGHTS]
    entries = bigram_table(embeddings.bigrams).entries
    keys, rows = np.divmod(entries, 1 << ROW_BITS)
    _, in_new, in_known = np.intersect1d(keys, known >> ROW_BITS, return_indices=True)
    vectors = np.pad(embeddings.bigram_vectors, [(1, 0), (0, 1)], constant_values=1)
    mapping = np.linalg.lstsq(vectors[rows[in_new]], trained[known[in_known] % (1 << ROW_BITS)])[0]
    unknown = np.setdiff1d(np.arange(len(keys)), in_new)
    added = unknown[rows[unknown].argsort()][: max(len(keys) - len(known), 0)]
    new_rows = np.arange(len(added), dtype=np.uint64) + len(trained)
    table = HashTable(np.sort(np.append(known, keys[added] << ROW_BITS | new_rows)), ROW_BITS)
    return table, np.vstack([trained, vectors[rows[added]] @ mapping], dtype=np.float32)


def _more_bits(weights: np.ndarray, old: Architecture, new: Architecture) -> np.ndarray:
    """A bit that is new weighs nothing at first."""
    by_bit = dict(zip(old.lexicon_bits, weights.reshape(len(weights), N_MATCH_SLOTS, -1).T))  # noqa: B905
    zeros = np.zeros((N_MATCH_SLOTS, len(weights)), dtype=np.float32)
    return np.stack([by_bit.get(bit, zeros) for bit in new.lexicon_bits]).T.reshape(
        len(weights), -1
    )
