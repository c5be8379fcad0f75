"""A Hugging Face encoder as the shared layer, with one state for each character."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel

from .batch import Batch, pad
from .layers import Embedded

_MAX_PIECES = 512
_OVERLAP_SHARE = 1 / 8


class TransformerLayer(nn.Module):
    """`description` has the encoder's `config` and its `tokenizer`, so nothing is downloaded."""

    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__()
        config = AutoConfig.for_model(**description["config"])
        self.encoder = AutoModel.from_config(config).float()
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
        return self.read(batch.texts, use_dropout=dropout_prob > 0)

    def read(self, texts: Sequence[str], *, use_dropout: bool) -> Tensor:
        self.encoder.train(use_dropout)
        windows, places = self.align(texts)
        device = self.encoder.device
        ids = pad([np.array(window.ids) for window in windows], device)
        attended = pad([np.array(window.attention_mask) for window in windows], device)
        states = self.encoder(input_ids=ids, attention_mask=attended).last_hidden_state
        # A character with no piece, such as a space, has place -1: it reads this row of zeros.
        states = functional.pad(states, (0, 0, 0, 1))
        window, piece = pad(places, device).unbind(2)
        return states[window, piece]

    def align(self, texts: Sequence[str]) -> tuple[list[Encoding], list[np.ndarray]]:
        """The windows of all texts, and for each character its window and its piece in that.

        Where windows overlap, a character takes the one in which it is farther from the edge.
        """
        windows: list[Encoding] = []
        places = []
        for text in texts:
            first = self._tokenizer.encode(text)
            place = np.full((len(text), 2), -1)
            best_margin = np.full(len(text), -1)
            for window in (first, *first.overflowing):
                for piece, (start, end) in enumerate(window.offsets):
                    margin = min(piece, len(window) - 1 - piece)
                    for char in range(start, end):
                        if margin > best_margin[char]:
                            best_margin[char], place[char] = margin, (len(windows), piece)
                windows.append(window)
            places.append(place)
        return windows, places
