"""The parser that ships: two Bi-LSTM layers over words, which read a frozen tagger's states."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...files.storage import Arrays
from ...model.architecture import CHAR_WEIGHTS
from ...native._network import LAYOUT
from ...network.batch import pad
from ...network.layers import BiLSTM, dropout
from ...network.precision import in_bfloat16
from ...tagging._trees import N_DISTANCES, distance
from ...tagging.parser import Parser
from ...tagging.tagger import Tagger
from ..kit.fitting import fit, shuffled_batches
from .teacher import NO_TREE

_FAR = 32  # all distances from here on are of one class
_SPREAD, _LEAST_SPREAD = 0.6, 0.15  # each input is scaled to the first, as far as the second allows


@dataclass(frozen=True, kw_only=True)
class Settings:
    char_width: int
    width: int
    arc_width: int
    label_width: int
    n_epochs: int
    batch_words: int
    learn_rate: float
    dropout_prob: float
    seed: int


class ParserNetwork(nn.Module):
    """tagging/_trees.pyx says what the scorer's rows hold."""

    table: Tensor
    scales: Tensor
    distances: Tensor

    def __init__(self, tagger: Tagger, sample: np.ndarray, n_labels: int, shape: Settings) -> None:
        super().__init__()
        table = torch.tensor(tagger.model().weights.stored[CHAR_WEIGHTS]).float()
        spreads = torch.tensor(sample[:, : tagger.state_width].std(0) / LAYOUT["LEVELS"]).float()
        self.register_buffer("table", table / table.std(), False)
        self.register_buffer("scales", _SPREAD / spreads.clamp(min=_LEAST_SPREAD), False)
        distances = torch.tensor(list(map(distance, range(-_FAR, _FAR + 1))))
        self.register_buffer("distances", distances, False)
        self.ends = nn.ModuleList(nn.Linear(table.shape[1], shape.char_width) for _ in range(2))
        inputs = tagger.state_width + 2 * shape.char_width, 2 * shape.width
        self.layers = nn.ModuleList(BiLSTM(input_width=n, width=shape.width) for n in inputs)
        self._widths = [shape.arc_width] * 2 + [N_DISTANCES] + [shape.label_width] * 2
        self.scorer = nn.Linear(2 * shape.width, sum(self._widths))
        self.by_distance = nn.Embedding(N_DISTANCES, shape.label_width)
        nn.init.normal_(self.by_distance.weight, std=0.1)
        self.labeller = nn.Linear(shape.label_width, n_labels)

    def forward(self, states: np.ndarray, mask: Tensor, dropout_prob: float = 0) -> Tensor:
        """`states` are the tagger's bytes, sentences × words × bytes."""
        device, width = self.table.device, len(self.scales)
        levels = torch.from_numpy(states[..., :width]).to(device).float() - LAYOUT["ZERO"]
        chars = torch.from_numpy(states[..., width:].copy().view(np.int32)).to(device)
        vectors = functional.embedding(chars, self.table)
        ends = [end(vectors[:, :, side]).tanh() for side, end in enumerate(self.ends)]
        rows = torch.cat([levels * (self.scales / LAYOUT["LEVELS"]), *ends], 2)
        for layer in self.layers:
            rows = dropout(rows, dropout_prob)
            rows = layer((rows, rows), mask)
        return self.scorer(rows)

    def loss(self, scores: Tensor, mask: Tensor, heads: Tensor, labels: Tensor) -> Tensor:
        """Each word chooses its head, and a root itself. NO_TREE is no target."""
        dependent, head, far, own_share, head_share = scores.split(self._widths, 2)
        places = torch.arange(mask.shape[1], device=mask.device)
        classes = self.distances[(places - places[:, None]).clamp(-_FAR, _FAR) + _FAR]
        arcs = dependent @ head.mT + far.gather(2, classes.expand(len(mask), -1, -1))
        arcs = arcs.masked_fill(~mask[:, None], -1e4)
        chosen = heads.clamp(min=0)
        hidden = own_share + head_share.gather(1, chosen[..., None].expand_as(head_share))
        hidden = hidden + self.by_distance(classes[places, chosen])
        answers = (arcs, heads), (self.labeller(hidden.relu()), labels)
        total = sum(
            functional.cross_entropy(
                found.flatten(0, 1), wanted.flatten(), ignore_index=NO_TREE, reduction="sum"
            )
            for found, wanted in answers
        )
        return total / mask.sum()

    @torch.no_grad()
    def to_arrays(self) -> Arrays:
        """With the inputs' scales in the first layer, and the characters' vectors in levels."""
        values = {name: value.clone() for name, value in self.state_dict().items()}
        for direction in range(2):
            values[f"layers.0.directions.{direction}.weight_ih_l0"][:, : len(self.scales)] *= (
                self.scales
            )
        chars = torch.stack([end(self.table).tanh() for end in self.ends], 1)
        values["chars"] = (chars * LAYOUT["LEVELS"]).round().to(torch.int8)
        return {name: value.cpu().numpy() for name, value in values.items() if "ends." not in name}


def train_student(
    passages: Sequence[list[str]],
    trees: np.ndarray,
    labels: Sequence[str],
    tagger: Tagger,
    settings: Settings,
    device: torch.device,
    checkpoint: Path | None = None,
) -> Parser:
    """`trees` has a row for each word, as `teacher_trees` gives them."""
    joined = bytearray()
    for words in passages:
        joined += tagger.tag(words, with_states=True).states
    states = np.frombuffer(joined, np.uint8).reshape(len(trees), -1)
    rows = np.flatnonzero(trees[:, 0] != NO_TREE)
    sentences = np.split(rows, np.flatnonzero(trees[rows, 0] == 0)[1:])
    names = [label for label in labels if label != "ROOT"]  # which a tree decides
    numbers = np.array([names.index(label) if label in names else NO_TREE for label in labels])
    torch.manual_seed(settings.seed)
    sample = states[:: 1 + len(states) // 20_000]
    network = ParserNetwork(tagger, sample, len(names), settings).to(device)

    def loss(batch: list[np.ndarray], _: random.Random) -> Tensor:
        words = pad([sentence + 1 for sentence in batch], torch.device("cpu")).numpy() - 1
        targets = np.where(words < 0, NO_TREE, [trees[words, 1], numbers[trees[words, 2]]])
        mask, (heads, deps) = (torch.from_numpy(a).to(device) for a in (words >= 0, targets))
        with in_bfloat16(device):
            scores = network(states[words], mask, settings.dropout_prob)
        return network.loss(scores.float(), mask, heads, deps)

    rng = random.Random(settings.seed)
    batches = [
        batch
        for _ in range(settings.n_epochs)
        for batch in shuffled_batches(sentences, len, settings.batch_words, rng)
    ]
    optimizer = torch.optim.Adam(network.parameters(), settings.learn_rate, (0.9, 0.98), fused=True)
    inputs = [settings, labels, trees, passages, tagger.data]
    fit(network, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)
    return Parser.from_arrays(network.to_arrays(), names, settings.arc_width, tagger)
