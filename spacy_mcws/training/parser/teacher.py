"""BERT, which learns a spaCy pipeline's trees, and then makes fewer mistakes than it."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...network.batch import by_length, pad
from ...network.precision import in_bfloat16
from ...tagging._trees import TreeDecoder
from ..kit.fitting import shuffled_batches
from ..kit.tuning import Reader, Tuning, pretrained, tune
from .arcs import ArcNetwork
from .trees import Tree, sentence_rows

_HIDDEN_WIDTH, _ARC_WIDTH, _LABEL_WIDTH = 512, 128, 64


@dataclass(frozen=True, kw_only=True)
class Settings(Tuning):
    n_layers: int


class Teacher(ArcNetwork):
    """A word is the states of its first and last character."""

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.labels = description["labels"]
        super().__init__(_HIDDEN_WIDTH, _ARC_WIDTH, _LABEL_WIDTH, self.labels)
        self.reader = Reader(description)
        self.hidden = nn.Sequential(nn.Linear(2 * self.reader.width, _HIDDEN_WIDTH), nn.GELU())

    def forward(self, sentences: Sequence[list[str]]) -> Tensor:
        states, _ = self.reader.states(list(map("".join, sentences)))
        edges = [np.cumsum([0, *map(len, words)]) for words in sentences]
        ends = pad([np.stack([each[:-1], each[1:] - 1], 1) for each in edges], states.device)
        rows = torch.arange(len(sentences), device=states.device)[:, None, None]
        return self.scorer(self.hidden(states[rows, ends].flatten(2)))

    @torch.inference_mode()
    def parse(self, sentences: Sequence[list[str]]) -> list[Tree]:
        parts = self.by_distance.weight, self.labeller.weight.T.contiguous(), self.labeller.bias
        arrays = (part.detach().cpu().numpy() for part in parts)
        decoder, trees = TreeDecoder(tuple(self.names), _ARC_WIDTH, *arrays), {}
        lengths = [sum(map(len, words)) for words in sentences]
        for batch in by_length(range(len(lengths)), lengths.__getitem__, self.reader.batch_chars):
            scores = self([sentences[row] for row in batch]).cpu().numpy()
            for row, found in zip(batch, scores, strict=True):
                trees[row] = decoder.parse(sentences[row], [], _rows, found)
        return [trees[row] for row in range(len(sentences))]


def train_teacher(
    passages: Sequence[list[str]],
    trees: np.ndarray,
    labels: Sequence[str],
    settings: Settings,
    device: torch.device,
    checkpoint: Path,
) -> Teacher:
    """`trees` has a row for each word, as `tree_rows` gives them."""
    words = np.array([word for passage in passages for word in passage], object)
    teacher = pretrained(Teacher, settings, settings.n_layers, labels=labels).to(device)

    def loss(batch: list[np.ndarray], _: random.Random) -> Tensor:
        with in_bfloat16(device):
            scores = teacher([words[rows].tolist() for rows in batch])
        return teacher.loss(scores, [trees[rows] for rows in batch])

    def length(rows: np.ndarray) -> int:
        return sum(map(len, words[rows]))

    rng = random.Random(settings.seed)
    batches = shuffled_batches(sentence_rows(trees), length, settings.batch_chars, rng)
    tune(teacher, batches, loss, settings, checkpoint, [labels, trees, passages])
    return teacher


def _rows(scores: np.ndarray, words: list[int]) -> bytearray:
    return bytearray(scores[words].tobytes())
