"""The network that ships: two Bi-LSTM layers that are told where the words begin and end."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ...model.cutter import Cutter
from ...model.saved import Model
from ...network.network import Network
from ...network.precision import in_bfloat16
from ...tagging.architecture import TaggerArchitecture
from ...tagging.labels import KINDS, TAGS, UNIVERSAL
from ..kit.fitting import fit, shuffled_batches
from ..segmenter.embeddings import Embeddings
from .lessons import NEW_KIND_BIAS, in_half_precision, lesson_loss, read, scorer_of
from .targets import Labelled
from .variation import Odds, Variation
from .vocabulary import build_vocabulary, for_tagging


@dataclass(frozen=True, kw_only=True)
class Settings(Odds):
    spacy_weight: float
    gold_weight: float
    width: int
    lexicon_width: int
    n_bigrams: int
    n_epochs: int
    written_repeats: int  # within an epoch
    batch_chars: int
    learn_rate: float
    dropout_prob: float
    entity_weight: float  # of their loss, where that of the tags has 1
    seed: int


def train_student(
    written: Sequence[Labelled],
    others: Sequence[Labelled],
    names: Mapping[str, Sequence[str]],
    embeddings: Embeddings,
    cutter: Cutter,
    settings: Settings,
    device: torch.device,
    checkpoint: Path | None = None,
) -> Model:
    """`names` has the lists of names, by kind."""
    lines, rng = [*written, *others], random.Random(settings.seed)
    texts = [line.text for line in lines]
    torch.manual_seed(settings.seed)
    listed = [name for each in names.values() for name in each]
    embeddings = for_tagging(embeddings, texts + listed, settings.n_bigrams)
    vocabulary = build_vocabulary(embeddings, names)
    network = new_network(embeddings, tuple(names), settings).to(device)
    variation = Variation(lines, names, cutter, settings)

    def loss(rows: list[int], rng: random.Random) -> Tensor:
        lessons = [variation.lesson(row, rng) for row in rows]
        with in_bfloat16(device):
            states = read(network, vocabulary, lessons, settings.dropout_prob, rng)
            return lesson_loss(network, states, lessons, settings.entity_weight)

    epoch = [*range(len(written))] * (settings.written_repeats - 1) + [*range(len(lines))]
    batches = [
        batch
        for _ in range(settings.n_epochs)
        for batch in shuffled_batches(epoch, lambda row: len(texts[row]), settings.batch_chars, rng)
    ]
    optimizer = torch.optim.Adam(network.parameters(), settings.learn_rate, (0.9, 0.98), fused=True)
    inputs = [settings, names, vocabulary.to_bytes(), *(part for line in lines for part in line)]
    fit(network, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)
    return Model(vocabulary, in_half_precision(network, network.architecture))


def new_network(embeddings: Embeddings, name_lists: tuple[str, ...], settings: Settings) -> Network:
    network = Network(
        TaggerArchitecture(
            tags=TAGS,
            universal_tags=tuple(UNIVERSAL[tag] for tag in TAGS),
            kinds=KINDS,
            name_lists=name_lists,
            n_chars=len(embeddings.chars) + 1,
            n_bigrams=len(embeddings.bigrams) + 1,
            char_width=embeddings.char_vectors.shape[1],
            bigram_width=embeddings.bigram_vectors.shape[1],
            lexicon_width=settings.lexicon_width,
            private_width=settings.width,
        )
    )
    scorer_of(network).bias.data[len(TAGS) :] = NEW_KIND_BIAS
    network.embed.chars = _table(embeddings.char_vectors)
    network.embed.bigrams = _table(embeddings.bigram_vectors)
    return network


def _table(vectors: np.ndarray) -> nn.Embedding:
    """Row 0 is for what is unknown."""
    return nn.Embedding.from_pretrained(torch.tensor(np.pad(vectors, [(1, 0), (0, 0)])), False)
