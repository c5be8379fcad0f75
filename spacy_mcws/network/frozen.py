"""A shared Bi-LSTM that also reads the states of a transformer, which is never trained."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import Batch, pad
from .layers import BiLSTM, Embedded, dropout
from .state_cache import StateCache
from .transformer import TransformerLayer

_LEVELS_A_UNIT = 32  # a normalized state is kept as signed bytes


class FrozenTransformerLayer(nn.Module):
    def __init__(self, description: Mapping[str, Any], *, input_width: int, width: int) -> None:
        super().__init__()
        self._tokenizer = description["tokenizer"]
        self.reader = TransformerLayer(description).requires_grad_(False)
        self.projection = nn.Linear(self.reader.width, width)
        self.lstm = BiLSTM(input_width=input_width + width, width=width)
        self.width = self.lstm.width
        self._cache: StateCache | None = None

    @property
    def encoder(self) -> nn.Module:
        return self.reader.encoder

    def keep_states(self, folder: Path) -> None:
        """From now on, read no text twice. Each encoder has a file of its own in the folder."""
        digest = hashlib.sha256(self._tokenizer.encode())
        for weights in self.encoder.state_dict().values():
            digest.update(weights.cpu().numpy().tobytes())
        self._cache = StateCache(folder / f"{digest.hexdigest()[:16]}.sqlite")

    def forward(self, batch: Batch, embedded: Embedded, dropout_prob: float) -> Tensor:
        texts = batch.texts
        levels = self._read(texts) if self._cache is None else self._cache.read(texts, self._read)
        states = pad(levels, batch.mask.device, np.int8) / _LEVELS_A_UNIT
        projected = self.projection(dropout(states, dropout_prob)).float()
        return self.lstm(embedded.by_direction(projected), batch.mask)

    @torch.no_grad()
    def _read(self, texts: Sequence[str]) -> list[np.ndarray]:
        states = self.reader.read(texts, use_dropout=False).float()
        normal = functional.layer_norm(states, states.shape[2:])
        levels = (normal * _LEVELS_A_UNIT).round().clamp(-127, 127).to(torch.int8).cpu().numpy()
        return [row[: len(text)] for row, text in zip(levels, texts, strict=True)]
