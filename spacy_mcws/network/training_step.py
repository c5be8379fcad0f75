"""The paper's three losses, and the optimizer step that follows them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import Batch
from .network import Network
from .precision import in_bfloat16

_BETAS = (0.9, 0.98)
_MAX_GRADIENT_NORM = 1.0
# Bigram values are saved with seven bits, so one outlier would coarsen the whole table.
_MAX_EMBEDDING_VALUE = 2.0


@dataclass(frozen=True, kw_only=True)
class Objective:
    adversary_weight: float = 0.05  # the paper's lambda; 0 trains with no adversary
    dropout_prob: float = 0.2
    freeze_shared: bool = False
    bfloat16: bool = False  # but for the CRF, whose sums need full precision


def losses(
    network: Network, index: int, batch: Batch, tags: Tensor, objective: Objective
) -> dict[str, Tensor]:
    """The terms of equation 22, as losses a character. Each reaches only its own parameters."""
    shared, (emissions,) = _emit(network, [index], batch, objective)
    n_chars = batch.mask.sum()
    terms = {"segmentation": network.head(index).crf(emissions, tags, batch.mask).sum() / n_chars}
    discriminator = network.discriminator
    if discriminator is not None and objective.adversary_weight and not objective.freeze_shared:
        pooled = mean_states(shared.float(), batch.mask)
        terms["discriminator"] = (
            -discriminator(pooled.detach()).log_softmax(1)[:, index].sum() / n_chars
        )
        guess = functional.linear(
            pooled, discriminator.weight.detach(), discriminator.bias.detach()
        ).log_softmax(1)
        terms["entropy"] = objective.adversary_weight * (guess.exp() * guess).sum() / n_chars
    return terms


def distillation_loss(
    network: Network, batch: Batch, probs: Mapping[int, Tensor], objective: Objective
) -> Tensor:
    """The loss a character against a teacher's probabilities, keyed by their criterion's index.

    The text says nothing of the criterion here, so the adversary has no part.
    """
    _, emissions = _emit(network, probs, batch, objective)
    terms = [
        network.head(index).crf.cross_entropy(scores, wanted, batch.mask)
        for scores, (index, wanted) in zip(emissions, probs.items(), strict=True)
    ]
    return torch.stack(terms).mean(0).sum() / batch.mask.sum()


def _emit(
    network: Network, indices: Iterable[int], batch: Batch, objective: Objective
) -> tuple[Tensor, list[Tensor]]:
    """The shared states, and each criterion's emissions."""
    with in_bfloat16(network.device, objective.bfloat16):
        with torch.set_grad_enabled(not objective.freeze_shared):
            embedded, shared = network.encode(batch, objective.dropout_prob)
        return shared, [network.emit(index, batch, embedded, shared).float() for index in indices]


def mean_states(states: Tensor, mask: Tensor) -> Tensor:
    weights = mask / mask.sum(1, keepdim=True)
    return (weights[:, None] @ states).squeeze(1)


def _depths(encoder: nn.Module) -> dict[Tensor, int]:
    """How many layers lie above each parameter's own."""
    layers = {
        parameter: next((int(part) for part in name.split(".") if part.isdigit()), -1)
        for name, parameter in encoder.named_parameters()
    }
    top = max(layers.values())
    return {parameter: top - layer for parameter, layer in layers.items()}


class TrainingStep:
    """Adam that touches only what a batch used: one head, and a few rows of each table."""

    def __init__(
        self, network: Network, transformer_rate_share: float = 1.0, layer_decay: float = 1.0
    ) -> None:
        self.network = network
        self._tables = [network.embed.chars.weight, network.embed.bigrams.weight]
        self._dense = [p for p in network.parameters() if all(p is not t for t in self._tables)]
        depths = {} if network.transformer is None else _depths(network.transformer)
        by_share = defaultdict(list)
        for p in self._dense:
            share = transformer_rate_share * layer_decay ** depths[p] if p in depths else 1.0
            by_share[share].append(p)
        groups = [{"params": group, "share": share} for share, group in by_share.items()]
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.Adam(groups, betas=_BETAS, fused=True),
            torch.optim.SparseAdam([{"params": self._tables, "share": 1.0}], betas=_BETAS),
        ]

    def backward(self, index: int, batch: Batch, tags: Tensor, objective: Objective) -> Tensor:
        terms = losses(self.network, index, batch, tags, objective)
        torch.stack(list(terms.values())).sum().backward()
        return terms["segmentation"].detach()

    def distill(self, batch: Batch, probs: Mapping[int, Tensor], objective: Objective) -> Tensor:
        loss = distillation_loss(self.network, batch, probs, objective)
        loss.backward()
        return loss.detach()

    def step(self, learn_rate: float) -> None:
        nn.utils.clip_grad_norm_(self._dense, _MAX_GRADIENT_NORM)
        bigrams = self.network.embed.bigrams.weight
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = learn_rate * group["share"]
            optimizer.step()
        if bigrams.grad is not None:
            rows = bigrams.grad._indices()[0]
            bigrams.data[rows] = bigrams.data[rows].clamp_(
                -_MAX_EMBEDDING_VALUE, _MAX_EMBEDDING_VALUE
            )
        for parameter in self._dense + self._tables:
            parameter.grad = None
