"""The training loop, and its schedule."""

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ...network.batch import by_length
from .checkpoint import Checkpoint, digest

_WARMUP_SHARE = 0.05
_T = TypeVar("_T")


def rate_share(step: int, n_steps: int, warmup_share: float = _WARMUP_SHARE) -> float:
    """A linear warm-up, then a linear decay to zero."""
    return max(min((step + 1) / max(warmup_share * n_steps, 1), 1 - step / n_steps), 0)


def shuffled_batches(
    items: Sequence[_T], length: Callable[[_T], int], batch_size: int, rng: random.Random
) -> list[list[_T]]:
    """One epoch, in batches of about one length, each of at most `batch_size` once padded."""
    shuffled = list(items)
    rng.shuffle(shuffled)
    batches = by_length(shuffled, length, batch_size)
    rng.shuffle(batches)
    return batches


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    batches: Sequence[_T],
    loss: Callable[[_T, random.Random], Tensor],
    *,
    seed: int,
    checkpoint: Path | None = None,
    inputs: Iterable[object] = (),
) -> None:
    """A step for each batch. Randomness depends on the seed and the step alone, so a run that
    resumes from `checkpoint` ends as a whole one does.

    inputs: the settings and data that decide the result. With others, a run starts anew.
    """
    rates, n_steps = [group["lr"] for group in optimizer.param_groups], len(batches)
    saved = None
    if checkpoint is not None:
        saved = Checkpoint(checkpoint, digest(chain([seed, n_steps], inputs)), network, [optimizer])
    done = saved.restore() if saved else 0
    steps = range(done, n_steps)
    for step in tqdm(steps, "train", n_steps, False, initial=done, delay=2, mininterval=2):
        rng = random.Random(f"{seed} {step}")
        torch.manual_seed(rng.getrandbits(62))
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * rate_share(step, n_steps)
        descend(network, optimizer, loss(batches[step], rng))
        if saved:
            saved.save_if_due(step + 1)
    if saved:
        saved.remove()


def descend(network: nn.Module, optimizer: torch.optim.Optimizer, loss: Tensor) -> None:
    loss.backward()
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()


def cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    """The mean over the rows that have a target. A row of zeros teaches nothing."""
    return -(scores.float().log_softmax(-1) * targets).sum() / targets.sum().clamp(min=1)
