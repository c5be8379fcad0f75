"""A Hugging Face encoder as the shared layer, with one state for each character."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel

from ..model.architecture import LIGHT, Architecture
from .batch import Batch, pad
from .layers import BiLSTM, Embedded, dropout, use_onednn

_MAX_PIECES = 512
_OVERLAP_SHARE = 1 / 8
_LEVELS_A_UNIT = 32


def transformer_layer(shape: Architecture, input_width: int) -> nn.Module:
    assert shape.transformer is not None
    if shape.variant == LIGHT:
        return LightTransformer(shape.transformer, shape.lexicon_width, shape.shared_width)
    if shape.shared_width:
        return TransformerBiLSTM(shape.transformer, input_width, shape.shared_width)
    return TransformerLayer(shape.transformer)


class TransformerLayer(nn.Module):
    """`description` has the encoder's `config` and its `tokenizer`, so nothing is downloaded."""

    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__()
        config = AutoConfig.for_model(**description["config"])
        # In bfloat16 on a CPU, plain attention is twice as fast as torch's fused one.
        self.encoder = AutoModel.from_config(config, attn_implementation="eager").float()
        use_onednn(self.encoder)
        self.width: int = config.hidden_size
        # The RoBERTa family spends two positions on padding.
        n_positions = config.max_position_embeddings - 2 * ("roberta" in config.model_type)
        n_pieces = min(n_positions, _MAX_PIECES)
        self._tokenizer = Tokenizer.from_str(description["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(n_pieces, stride=int(n_pieces * _OVERLAP_SHARE))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text

    def train(self, mode: bool = True) -> Self:
        """Ignored: thinc's shim switches to training after each call, under other threads' feet."""
        return self

    def forward(self, batch: Batch, embedded: Embedded, dropout_prob: float) -> Tensor:
        return self.read(*self.align(batch.texts), use_dropout=dropout_prob > 0)

    def read(
        self,
        windows: Sequence[Encoding],
        places: Sequence[np.ndarray],
        *,
        use_dropout: bool,
        added: Tensor | None = None,
    ) -> Tensor:
        """States, texts × characters × width. `added`, of that shape too, joins the input."""
        self.encoder.train(use_dropout)
        device = self.encoder.device
        ids = pad([np.array(window.ids) for window in windows], device)
        attended = pad([np.array(window.attention_mask) for window in windows], device)
        # A character with no piece, such as a space, has place -1: a row of padding.
        place = tuple(pad(places, device).unbind(2))
        inputs = self.encoder.get_input_embeddings()(ids)
        if added is not None:
            padded = functional.pad(inputs, (0, 0, 0, 1))
            inputs = padded.index_put(place, added.to(padded.dtype), accumulate=True)[:, :-1]
        states = self.encoder(inputs_embeds=inputs, attention_mask=attended).last_hidden_state
        return functional.pad(states, (0, 0, 0, 1))[place]

    def align(self, texts: Sequence[str]) -> tuple[list[Encoding], list[np.ndarray]]:
        """The windows of all texts, and for each character its window and its piece in that.

        Where windows overlap, a character takes the one in which it is farther from the edge.
        """
        windows: list[Encoding] = []
        places = []
        for text, first in zip(texts, self._tokenizer.encode_batch(list(texts)), strict=True):
            place, best_margin = [(-1, -1)] * len(text), [-1] * len(text)
            for window in (first, *first.overflowing):
                last = len(window) - 1
                for piece, (start, end) in enumerate(window.offsets):
                    margin = min(piece, last - piece)
                    for char in range(start, end):
                        if margin > best_margin[char]:
                            best_margin[char], place[char] = margin, (len(windows), piece)
                windows.append(window)
            places.append(np.array(place, dtype=np.int64).reshape(-1, 2))
        return windows, places


class LightTransformer(nn.Module):
    """The teacher's shared layer: a token a character, with the lexicon, then two convolutions."""

    def __init__(self, description: Mapping[str, Any], lexicon_width: int, width: int) -> None:
        super().__init__()
        self.reader = TransformerLayer(description)
        self.reader.encoder.get_input_embeddings().requires_grad_(False)
        # Zero, so that the encoder first sees the input that it was pretrained on.
        self.from_lexicon = nn.Parameter(torch.zeros(lexicon_width, self.reader.width))
        self.first = nn.Conv1d(self.reader.width + lexicon_width, width, 3, padding=1)
        self.second = nn.Conv1d(width, width, 3, padding=1)
        self.width = width

    def forward(self, batch: Batch, embedded: Embedded, dropout_prob: float) -> Tensor:
        windows, places = self.reader.align([" ".join(text) for text in batch.texts])
        mask = batch.mask[..., None]
        # Word embeddings are about this small.
        added = 0.1 * (embedded.lexicon * mask) @ self.from_lexicon
        states = self.reader.read(
            windows, [place[::2] for place in places], use_dropout=dropout_prob > 0, added=added
        )
        inputs = torch.cat([dropout(states, dropout_prob), embedded.lexicon], 2) * mask
        hidden = functional.gelu(self.first(inputs.mT)) * mask.mT
        return (hidden + self.second(hidden)).mT


class TransformerBiLSTM(nn.Module):
    """A shared Bi-LSTM that also reads a frozen encoder's states, rounded to bytes."""

    def __init__(self, description: Mapping[str, Any], input_width: int, width: int) -> None:
        super().__init__()
        self.reader = TransformerLayer(description).requires_grad_(False)
        self.projection = nn.Linear(self.reader.width, width)
        self.lstm = BiLSTM(input_width=input_width + width, width=width)
        self.width = self.lstm.width

    def forward(self, batch: Batch, embedded: Embedded, dropout_prob: float) -> Tensor:
        states = self.reader(batch, embedded, 0).float()
        levels = functional.layer_norm(states, states.shape[2:]) * _LEVELS_A_UNIT
        states = dropout(levels.round().clamp(-127, 127) / _LEVELS_A_UNIT, dropout_prob)
        return self.lstm(embedded.by_direction(self.projection(states).float()), batch.mask)
