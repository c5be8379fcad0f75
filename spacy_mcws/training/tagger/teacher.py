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

from ...files.storage import pack, unpack
from ...network.batch import by_length, pad
from ...network.int8 import use_int8
from ...network.precision import in_bfloat16, usable_precision
from ...network.transformer import TransformerLayer
from ...tagging.labels import KINDS, PLACES, TAGS
from ..data.written import Marked
from ..kit.bert import load_transformer
from ..kit.fitting import cross_entropy, fit, shuffled_batches
from .targets import GOLD_KINDS, entity_targets, spacy_tags

WIDTHS = (len(TAGS), 1 + len(KINDS) * len(PLACES), 1 + len(GOLD_KINDS) * len(PLACES))
_VERSION = 1
_LABEL_BATCH_CHARS = {"cpu": 700}  # the states then stay in the cache
_IN_VOCABULARY = str.maketrans("“”‘’—…", "「」『』─⋯")
_HIDDEN_WIDTH = 192


@dataclass(frozen=True, kw_only=True)
class Settings:
    bert: str
    n_frozen_layers: int
    marked_epochs: int
    gold_epochs: int
    batch_chars: int
    learn_rate: float
    head_learn_rate: float
    seed: int


class Teacher(nn.Module):
    """The characters of a word piece share its state. One more layer tells them apart: it reads a
    character's neighbours, its case and its place in the piece."""

    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__()
        self.description = description
        self.reader = TransformerLayer(description)
        self.shapes = nn.Embedding(16, _HIDDEN_WIDTH)
        self.around = nn.Linear(self.reader.width, 3 * _HIDDEN_WIDTH)
        self.heads = nn.Linear(self.reader.width + _HIDDEN_WIDTH, sum(WIDTHS))

    @classmethod
    def load(cls, path: Path) -> "Teacher":
        arrays, description = unpack("teacher", _VERSION, path)
        teacher = cls(description)
        teacher.load_state_dict({name: torch.from_numpy(a) for name, a in arrays.items()})
        return teacher

    def to_bytes(self) -> bytes:
        arrays = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        return pack("teacher", _VERSION, arrays, self.description)

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, ...]:
        """Each head's scores: texts × characters × labels."""
        device = self.heads.weight.device
        windows, places = self.reader.align([text.translate(_IN_VOCABULARY) for text in texts])
        # Training is too short to overfit, and dropout is slow on a CPU.
        states = self.reader.read(windows, places, use_dropout=False)
        states = states * pad([np.ones((len(text), 1)) for text in texts], device, np.float32)
        before, here, after = functional.pad(self.around(states), (0, 0, 1, 1)).chunk(3, 2)
        shapes = self.shapes(pad(list(map(_shapes, texts, places)), device))
        hidden = functional.gelu(before[:, :-2] + here[:, 1:-1] + after[:, 2:] + shapes)
        return self.heads(torch.cat([states, hidden], 2)).split(WIDTHS, 2)

    def for_labelling(self, device: torch.device) -> "Teacher":
        if usable_precision("int8", device) == "int8":
            use_int8(self.reader)
        return self.to(device)

    @torch.inference_mode()
    def label(self, texts: Sequence[str]) -> np.ndarray:
        """The heads' probabilities side by side, for all the characters of the texts in a row."""
        rows: dict[str, np.ndarray] = {}
        batch_chars = _LABEL_BATCH_CHARS.get(self.heads.weight.device.type, 30_000)
        for group in by_length(dict.fromkeys(texts), len, batch_chars):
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
    torch.manual_seed(settings.seed)
    # This BERT's vocabulary has no capital letters.
    description, pretrained = load_transformer(settings.bert, {}, {"do_lower_case": True})
    teacher = Teacher(description)
    encoder = teacher.reader.encoder
    encoder.load_state_dict(pretrained)
    encoder.embeddings.requires_grad_(False)
    encoder.encoder.layer[: settings.n_frozen_layers].requires_grad_(False)
    teacher.to(device)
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
    on_top = [p for name, p in teacher.named_parameters() if not name.startswith("reader.")]
    groups = [
        {"params": encoder.parameters(), "lr": settings.learn_rate},
        {"params": on_top, "lr": settings.head_learn_rate},
    ]
    optimizer, inputs = torch.optim.AdamW(groups, fused=True), [settings, lines]
    fit(teacher, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)
    return teacher


def _shapes(text: str, places: np.ndarray) -> np.ndarray:
    """Four bits a character: a piece begins, a piece ends, a capital, whitespace."""
    edges = np.concatenate([[True], (places[1:] != places[:-1]).any(1), [True]])
    classes = [4 * char.isupper() + 8 * char.isspace() for char in text]
    return edges[:-1] + 2 * edges[1:] + np.array(classes)
