"""Rounds one layer's float weights to the arrays that src/engine.h describes."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from ..files.forks import LOCK
from ._network import LAYOUT

CELLS = LAYOUT["CELLS"]
_TILE, _RUN = LAYOUT["TILE"], LAYOUT["RUN"]
# What a half-run's weights of one sign may add up to before rounding, which adds at most a half
# to each, so that their products with inputs of up to 127 fit int16.
_MAX_RUN_SUM = 32767 // 127 - _RUN // 4
# Far above any trained model's, and low enough that no rescaled sum leaves int32.
_MAX_SCALE = 64
_CHARS_AT_ONCE = 256  # so that their floats stay in the cache
_HUGE_PAGE = 2 << 20


class Columns(NamedTuple):
    """Where a vector lies in a character's row of bytes, and what those bytes mean."""

    start: int
    width: int
    step: float = 1 / LAYOUT["LEVELS"]
    zero: int = LAYOUT["ZERO"]


def lstm_arrays(
    from_input: np.ndarray,
    from_state: np.ndarray,
    bias: np.ndarray,
    chars: np.ndarray,
    inputs: Sequence[Columns],
) -> dict[str, np.ndarray]:
    """`from_input` has the columns of `chars`, which may be none, and then those of `inputs`."""
    from_input, from_state, bias = map(_tile_order, (from_input, from_state, bias))
    input_weights, input_zeros = _spread(from_input[:, chars.shape[1] :], inputs, 8)
    state_weights, state_zeros = _spread(from_state, [Columns(0, from_state.shape[1])], CELLS)
    steps = np.maximum(_finest_step(input_weights), _finest_step(state_weights))
    input_levels, state_levels = (
        np.rint(w / steps[:, None]) for w in (input_weights, state_weights)
    )
    with LOCK:  # a fork during a BLAS product hangs both processes
        offsets = -(input_levels @ input_zeros + state_levels @ state_zeros)
        char_gates = _char_gates(chars, from_input[:, : chars.shape[1]], bias)
    return {
        "input_weights": _tiled(input_levels),
        "recurrent_weights": _tiled(state_levels),
        "offsets": aligned(offsets, np.int32),
        "scales": aligned((steps * LAYOUT["GATE_ONE"]).clip(max=_MAX_SCALE), np.float32),
        "char_gates": char_gates,
    }


def scorer_arrays(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Levels, whose products with states add up within int32, and a scale for each tag."""
    sizes = np.abs(weights.astype(np.float64))
    steps = np.maximum(sizes.sum(1) / (65535 - weights.shape[1]), sizes.max(1) / 32767).clip(1e-12)
    return np.rint(weights / steps[:, None]), aligned(steps / LAYOUT["STATE_ONE"], np.float32)


def lexicon_rows(by_bit: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """From weights [slot][bit][width]."""
    return aligned(_as_gates(np.vstack([*by_bit, bias])), np.int16)


def indices(parts: Sequence[Columns]) -> np.ndarray:
    return np.concatenate([np.arange(part.start, part.start + part.width) for part in parts])


def round_up(number: int, multiple: int) -> int:
    return number + -number % multiple


def aligned(array: np.ndarray, dtype: type) -> np.ndarray:
    """A copy that starts on a cache line, so that no vector load spans two."""
    copy = _empty_aligned(array.shape, dtype)
    copy[...] = array
    return copy


def _empty_aligned(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    n_bytes = prod(shape) * np.dtype(dtype).itemsize
    # Tables that are read at random start on a huge page, of which numpy asks Linux from 4 MB up.
    boundary = _HUGE_PAGE if n_bytes > _HUGE_PAGE // 2 else 64
    memory = np.empty(n_bytes + 2 * boundary, dtype=np.uint8)
    start = -memory.ctypes.data % boundary
    return memory[start : start + n_bytes].view(dtype).reshape(shape)


def _as_gates(values: np.ndarray) -> np.ndarray:
    """Overwrites `values`."""
    values *= LAYOUT["GATE_ONE"]
    return np.rint(values, out=values).clip(-32767, 32767, out=values)


def _char_gates(chars: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    gates = _empty_aligned((len(chars), len(bias)), np.int16)
    for start in range(0, len(chars), _CHARS_AT_ONCE):
        block = slice(start, start + _CHARS_AT_ONCE)
        # In float64, so that the rounding does not depend on how the BLAS orders its sums.
        gates[block] = _as_gates(chars[block].astype(np.float64) @ weights.T + bias)
    return gates


def _tile_order(gates: np.ndarray) -> np.ndarray:
    """From torch's rows [gate][cell] to [tile][gate][cell], padded, with the sigmoids halved."""
    by_gate = gates.reshape(4, len(gates) // 4, -1) * np.array([0.5, 0.5, 1, 0.5])[:, None, None]
    padded = np.pad(by_gate, [(0, 0), (0, -by_gate.shape[1] % CELLS), (0, 0)])
    tiled = padded.reshape(4, -1, CELLS, padded.shape[2]).swapaxes(0, 1)
    return tiled.reshape(-1, *gates.shape[1:])


def _spread(
    weights: np.ndarray, inputs: Sequence[Columns], multiple: int
) -> tuple[np.ndarray, np.ndarray]:
    """The weight of each byte from the first input's to the last's, and each byte's zero."""
    columns = indices(inputs) - indices(inputs).min()
    widths = [part.width for part in inputs]
    spread = np.zeros((len(weights), round_up(int(columns.max()) + 1, multiple)))
    spread[:, columns] = weights * np.repeat([part.step for part in inputs], widths)
    zeros = np.zeros(spread.shape[1])
    zeros[columns] = np.repeat([part.zero for part in inputs], widths)
    return spread, zeros


def _finest_step(weights: np.ndarray) -> np.ndarray:
    padded = np.pad(weights, [(0, 0), (0, -weights.shape[1] % _RUN)])
    halves = padded.reshape(len(padded), -1, _RUN // 4, 2, 2)
    sums = np.maximum(halves.clip(min=0).sum((2, 4)), -halves.clip(max=0).sum((2, 4)))
    return np.maximum(sums.max((1, 2)) / _MAX_RUN_SUM, np.abs(weights).max(1) / 127).clip(1e-12)


def _tiled(levels: np.ndarray) -> np.ndarray:
    tiles = levels.reshape(-1, _TILE, levels.shape[1] // 4, 4).swapaxes(1, 2)
    return aligned(tiles.reshape(len(tiles), -1), np.int8)
