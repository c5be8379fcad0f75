"""The torch engine: the network, on the CPU or a GPU."""

import os
from collections.abc import Sequence

import numpy as np
import torch

from ..model.saved import Model
from ..network.batch import Batch, by_length
from ..network.network import Network
from ..text._tables import HashTable

_CPU_BATCH_CHARS = 4_000
_GPU_BATCH_CHARS = 100_000

if hasattr(os, "register_at_fork"):
    # OpenMP's threads do not survive a fork, and a child that waited for them would hang.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class TorchEngine:
    def __init__(self, model: Model) -> None:
        self._vocabulary = model.vocabulary
        self._network = Network.from_weights(model.weights).eval()

    def use_gpu(self) -> None:
        """If there is one."""
        if torch.cuda.is_available() or torch.backends.mps.is_available():
            self._network.to("cuda" if torch.cuda.is_available() else "mps")

    @torch.no_grad()
    def emit(
        self, texts: Sequence[str], criteria: Sequence[int], hints: HashTable | None
    ) -> list[np.ndarray]:
        device = self._network.device
        max_chars = _CPU_BATCH_CHARS if device.type == "cpu" else _GPU_BATCH_CHARS
        scores = {}
        for group in by_length(range(len(texts)), lambda i: len(texts[i]), max_chars):
            features = [self._vocabulary.featurizer(texts[i], hints) for i in group]
            canonical = [self._vocabulary.alphabet.canonicalize(texts[i]) for i in group]
            batch = Batch.of(features, device, canonical)
            padded = self._network(batch, criteria).float().cpu().numpy()
            for row, i in enumerate(group):
                scores[i] = padded[:, row, : len(texts[i])].copy()
        return [scores[i] for i in range(len(texts))]
