"""A run's weights and its optimizers' moments: all that it needs to go on after it is killed."""

import hashlib
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import nn

from ...files.storage import pack, unpack, write_bytes

SECONDS_BETWEEN = 600
_VERSION = 1


def digest(parts: Iterable[object]) -> str:
    """Of arrays and bytes, and of anything else by its repr."""
    hashed = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            part = part.tobytes()
        hashed.update(part if isinstance(part, bytes) else repr(part).encode())
    return hashed.hexdigest()


@dataclass
class Checkpoint:
    path: Path
    run: str  # a digest of its settings and data: the checkpoint of another run is ignored
    network: nn.Module
    optimizers: Sequence[torch.optim.Optimizer]
    _last_save: float = field(default_factory=time.monotonic)

    def save_if_due(self, n_steps_done: int) -> None:
        if time.monotonic() - self._last_save >= SECONDS_BETWEEN:
            self.save(n_steps_done)
            self._last_save = time.monotonic()

    def save(self, n_steps_done: int) -> None:
        values = {f"network/{name}": value for name, value in self.network.state_dict().items()}
        for number, optimizer in enumerate(self.optimizers):
            for parameter, moments in optimizer.state_dict()["state"].items():
                values |= {f"{number}/{parameter}/{name}": value for name, value in moments.items()}
        arrays = {name: torch.as_tensor(value).cpu().numpy() for name, value in values.items()}
        meta = {"run": self.run, "n_steps_done": n_steps_done}
        write_bytes(self.path, pack("checkpoint", _VERSION, arrays, meta))

    def restore(self) -> int:
        """The number of steps that are done."""
        arrays, meta = unpack("checkpoint", _VERSION, self.path) if self.path.exists() else ({}, {})
        if meta.get("run") != self.run:
            return 0
        weights = {}
        states: list[dict[int, dict]] = [{} for _ in self.optimizers]
        for key, array in arrays.items():
            owner, *path = key.split("/")
            if owner == "network":
                weights[path[0]] = torch.tensor(array)
            else:
                value = array.item() if path[1] == "step" else torch.tensor(array)
                states[int(owner)].setdefault(int(path[0]), {})[path[1]] = value
        self.network.load_state_dict(weights)
        for optimizer, state in zip(self.optimizers, states, strict=True):
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        print(f"Resuming after step {meta['n_steps_done']}.", file=sys.stderr)
        return meta["n_steps_done"]

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
