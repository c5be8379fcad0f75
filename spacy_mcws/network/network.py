"""The shared-private models I, II and III, the single-corpus baselines, and the teacher."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..model.architecture import LIGHT, N_TAGS, Architecture, Weights
from ..text._features import N_MATCH_SLOTS
from ..text.lexicon import criterion_bit
from .batch import Batch
from .crf import CRF
from .layers import BiLSTM, Embed, Embedded


class Head(nn.Module):
    """All that belongs to one criterion: its private layer, its scorer and its CRF."""

    def __init__(self, shape: Architecture, *, embed_width: int, shared_width: int) -> None:
        super().__init__()
        width = embed_width + N_MATCH_SLOTS * bool(shape.lexicon_width)
        width += shared_width // (1 + shape.is_crossed) * shape.private_reads_shared
        self.private = nn.ModuleList()
        for _ in range(2 if shape.variant == "stacked-bilstm" else 1):
            layer = BiLSTM(
                input_width=width, width=shape.private_width, bidirectional=shape.variant != "lstm"
            )
            self.private.append(layer)
            width = layer.width
        self.scorer = nn.Linear(width + shared_width * shape.scorer_reads_shared, shape.n_scores)
        self.crf = CRF()


class LightHead(nn.Module):
    """A teacher's criterion scales and shifts the shared states, and adds its own words.

    All criteria train one scorer. Each corrects it with its own, which starts at zero.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(width))
        self.shift = nn.Linear(N_MATCH_SLOTS, width)
        self.correction = nn.Parameter(torch.zeros(N_TAGS, width))
        self.crf = CRF()

    def forward(self, shared: Tensor, own_matches: Tensor, scorer: nn.Linear) -> Tensor:
        states = functional.gelu(shared * self.scale + self.shift(own_matches))
        return functional.linear(states, scorer.weight + self.correction, scorer.bias)


def _shared_layer(shape: Architecture, input_width: int) -> Any:
    if shape.transformer is None:
        return BiLSTM(input_width=input_width, width=shape.shared_width)
    from .transformer import transformer_layer

    return transformer_layer(shape, input_width)


class Network(nn.Module):
    """Dropout is an argument and not a mode, so threads can share one network."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = shape = architecture
        self.embed = Embed(shape)
        self.shared = None
        self.discriminator = None
        shared_width = 0
        if shape.has_shared:
            self.shared = _shared_layer(shape, self.embed.width)
            shared_width = self.shared.width
            self.discriminator = nn.Linear(shared_width, shape.n_shared_criteria)
        self.scorer = nn.Linear(shared_width, N_TAGS) if shape.variant == LIGHT else None
        self.heads = nn.ModuleList(
            LightHead(shared_width)
            if shape.variant == LIGHT
            else Head(shape, embed_width=self.embed.width, shared_width=shared_width)
            for _ in range(shape.n_heads)
        )

    @classmethod
    def from_weights(cls, weights: Weights) -> "Network":
        with torch.random.fork_rng(devices=[]):
            network = cls(weights.architecture)
        network.load_state_dict({name: torch.tensor(a) for name, a in weights.arrays.items()})
        return network

    def to_weights(self) -> Weights:
        arrays = {name: value.cpu().numpy().copy() for name, value in self.state_dict().items()}
        return Weights(self.architecture, arrays)

    @property
    def device(self) -> torch.device:
        return self.embed.chars.weight.device

    @property
    def transformer(self) -> nn.Module | None:
        """The Hugging Face encoder, if the shared layer has one."""
        return getattr(getattr(self.shared, "reader", self.shared), "encoder", None)

    def head(self, index: int) -> Head | LightHead:
        head = self.heads[index]
        assert isinstance(head, Head | LightHead)
        return head

    def forward(self, batch: Batch, criteria: Sequence[int]) -> Tensor:
        """Emissions, criteria × texts × characters × tags. The shared layer runs once."""
        embedded, shared = self.encode(batch)
        return torch.stack([self.emit(index, batch, embedded, shared) for index in criteria])

    def encode(self, batch: Batch, dropout_prob: float = 0) -> tuple[Embedded, Tensor]:
        """The embeddings and the shared states, neither of which depends on the criterion."""
        embedded = self.embed(batch, dropout_prob)
        if self.shared is None:
            return embedded, embedded.chars[..., :0]
        if self.architecture.transformer is not None:
            return embedded, self.shared(batch, embedded, dropout_prob)
        return embedded, self.shared(embedded.by_direction(), batch.mask)

    def emit(self, index: int, batch: Batch, embedded: Embedded, shared: Tensor) -> Tensor:
        head = self.head(index)
        if isinstance(head, LightHead):
            assert self.scorer is not None
            return head(shared, _own_matches(batch, index), self.scorer)
        states = self.private_states(index, batch, embedded, shared)
        if self.architecture.scorer_reads_shared:
            states = torch.cat([shared, states], 2)
        return head.scorer(states)

    def private_states(
        self, index: int, batch: Batch, embedded: Embedded, shared: Tensor
    ) -> Tensor:
        shape, head = self.architecture, self.head(index)
        assert isinstance(head, Head)
        extra = [_own_matches(batch, index)] * bool(shape.lexicon_width)
        seen: Sequence[Tensor] = ()
        if shape.private_reads_shared:
            seen = shared.chunk(2, 2)[::-1] if shape.is_crossed else (shared, shared)
        inputs = embedded.by_direction(*extra, last=seen)
        for layer in head.private:
            states = layer(inputs, batch.mask)
            inputs = (states, states)
        return states


def _own_matches(batch: Batch, index: int) -> Tensor:
    return (batch.matches & criterion_bit(index)).clamp_(max=1).float()
