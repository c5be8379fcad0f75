"""Lays a network out for the kernels: which layer reads and writes which columns of a row."""

from collections.abc import Sequence

import numpy as np

from ..architecture import BIGRAM_WEIGHTS, Weights, quantize_bigrams
from ..text._features import N_MATCH_SLOTS
from ..text.lexicon import criterion_bit
from ._network import LAYOUT, Head, Lstm, Trunk
from .quantize import (
    CELLS,
    Columns,
    aligned,
    as_gates,
    indices,
    lstm_arrays,
    round_up,
    scorer_arrays,
)

_LSTM_PARTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


class Layout:
    """Builds the trunk at once and each head on request: a head's character table is large.

    A row holds the left bigram, the lexicon's embedding, the criterion's own matches, the right
    bigram, and then the LSTMs' outputs. So each direction finds its inputs side by side.
    """

    def __init__(self, weights: Weights) -> None:
        self._arrays, self._shape = weights.arrays, weights.architecture
        shape = self._shape
        levels, step = quantize_bigrams(self._arrays[BIGRAM_WEIGHTS])
        left = Columns(0, shape.bigram_width, step)
        lexicon = Columns(left.width, shape.lexicon_width)
        n_own = N_MATCH_SLOTS * bool(lexicon.width)
        self._own = Columns(left.width + lexicon.width, n_own, 1 / LAYOUT["PRESENT"], 0)
        right = left._replace(start=self._own.start + n_own)
        self._embedded = ([lexicon, right], [lexicon, left])
        self._first_output = round_up(right.start + right.width, CELLS)
        lstms, self._shared = self._layer("shared", self._embedded, self._first_output)

        n_private = sum(key.startswith("heads.0.") and "weight_hh" in key for key in self._arrays)
        shared_states = len(lstms) * round_up(shape.shared_width, CELLS)
        self._first_private = self._first_output + shared_states
        self._n_states = shared_states + n_private * round_up(shape.private_width, CELLS)
        self.trunk = Trunk(
            bigrams=aligned(levels + LAYOUT["ZERO"], np.uint8),
            lexicon=self._lexicon(),
            lstms=lstms,
            own_column=self._own.start,
            right_column=right.start,
            n_columns=round_up(self._first_output + self._n_states, LAYOUT["LEXICON_BLOCK"])
            + CELLS,
            n_states=self._n_states,
            max_tiles=round_up(max(shape.shared_width, shape.private_width), CELLS) // CELLS,
        )

    def head(self, index: int) -> Head:
        shape, name = self._shape, f"heads.{index}"
        extra = [self._own, *self._shared * shape.private_reads_shared]
        inputs = [embedded + extra for embedded in self._embedded]
        lstms, outputs = self._layer(f"{name}.private.0", inputs, self._first_private)
        column = outputs[-1].start + round_up(outputs[-1].width, CELLS)
        stacked, last = self._layer(f"{name}.private.1", [outputs] * 2, column, reads_chars=False)
        scored = self._shared * shape.scorer_reads_shared + (last or outputs)
        scorer = np.zeros((4, self._n_states))
        scorer[:, indices(scored) - self._first_output] = self._arrays[f"{name}.scorer.weight"]
        bias = self._arrays[f"{name}.scorer.bias"]
        return Head(self.trunk, lstms + stacked, *scorer_arrays(scorer), bias, criterion_bit(index))

    def _lexicon(self) -> np.ndarray:
        width = self._shape.lexicon_width
        n_features = N_MATCH_SLOTS * self._shape.n_lexicon_bits
        table = np.zeros((n_features + 1, round_up(width, LAYOUT["LEXICON_BLOCK"])))
        if width:
            table[:-1, :width] = self._arrays["embed.lexicon.weight"].T
            table[-1, :width] = self._arrays["embed.lexicon.bias"]
        return as_gates(table)

    def _layer(
        self, name: str, inputs: Sequence[list[Columns]], column: int, reads_chars: bool = True
    ) -> tuple[list[Lstm], list[Columns]]:
        """The directions of a layer and their outputs, or nothing if there is no such layer."""
        chars = self._arrays["embed.chars.weight"] if reads_chars else np.zeros((1, 0))
        lstms, outputs = [], []
        for reverse, columns in enumerate(inputs):
            keys = [f"{name}.directions.{reverse}.{part}_l0" for part in _LSTM_PARTS]
            if keys[0] not in self._arrays:
                continue
            from_input, from_state, *biases = (self._arrays[key] for key in keys)
            lstms.append(
                Lstm(
                    **lstm_arrays(from_input, from_state, np.add(*biases), chars, columns),
                    input_column=int(indices(columns).min()),
                    output_column=column,
                    state_column=column - self._first_output,
                    reverse=reverse,
                )
            )
            outputs.append(Columns(column, from_state.shape[1]))
            column += round_up(from_state.shape[1], CELLS)
        return lstms, outputs
