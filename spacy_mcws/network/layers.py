"""The embedding layer, the Bi-LSTM and the parts that they share with the transformer."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..model.architecture import Architecture
from ..text._features import N_MATCH_SLOTS
from .batch import Batch
from .precision import in_bfloat16


class Embedded(NamedTuple):
    chars: Tensor
    lexicon: Tensor
    right_bigrams: Tensor
    left_bigrams: Tensor

    def by_direction(self, *extra: Tensor, last: Sequence[Tensor] = ()) -> tuple[Tensor, Tensor]:
        """Each direction reads the bigram ahead of it: the one behind, it read a step ago.

        Both read `extra`, and `last` may have one more input for each.
        """
        return (
            torch.cat([self.chars, self.lexicon, self.right_bigrams, *extra, *last[:1]], 2),
            torch.cat([self.chars, self.lexicon, self.left_bigrams, *extra, *last[1:]], 2),
        )


class Embed(nn.Module):
    bits: Tensor

    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.chars = nn.Embedding(shape.n_chars, shape.char_width, sparse=True)
        self.bigrams = nn.Embedding(shape.n_bigrams, shape.bigram_width, sparse=True)
        self.lexicon = None
        if shape.lexicon_width:
            self.lexicon = nn.Linear(N_MATCH_SLOTS * len(shape.lexicon_bits), shape.lexicon_width)
        self.register_buffer("bits", torch.tensor(shape.lexicon_bits, dtype=torch.int32), False)
        self.width = shape.char_width + shape.bigram_width + shape.lexicon_width

    def forward(self, batch: Batch, dropout_prob: float) -> Embedded:
        chars, bigrams = self.chars(batch.chars), self.bigrams(batch.bigrams)
        lexicon = chars[..., :0]
        if self.lexicon is not None:
            present = (batch.matches[..., None] & self.bits).clamp_(max=1).flatten(2)
            lexicon = self.lexicon(present.float()).tanh()
        parts = (chars, lexicon, bigrams[:, 1:], bigrams[:, :-1])
        return Embedded(*(dropout(part, dropout_prob) for part in parts))


class BiLSTM(nn.Module):
    """Two LSTMs over right-padded rows, the second on each row reversed in place.

    Padding then never reaches a real character, with no packed sequence: packing would take
    torch off its fast CPU path.
    """

    def __init__(self, *, input_width: int, width: int, bidirectional: bool = True) -> None:
        super().__init__()
        self.directions = nn.ModuleList(
            nn.LSTM(input_width, width, batch_first=True) for _ in range(1 + bidirectional)
        )
        self.width = width * len(self.directions)

    def forward(self, inputs: tuple[Tensor, Tensor], mask: Tensor) -> Tensor:
        states = self._run(0, inputs[0])
        if len(self.directions) == 1:
            return states
        n_rows, n_steps = mask.shape
        steps = torch.arange(n_steps, device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
        order = (mirrored + n_steps * torch.arange(n_rows, device=mask.device)[:, None]).flatten()

        def reverse(rows: Tensor) -> Tensor:
            return rows.flatten(0, 1).index_select(0, order).view(n_rows, n_steps, -1)

        return torch.cat([states, reverse(self._run(1, reverse(inputs[1])))], 2)

    def _run(self, direction: int, inputs: Tensor) -> Tensor:
        if inputs.is_cpu and torch.is_autocast_enabled("cpu"):
            return self.directions[direction](inputs.bfloat16())[0]
        with in_bfloat16(inputs.device, False):  # or cuDNN's LSTM would run in float16
            return self.directions[direction](inputs.float())[0]


class OneDnnLinear(nn.Linear):
    """torch's default library leaves an AMD CPU's AVX-512 unused, and oneDNN does not."""

    def forward(self, input: Tensor) -> Tensor:
        is_plain = input.is_cpu and not torch.is_autocast_enabled("cpu")
        if not (is_plain and torch.backends.mkldnn.is_available()):
            return super().forward(input)
        return super().forward(input.contiguous().to_mkldnn()).to_dense()


def use_onednn(module: nn.Module) -> None:
    if torch.backends.cpu.get_cpu_capability() != "AVX512":
        return  # with AVX2 alone, converting the tensors only costs time
    for part in module.modules():
        if type(part) is nn.Linear:
            part.__class__ = OneDnnLinear


def dropout(values: Tensor, prob: float) -> Tensor:
    """Sixteen random bits a value: on a CPU, several times cheaper than torch's own dropout."""
    if not prob:
        return values
    if not values.is_cpu:
        return functional.dropout(values, prob)
    words = torch.empty(values.numel() // 4 + 1, dtype=torch.int64, device=values.device)
    draws = words.random_(-(2**63), None).view(torch.int16)[: values.numel()].view(values.shape)
    return values * (draws >= round(prob * 2**16) - 2**15).float().div_(1 - prob)
