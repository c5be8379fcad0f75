"""A batch of cut and labelled text, and how far a tagger's network is from it."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...model.architecture import CHAR_WEIGHTS, Architecture, Weights
from ...network.batch import Batch
from ...network.network import Head, Network
from ...tagging.architecture import WORD_BIT
from ...text._gaps import CUT
from ...text.vocabulary import Vocabulary
from ..kit.fitting import cross_entropy

NEW_KIND_BIAS = -6.0  # most characters are outside any entity


class Lesson(NamedTuple):
    """As `Labelled`, with where its words are."""

    text: str
    tags: np.ndarray
    entities: np.ndarray
    gaps: bytes | bytearray
    unlisted: Sequence[tuple[int, int]] = ()  # where the lists of names are to say nothing


def read(
    network: Network,
    vocabulary: Vocabulary,
    lessons: Sequence[Lesson],
    dropout_prob: float = 0,
    rng: random.Random | None = None,
) -> Tensor:
    """The last layer's states, for all characters in a row. The words come in as they do in the
    native engine's `score`."""
    features = [vocabulary.featurizer(lesson.text) for lesson in lessons]
    noise = np.random.default_rng(rng.getrandbits(62) if rng else 0)
    for (_, bigrams, matches), lesson in zip(features, lessons, strict=True):
        for start, end in lesson.unlisted:
            matches[start:end] &= WORD_BIT - 1
        is_cut = np.equal(np.frombuffer(lesson.gaps, np.uint8), CUT)
        matches[is_cut[:-1], 0] |= WORD_BIT
        matches[is_cut[1:], 1] |= WORD_BIT
        bigrams[noise.random(len(bigrams)) < dropout_prob] = 0  # as if unknown
    batch = Batch.of(features, network.device)
    states = network.private_states(0, batch, *network.encode(batch, dropout_prob))
    lengths = np.array([len(lesson.text) for lesson in lessons])
    rows = np.flatnonzero(np.arange(lengths.max()) < lengths[:, None])
    return states.flatten(0, 1).index_select(0, torch.from_numpy(rows).to(network.device))


def scorer_of(network: Network) -> nn.Linear:
    head = network.head(0)
    assert isinstance(head, Head)
    return head.scorer


def split_scores(network: Network, states: Tensor, n_tags: int) -> tuple[Tensor, Tensor]:
    """Of the tags, and of the entities' labels, of which the first, outside any, scores 0."""
    scores = scorer_of(network)(states).float()
    return scores[:, :n_tags], functional.pad(scores[:, n_tags:], (1, 0))


def lesson_loss(
    network: Network, states: Tensor, lessons: Sequence[Lesson], entity_weight: float
) -> Tensor:
    """Tags count once for each word, and entities for each character."""

    def on_device(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(network.device)

    begins = np.concatenate(
        [np.frombuffer(lesson.gaps, np.uint8)[:-1] == CUT for lesson in lessons]
    )
    words = begins.cumsum() - 1
    lengths = on_device(np.bincount(words)[:, None])

    def by_word(rows: Tensor) -> Tensor:
        sums = rows.new_zeros(len(lengths), rows.shape[1]).index_add(0, on_device(words), rows)
        return sums / lengths

    wanted_tags = on_device(np.concatenate([lesson.tags for lesson in lessons])).float()
    wanted = on_device(np.concatenate([lesson.entities for lesson in lessons])).float()
    tags, entities = split_scores(network, states, wanted_tags.shape[1])
    loss = cross_entropy(by_word(tags), by_word(wanted_tags))
    return loss + entity_weight * cross_entropy(entities, wanted)


def in_half_precision(network: Network, shape: Architecture) -> Weights:
    """Those weights that the native engine rounds further."""
    arrays = network.to_weights().arrays
    for name in arrays:
        if name == CHAR_WEIGHTS or "weight_" in name:
            arrays[name] = arrays[name].astype(np.float16)
    return Weights(shape, arrays)
