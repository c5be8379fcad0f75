"""Fine-tuning BERT under a teacher's own layers, and the teacher's file."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from ...files.storage import pack, unpack
from ...network.int8 import use_int8
from ...network.precision import usable_precision
from ...network.transformer import TransformerLayer
from .bert import load_transformer
from .device import labelling_chars
from .fitting import fit

TEACHER_FILE = "teacher.safetensors"
_VERSION = 1
_IN_VOCABULARY = str.maketrans("“”‘’—…", "「」『』─⋯")
_T = TypeVar("_T")
# A module that is made from a description of its `reader`.
_Teacher = TypeVar("_Teacher", bound=Any)


@dataclass(frozen=True, kw_only=True)
class Tuning:
    bert: str
    n_frozen_layers: int
    batch_chars: int
    learn_rate: float
    head_learn_rate: float
    seed: int


class Reader(TransformerLayer):
    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__(description)
        self.description = description

    @property
    def batch_chars(self) -> int:
        return labelling_chars(self.encoder.device)

    def states(self, texts: Sequence[str]) -> tuple[Tensor, list[np.ndarray]]:
        """Texts × characters × width, and each character's place among the pieces."""
        windows, places = self.align([text.translate(_IN_VOCABULARY) for text in texts])
        # Training is too short to overfit, and dropout is slow on a CPU.
        return self.read(windows, places, use_dropout=False), places


def pretrained(
    make: Callable[[Any], _Teacher], settings: Tuning, n_layers: int | None = None, **more: Any
) -> _Teacher:
    """A new teacher, on the lowest `n_layers` or on all. `more` joins its description."""
    torch.manual_seed(settings.seed)
    config = {"num_hidden_layers": n_layers} if n_layers else {}
    # This BERT's vocabulary has no capital letters.
    description, weights = load_transformer(settings.bert, config, {"do_lower_case": True})
    teacher = make(description | more)
    encoder = teacher.reader.encoder
    encoder.load_state_dict(weights)
    encoder.embeddings.requires_grad_(False)
    encoder.encoder.layer[: settings.n_frozen_layers].requires_grad_(False)
    return teacher


def tune(
    teacher: Any,
    batches: Sequence[_T],
    loss: Callable[[_T, random.Random], Tensor],
    settings: Tuning,
    checkpoint: Path,
    data: Iterable[object],
) -> None:
    on_top = [p for name, p in teacher.named_parameters() if not name.startswith("reader.")]
    groups = [
        {"params": teacher.reader.parameters(), "lr": settings.learn_rate},
        {"params": on_top, "lr": settings.head_learn_rate},
    ]
    optimizer, inputs = torch.optim.AdamW(groups, fused=True), [settings, *data]
    fit(teacher, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)


def teacher_bytes(teacher: Any) -> bytes:
    arrays = {name: value.cpu().numpy() for name, value in teacher.state_dict().items()}
    return pack("teacher", _VERSION, arrays, teacher.reader.description)


def for_labelling(make: Callable[[Any], _Teacher], path: Path, device: torch.device) -> _Teacher:
    arrays, description = unpack("teacher", _VERSION, path)
    teacher = make(description)
    teacher.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
    if usable_precision("int8", device) == "int8":
        use_int8(teacher.reader)
    return teacher.to(device)
