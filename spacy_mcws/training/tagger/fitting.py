"""The training loop of the teacher and the student."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ...network.batch import by_length

CPU = torch.device("cpu")
_WARMUP_SHARE = 0.05


def shuffled_batches(
    texts: Sequence[str], n_epochs: int, batch_chars: int, rng: random.Random
) -> list[list[int]]:
    """The indices of each step's texts."""
    batches = []
    for _ in range(n_epochs):
        order = rng.sample(range(len(texts)), len(texts))
        epoch = by_length(order, lambda index: len(texts[index]), batch_chars)
        rng.shuffle(epoch)
        batches += epoch
    return batches


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    batches: Sequence[list[int]],
    loss: Callable[[list[int]], Tensor],
) -> None:
    """A linear warm-up, then a linear decay to zero."""
    n_steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARMUP_SHARE * n_steps), 1 - step / n_steps)
    )
    for batch in tqdm(batches, "train", unit="step", mininterval=10):
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


def cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    """The mean over the rows that have a target."""
    return -(scores.float().log_softmax(-1) * targets).sum() / targets.sum().clamp(min=1)
