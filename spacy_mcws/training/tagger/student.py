"""The network that ships: two Bi-LSTM layers that are told where the words begin and end."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ...model.architecture import CHAR_WEIGHTS, Architecture, Weights
from ...model.cutter import Cutter
from ...model.saved import Model
from ...network.batch import Batch
from ...network.network import Network
from ...tagging.labels import N_ENTITY_LABELS, TAGS
from ...text._gaps import CUT
from ...text.lexicon import criterion_bit
from ...text.vocabulary import Vocabulary
from ..segmenter.embeddings import Embeddings
from .fitting import CPU, cross_entropy, fit, shuffled_batches
from .variation import Labelled, Lesson, Variation
from .vocabulary import build_vocabulary, most_used


@dataclass(frozen=True, kw_only=True)
class Settings:
    spacy_weight: float
    gold_weight: float
    width: int
    lexicon_width: int
    n_bigrams: int
    n_epochs: int
    batch_chars: int
    learn_rate: float
    dropout_prob: float
    name_swap_prob: float
    entity_weight: float  # of their loss, where that of the tags has 1


def train_student(
    labelled: Sequence[Labelled],
    embeddings: Embeddings,
    cutter: Cutter,
    settings: Settings,
    seed: int,
) -> Model:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    embeddings = most_used(embeddings, (text for text, _ in labelled), settings.n_bigrams)
    vocabulary, network = build_vocabulary(embeddings), new_network(embeddings, settings)
    variation = Variation(labelled, cutter, rng)

    def loss(indices: list[int]) -> Tensor:
        lessons = [variation.lesson(index, settings.name_swap_prob) for index in indices]
        found = scores(network, vocabulary, lessons, settings.dropout_prob)
        wanted = torch.from_numpy(np.concatenate([lesson.probs for lesson in lessons])).float()
        n, begins = len(TAGS), np.concatenate([np.equal(gaps[:-1], CUT) for *_, gaps in lessons])
        tags = cross_entropy(_by_word(found[:, :n], begins), _by_word(wanted[:, :n], begins))
        with_outside = nn.functional.pad(found[:, n:], (1, 0))  # which always scores 0
        return tags + settings.entity_weight * cross_entropy(with_outside, wanted[:, n:])

    texts = [text for text, _ in labelled]
    batches = shuffled_batches(texts, settings.n_epochs, settings.batch_chars, rng)
    optimizer = torch.optim.Adam(network.parameters(), settings.learn_rate, (0.9, 0.98), fused=True)
    fit(network, optimizer, batches, loss)
    arrays = network.to_weights().arrays
    for name in arrays:
        if name == CHAR_WEIGHTS or "weight_" in name:  # the native engine rounds them further
            arrays[name] = arrays[name].astype(np.float16)
    return Model(vocabulary, Weights(network.architecture, arrays))


def new_network(embeddings: Embeddings, settings: Settings) -> Network:
    """The segmenter's stacked baseline with a wider scorer, so that the native engine runs it."""
    network = Network(
        Architecture(
            variant="stacked-bilstm",
            criteria=("words",),
            n_shared_criteria=0,
            n_chars=len(embeddings.chars) + 1,
            n_bigrams=len(embeddings.bigrams) + 1,
            char_width=embeddings.char_vectors.shape[1],
            bigram_width=embeddings.bigram_vectors.shape[1],
            lexicon_width=settings.lexicon_width,
            shared_width=0,
            private_width=settings.width,
        )
    )
    scorer = network.head(0).scorer = nn.Linear(2 * settings.width, len(TAGS) + N_ENTITY_LABELS - 1)
    scorer.bias.data[len(TAGS) :] = -6  # most characters are outside any entity
    network.embed.chars = _table(embeddings.char_vectors)
    network.embed.bigrams = _table(embeddings.bigram_vectors)
    return network


def scores(
    network: Network, vocabulary: Vocabulary, lessons: Sequence[Lesson], dropout_prob: float
) -> Tensor:
    """For all characters in a row. The words come in as in the native engine's `score`."""
    features = [vocabulary.featurizer(lesson.text) for lesson in lessons]
    for (_, _, matches), lesson in zip(features, lessons, strict=True):
        is_cut = np.equal(lesson.gaps, CUT)
        matches[is_cut[:-1], 0] |= criterion_bit(0)
        matches[is_cut[1:], 1] |= criterion_bit(0)
    batch = Batch.of(features, CPU)
    batch.bigrams[torch.rand(batch.bigrams.shape) < dropout_prob] = 0  # as if unknown
    return network.emit(0, batch, *network.encode(batch, dropout_prob))[batch.mask]


def _table(vectors: np.ndarray) -> nn.Embedding:
    """Row 0 is for what is unknown."""
    return nn.Embedding.from_pretrained(torch.tensor(np.pad(vectors, [(1, 0), (0, 0)])), False)


def _by_word(rows: Tensor, begins: np.ndarray) -> Tensor:
    """The mean of each word's rows."""
    words = torch.from_numpy(begins.cumsum() - 1)
    sums = rows.new_zeros(int(begins.sum()), rows.shape[1]).index_add(0, words, rows)
    return sums / words.bincount()[:, None]
