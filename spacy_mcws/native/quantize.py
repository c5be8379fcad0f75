"""Turns float weights into the arrays that src/engine.h describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..architecture import BIGRAM_WEIGHTS, Weights, quantize_bigrams
from ..text._features import N_MATCH_SLOTS
from ..text.lexicon import criterion_bit
from ._network import LAYOUT, Head, Lstm, Trunk

_CELLS, _TILE, _RUN = LAYOUT["CELLS"], LAYOUT["TILE"], LAYOUT["RUN"]
_LEVELS, _ZERO, _PRESENT = LAYOUT["LEVELS"], LAYOUT["ZERO"], LAYOUT["PRESENT"]
# What a half-run's weights of one sign may add up to before rounding, which adds at most a half
# to each, so that their products with inputs of up to 127 fit int16.
_MAX_RUN_SUM = 32767 // 127 - _RUN // 4


class Columns(NamedTuple):
    """Where a vector lies in a character's row of bytes, and what those bytes mean."""

    start: int
    width: int
    step: float = 1 / _LEVELS
    zero: int = _ZERO


@dataclass
class _Cursor:
    """Hands out the columns of a row of bytes, and of a row of float states."""

    column: int = 0
    state: int = 0


class Quantizer:
    """Builds the trunk at once and each head on request: a head's character table is large."""

    def __init__(self, weights: Weights) -> None:
        self._arrays, self._shape = weights.arrays, weights.architecture
        shape = self._shape
        levels, step = quantize_bigrams(self._arrays[BIGRAM_WEIGHTS])
        lexicon_width = _round_up(shape.lexicon_width, LAYOUT["LEXICON_BLOCK"])
        self._embedded = [
            Columns(0, 2 * shape.bigram_width, step),
            Columns(2 * shape.bigram_width, shape.lexicon_width),
        ]
        own_column = 2 * shape.bigram_width + lexicon_width
        self._own = Columns(own_column, N_MATCH_SLOTS * bool(lexicon_width), 1 / _PRESENT, 0)
        self._cursor = _Cursor(column=_round_up(own_column + self._own.width, _CELLS))
        lstms, self._shared = self._layer("shared", self._embedded, True, self._cursor)

        n_private = sum(
            name.startswith("heads.0.") and "weight_hh" in name for name in self._arrays
        )
        private_width = _round_up(shape.private_width, _CELLS)
        self._n_states = self._cursor.state + n_private * private_width
        lexicon = np.zeros((N_MATCH_SLOTS * shape.n_lexicon_bits + 1, lexicon_width), np.float32)
        if lexicon_width:
            lexicon[:-1, : shape.lexicon_width] = self._arrays["embed.lexicon.weight"].T
            lexicon[-1, : shape.lexicon_width] = self._arrays["embed.lexicon.bias"]
        self.trunk = Trunk(
            bigrams=(levels + _ZERO).view(np.uint8),
            lexicon=_aligned(lexicon[:-1]),
            lexicon_bias=_aligned(lexicon[-1]),
            lstms=lstms,
            own_column=own_column,
            n_columns=self._cursor.column + n_private * private_width,
            n_states=self._n_states,
            max_tiles=_round_up(max(shape.shared_width, shape.private_width), _CELLS) // _CELLS,
        )

    def head(self, index: int) -> Head:
        shape, name = self._shape, f"heads.{index}"
        cursor = _Cursor(self._cursor.column, self._cursor.state)
        inputs = [*self._embedded, self._own, *self._shared * shape.private_reads_shared]
        lstms, outputs = self._layer(f"{name}.private.0", inputs, True, cursor)
        stacked, stacked_outputs = self._layer(f"{name}.private.1", outputs, False, cursor)
        scored = self._shared * shape.scorer_reads_shared + (stacked_outputs or outputs)
        # States lie in the same order as their bytes, so one offset turns a column into a state.
        offset = cursor.column - cursor.state
        scorer = np.zeros((4, self._n_states), dtype=np.float32)
        scorer[:, _indices(scored) - offset] = self._arrays[f"{name}.scorer.weight"]
        bias = self._arrays[f"{name}.scorer.bias"]
        return Head(self.trunk, lstms + stacked, _aligned(scorer), bias, criterion_bit(index))

    def _layer(
        self, name: str, inputs: Sequence[Columns], reads_chars: bool, cursor: _Cursor
    ) -> tuple[list[Lstm], list[Columns]]:
        """The directions of a layer and their outputs, or nothing if there is no such layer."""
        lstms, outputs = [], []
        for reverse in (0, 1):
            prefix = f"{name}.directions.{reverse}."
            if prefix + "weight_hh_l0" in self._arrays:
                lstms.append(self._lstm(prefix, inputs, reads_chars, reverse, cursor))
                outputs.append(
                    Columns(cursor.column, self._arrays[prefix + "weight_hh_l0"].shape[1])
                )
                cursor.column += _round_up(outputs[-1].width, _CELLS)
                cursor.state += _round_up(outputs[-1].width, _CELLS)
        return lstms, outputs

    def _lstm(
        self, prefix: str, inputs: Sequence[Columns], reads_chars: bool, reverse: int, at: _Cursor
    ) -> Lstm:
        from_input, from_state, bias_a, bias_b = (
            _tile_order(self._arrays[f"{prefix}{name}_l0"])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        char_gates, char_step = None, 0.0
        if reads_chars:
            n_char_inputs = self._shape.char_width
            chars = self._arrays["embed.chars.weight"]
            char_gates, char_step = _char_gates(chars, from_input[:, :n_char_inputs])
            from_input = from_input[:, n_char_inputs:]
        input_weights, input_scales, input_offsets = _quantize(from_input, inputs, 8)
        state = [Columns(0, from_state.shape[1])]
        recurrent_weights, recurrent_scales, state_offsets = _quantize(from_state, state, _CELLS)
        return Lstm(
            input_weights=input_weights,
            input_scales=input_scales,
            recurrent_weights=recurrent_weights,
            recurrent_scales=recurrent_scales,
            bias=_aligned((bias_a + bias_b - input_offsets - state_offsets).astype(np.float32)),
            char_gates=char_gates,
            char_step=char_step,
            input_column=inputs[0].start,
            output_column=at.column,
            state_column=at.state,
            reverse=reverse,
        )


def _tile_order(gates: np.ndarray) -> np.ndarray:
    """From torch's rows [gate][cell] to [tile][gate][cell], padded, with the sigmoids halved."""
    by_gate = gates.reshape(4, len(gates) // 4, -1) * np.array([0.5, 0.5, 1, 0.5])[:, None, None]
    padded = np.pad(by_gate, [(0, 0), (0, -by_gate.shape[1] % _CELLS), (0, 0)])
    tiled = padded.reshape(4, -1, _CELLS, padded.shape[2]).swapaxes(0, 1)
    return tiled.reshape(-1, *gates.shape[1:])


def _char_gates(chars: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    # In float64, so that the rounding does not depend on how the BLAS orders its sums.
    gates = chars.astype(np.float64) @ weights.T
    step = float(np.float32(max(gates.max(), -gates.min(), 1e-6) / 32000))
    gates /= step
    return _aligned(np.rint(gates, out=gates).astype(np.int16)), step


def _quantize(
    weights: np.ndarray, inputs: Sequence[Columns], multiple: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Tiled bytes, a scale for each gate, and what the inputs' zero points add to each gate."""
    columns = _indices(inputs) - inputs[0].start
    widths = [part.width for part in inputs]
    n_inputs = _round_up(int(columns.max()) + 1, multiple)
    spread = np.zeros((len(weights), _round_up(n_inputs, _RUN)))
    spread[:, columns] = weights * np.repeat([part.step for part in inputs], widths)
    halves = spread.reshape(len(spread), -1, _RUN // 4, 2, 2)
    sums = np.maximum(halves.clip(min=0).sum((2, 4)), -halves.clip(max=0).sum((2, 4)))
    scales = np.maximum(sums.max((1, 2)) / _MAX_RUN_SUM, np.abs(spread).max(1) / 127).clip(1e-12)
    levels = np.rint(spread[:, :n_inputs] / scales[:, None])
    offsets = levels[:, columns] @ np.repeat([part.zero for part in inputs], widths) * scales
    tiled = levels.astype(np.int8).reshape(-1, _TILE, n_inputs // 4, 4).swapaxes(1, 2)
    return _aligned(tiled.reshape(len(tiled), -1)), _aligned(scales.astype(np.float32)), offsets


def _indices(parts: Sequence[Columns]) -> np.ndarray:
    return np.concatenate([np.arange(part.start, part.start + part.width) for part in parts])


def _round_up(number: int, multiple: int) -> int:
    return number + -number % multiple


def _aligned(array: np.ndarray) -> np.ndarray:
    """A copy that starts on a cache line, so that no vector load spans two."""
    memory = np.empty(array.nbytes + 64, dtype=np.uint8)
    start = -memory.ctypes.data % 64
    copy = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
