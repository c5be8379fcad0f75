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
from ...tagging.parser import Parser
from ...tagging.tagger import Tagger
from ..kit.fitting import fit, shuffled_batches
from .arcs import ArcNetwork
from .trees import sentence_rows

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


class ParserNetwork(ArcNetwork):
    table: Tensor
    scales: Tensor

    def __init__(
        self, tagger: Tagger, sample: np.ndarray, labels: Sequence[str], shape: Settings
    ) -> None:
        super().__init__(2 * shape.width, shape.arc_width, shape.label_width, labels)
        table = torch.tensor(tagger.model().weights.stored[CHAR_WEIGHTS]).float()
        spreads = torch.tensor(sample[:, : tagger.state_width].std(0) / LAYOUT["LEVELS"]).float()
        self.register_buffer("table", table / table.std(), False)
        self.register_buffer("scales", _SPREAD / spreads.clamp(min=_LEAST_SPREAD), False)
        self.ends = nn.ModuleList(nn.Linear(table.shape[1], shape.char_width) for _ in range(2))
        inputs = tagger.state_width + 2 * shape.char_width, 2 * shape.width
        self.layers = nn.ModuleList(BiLSTM(input_width=n, width=shape.width) for n in inputs)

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
    """`trees` has a row for each word, as `tree_rows` gives them."""
    joined = bytearray()
    for words in passages:
        joined += tagger.tag(words, with_states=True).states
    states = np.frombuffer(joined, np.uint8).reshape(len(trees), -1)
    torch.manual_seed(settings.seed)
    sample = states[:: 1 + len(states) // 20_000]
    network = ParserNetwork(tagger, sample, labels, settings).to(device)

    def loss(batch: list[np.ndarray], _: random.Random) -> Tensor:
        words = pad([sentence + 1 for sentence in batch], torch.device("cpu")).numpy() - 1
        mask = torch.from_numpy(words >= 0).to(device)
        with in_bfloat16(device):
            scores = network(states[words], mask, settings.dropout_prob)
        return network.loss(scores, [trees[rows] for rows in batch])

    rng = random.Random(settings.seed)
    batches = [
        batch
        for _ in range(settings.n_epochs)
        for batch in shuffled_batches(sentence_rows(trees), len, settings.batch_words, rng)
    ]
    optimizer = torch.optim.Adam(network.parameters(), settings.learn_rate, (0.9, 0.98), fused=True)
    inputs = [settings, labels, trees, passages, tagger.data]
    fit(network, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)
    return Parser.from_arrays(network.to_arrays(), network.names, settings.arc_width, tagger)
