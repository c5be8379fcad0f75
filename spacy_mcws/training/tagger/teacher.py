"""BERT, with a head each for md's tags, the marked lines' entities and the gold's names."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from torch import Tensor, nn
from torch.nn import functional

from ...network.batch import by_length, pad
from ...network.precision import in_bfloat16
from ...tagging.labels import KINDS, PLACES, TAGS
from ..data.written import Marked
from ..kit.fitting import cross_entropy, shuffled_batches
from ..kit.tuning import Reader, Tuning, pretrained, tune
from .targets import GOLD_KINDS, entity_targets, spacy_tags

WIDTHS = (len(TAGS), 1 + len(KINDS) * len(PLACES), 1 + len(GOLD_KINDS) * len(PLACES))
_HIDDEN_WIDTH = 192


@dataclass(frozen=True, kw_only=True)
class Settings(Tuning):
    marked_epochs: int
    gold_epochs: int


class Teacher(nn.Module):
    """The characters of a word piece share its state. One more layer tells them apart: it reads a
    character's neighbours, its case and its place in the piece."""

    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__()
        self.reader = Reader(description)
        self.shapes = nn.Embedding(16, _HIDDEN_WIDTH)
        self.around = nn.Linear(self.reader.width, 3 * _HIDDEN_WIDTH)
        self.heads = nn.Linear(self.reader.width + _HIDDEN_WIDTH, sum(WIDTHS))

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, ...]:
        """Each head's scores: texts × characters × labels."""
        device = self.heads.weight.device
        states, places = self.reader.states(texts)
        states = states * pad([np.ones((len(text), 1)) for text in texts], device, np.float32)
        before, here, after = functional.pad(self.around(states), (0, 0, 1, 1)).chunk(3, 2)
        shapes = self.shapes(pad(list(map(_shapes, texts, places)), device))
        hidden = functional.gelu(before[:, :-2] + here[:, 1:-1] + after[:, 2:] + shapes)
        return self.heads(torch.cat([states, hidden], 2)).split(WIDTHS, 2)

    @torch.inference_mode()
    def label(self, texts: Sequence[str]) -> np.ndarray:
        """The heads' probabilities side by side, for all the characters of the texts in a row."""
        rows: dict[str, np.ndarray] = {}
        for group in by_length(dict.fromkeys(texts), len, self.reader.batch_chars):
            probs = torch.cat([scores.softmax(2) for scores in self(group)], 2).cpu().numpy()
            rows.update((text, row[: len(text)]) for text, row in zip(group, probs, strict=True))
        return np.concatenate([rows[text] for text in texts])


def train_teacher(
    marked: list[Marked],
    gold: list[Marked],
    nlp: Language,
    settings: Settings,
    device: torch.device,
    checkpoint: Path,
) -> Teacher:
    teacher = pretrained(Teacher, settings).to(device)
    lines = marked + gold
    tags = list(spacy_tags(nlp, (text for text, _ in lines)))

    def targets(row: int) -> tuple[np.ndarray, ...]:
        (text, spans), is_gold = lines[row], row >= len(marked)
        entities = entity_targets(len(text), () if is_gold else spans)
        names = entity_targets(len(text), spans if is_gold else (), GOLD_KINDS)
        return tags[row], entities * (not is_gold), names * is_gold

    def loss(rows: list[int], _: random.Random) -> Tensor:
        with in_bfloat16(device):
            scores = teacher([lines[row].text for row in rows])
        wanted = (pad(head, device, np.float32) for head in zip(*map(targets, rows), strict=True))
        return torch.stack(list(map(cross_entropy, scores, wanted))).sum()

    rows = [*range(len(marked))] * settings.marked_epochs
    rows += [*range(len(marked), len(lines))] * settings.gold_epochs
    rng = random.Random(settings.seed)
    batches = shuffled_batches(rows, lambda row: len(lines[row].text), settings.batch_chars, rng)
    tune(teacher, batches, loss, settings, checkpoint, [lines])
    return teacher


def _shapes(text: str, places: np.ndarray) -> np.ndarray:
    """Four bits a character: a piece begins, a piece ends, a capital, whitespace."""
    edges = np.concatenate([[True], (places[1:] != places[:-1]).any(1), [True]])
    classes = [4 * char.isupper() + 8 * char.isspace() for char in text]
    return edges[:-1] + 2 * edges[1:] + np.array(classes)
