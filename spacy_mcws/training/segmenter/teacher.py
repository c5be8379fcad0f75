"""A trained model that says how likely a boundary is at each gap, under each criterion."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ...errors import check_choice
from ...model.saved import Model
from ...native.engine import NativeEngine
from ...network.batch import Batch, by_length, pad
from ...network.int8 import use_int8
from ...network.layers import Embedded
from ...network.network import Network
from ...network.precision import in_bfloat16
from ..kit.checkpoint import digest
from ..kit.device import labelling_chars

_NATIVE_BATCH_CHARS = 30_000
_MAX_LOGIT = 12.0


class Teacher:
    """It calls the network itself, since thinc's shim would turn autocast off.

    `precision` is that of a transformer's products. int8 is for a CPU.
    """

    def __init__(self, model: Model, precision: str, device: torch.device) -> None:
        self.criteria = model.criteria
        self._vocabulary, self._precision = model.vocabulary, precision
        self._network = Network.from_weights(model.weights).to(device).requires_grad_(False)
        transformer, on_cpu = self._network.transformer, device.type == "cpu"
        if transformer is not None and precision == "int8":
            use_int8(transformer)
        is_native = on_cpu and transformer is None
        self._native = NativeEngine(model) if is_native else None
        self._batch_chars = _NATIVE_BATCH_CHARS if is_native else labelling_chars(device)
        arrays = model.weights.arrays
        self.digest = digest([precision.encode(), *(arrays[name] for name in sorted(arrays))])

    def logits(self, texts: Sequence[str], criteria: Sequence[str]) -> np.ndarray:
        """The log odds of a boundary after each character of the texts: characters × criteria."""
        for name in criteria:
            check_choice("criterion", name, self.criteria)
        indices = list(map(self.criteria.index, criteria))
        rows: dict[str, np.ndarray] = {}
        for group in by_length(dict.fromkeys(texts), len, self._batch_chars):
            mask = pad([np.ones(len(text)) for text in group], self._network.device, bool)
            tags = [
                self._network.head(index).crf.marginals(emissions, mask)
                for index, emissions in zip(indices, self._emit(group, indices), strict=True)
            ]
            inside, boundary = torch.stack(tags, 2).unflatten(3, (2, 2)).sum(3).log().unbind(3)
            logits = (boundary - inside).clamp(-_MAX_LOGIT, _MAX_LOGIT).cpu().numpy()
            rows.update((text, row[: len(text)]) for text, row in zip(group, logits, strict=True))
        return np.concatenate([rows[text] for text in texts])

    def _emit(self, texts: Sequence[str], indices: Sequence[int]) -> Tensor:
        """criteria × texts × characters × tags"""
        device = self._network.device
        if self._native is not None:
            rows = [row.swapaxes(0, 1) for row in self._native.emit(texts, indices, None)]
            return pad(rows, device, np.float32).permute(2, 0, 1, 3)
        features = [self._vocabulary.featurizer(text, None) for text in texts]
        batch = Batch.of(features, device, list(map(self._vocabulary.alphabet.canonicalize, texts)))
        with in_bfloat16(device, self._precision == "bfloat16"):
            embedded, shared = self._network.encode(batch)
        embedded, shared = Embedded(*(part.float() for part in embedded)), shared.float()
        return torch.stack([self._network.emit(i, batch, embedded, shared) for i in indices])
