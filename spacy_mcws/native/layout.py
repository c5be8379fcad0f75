"""Lays a network out for the kernels: which layer reads and writes which columns of a row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..files.storage import Arrays
from ..model.architecture import CHAR_WEIGHTS, LEXICON_WEIGHTS, N_TAGS, Weights
from ..text._features import N_MATCH_SLOTS
from ..text.lexicon import criterion_bit
from ._network import LAYOUT, Head, Lstm, Trunk
from .quantize import (
    CELLS,
    Columns,
    aligned,
    indices,
    lexicon_rows,
    lstm_arrays,
    round_up,
    scorer_arrays,
)

_LSTM_PARTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


class _Place(NamedTuple):
    """Where a direction writes: as bytes in a row, and in full among the states for the scorer."""

    column: int
    state: int


class _Layer(NamedTuple):
    lstms: list[Lstm]
    outputs: list[Columns]
    states: list[Columns]


class RowLayout:
    """Builds the trunk at once and each head on request: a head's character table is large.

    A row holds the left bigram, the lexicon's embedding, the criterion's own matches, the right
    bigram, and then the LSTMs' outputs. So each direction finds its inputs side by side. To keep
    that so in a crossed model, the shared layer's forward output comes before the left bigram.
    """

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._arrays, self._shape = weights.stored, weights.architecture
        shape = self._shape
        levels, step = weights.bigram_levels()
        bigrams = aligned(levels.view(np.uint8), np.uint8)
        bigrams += LAYOUT["ZERO"]
        shared_width = round_up(shape.shared_width, CELLS)
        left = Columns(shared_width * shape.is_crossed, shape.bigram_width, step)
        lexicon = Columns(left.start + left.width, shape.lexicon_width)
        n_own = N_MATCH_SLOTS * bool(lexicon.width)
        self._own = Columns(lexicon.start + lexicon.width, n_own, 1 / LAYOUT["PRESENT"], 0)
        right = left._replace(start=self._own.start + n_own)
        self._embedded = ([lexicon, right], [lexicon, left])
        free = round_up(right.start + right.width, CELLS)
        columns = [0, free] if shape.is_crossed else [free, free + shared_width]
        places = [_Place(column, i * shared_width) for i, column in enumerate(columns)]
        self._shared = _layer(self._arrays, "shared", self._embedded, places)

        n_private = sum(key.startswith("heads.0.") and "weight_hh" in key for key in self._arrays)
        private_width = round_up(shape.private_width, CELLS)
        column, state = columns[1] + shared_width, 2 * shared_width
        self._private = [
            _Place(column + i * private_width, state + i * private_width) for i in range(n_private)
        ]
        # The columns of the last layer's two directions.
        self.top = Columns(column + (n_private - 2) * private_width, 2 * private_width)
        self._n_states = state + n_private * private_width
        self.trunk = Trunk(
            bigrams=bigrams,
            lexicon=self._lexicon(),
            lstms=self._shared.lstms,
            left_column=left.start,
            own_column=self._own.start,
            right_column=right.start,
            n_columns=round_up(column + n_private * private_width, LAYOUT["LEXICON_BLOCK"]) + CELLS,
            n_states=self._n_states,
            max_tiles=round_up(max(shape.shared_width, shape.private_width), CELLS) // CELLS,
        )

    def head(self, index: int) -> Head:
        arrays, shape, name = self._arrays, self._shape, f"heads.{index}"
        shared = self._shared.outputs * shape.private_reads_shared
        seen = (shared[1:], shared[:1]) if shape.is_crossed else (shared, shared)
        inputs = [[*self._embedded[i], self._own, *seen[i]] for i in range(2)]
        first = _layer(arrays, f"{name}.private.0", inputs, self._private[:2])
        second = _layer(
            arrays, f"{name}.private.1", [first.outputs] * 2, self._private[2:], reads_chars=False
        )
        scored = self._shared.states * shape.scorer_reads_shared + (second.states or first.states)
        scorer = _scorer(arrays, f"{name}.scorer", scored, self._n_states)
        lstms = first.lstms + second.lstms
        transitions, bit = self._weights.transitions(index), criterion_bit(index)
        return Head(self.trunk, lstms, *scorer, transitions, bit)

    def _lexicon(self) -> np.ndarray:
        width, bits = self._shape.lexicon_width, self._shape.lexicon_bits
        padded = round_up(width, LAYOUT["LEXICON_BLOCK"])
        by_bit = np.zeros((N_MATCH_SLOTS, LAYOUT["MATCH_BITS"], padded))
        bias = np.zeros(padded)
        if width:
            weights = self._arrays[LEXICON_WEIGHTS].T.reshape(N_MATCH_SLOTS, len(bits), width)
            by_bit[:, [bit.bit_length() - 1 for bit in bits], :width] = weights
            bias[:width] = self._arrays["embed.lexicon.bias"]
        return lexicon_rows(by_bit, bias)


def word_head(arrays: Arrays, n_inputs: int) -> Head:
    """A parser's two layers and scorer. A row has a word's inputs, then the LSTMs' outputs."""
    width = round_up(arrays["layers.0.directions.0.weight_hh_l0"].shape[1], CELLS)
    places = [_Place(round_up(n_inputs, CELLS) + i * width, i % 2 * width) for i in range(4)]
    first = _layer(arrays, "layers.0", [[Columns(0, n_inputs)]] * 2, places[:2], reads_chars=False)
    second = _layer(arrays, "layers.1", [first.outputs] * 2, places[2:], reads_chars=False)
    trunk = Trunk(
        bigrams=np.zeros((1, 0), np.uint8),
        lexicon=np.zeros((N_MATCH_SLOTS * LAYOUT["MATCH_BITS"] + 1, 0), np.int16),
        lstms=[],
        left_column=0,
        own_column=0,
        right_column=0,
        n_columns=places[-1].column + width + CELLS,
        n_states=2 * width,
        max_tiles=width // CELLS,
    )
    scorer = _scorer(arrays, "scorer", second.states, 2 * width)
    return Head(trunk, first.lstms + second.lstms, *scorer, np.zeros((N_TAGS,) * 2, np.float32), 0)


def _scorer(
    arrays: Arrays, name: str, scored: list[Columns], n_states: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    weight, bias = (arrays[f"{name}.{part}"] for part in ("weight", "bias"))
    n_more = -len(weight) % N_TAGS  # the kernels score so many at a time
    scorer, bias = np.zeros((len(weight) + n_more, n_states)), np.pad(bias, (0, n_more))
    scorer[: len(weight), indices(scored)] = weight
    levels, scales = scorer_arrays(scorer)
    return aligned(levels[:, scored[0].start :], np.int16), scales, bias


def _layer(
    arrays: Arrays,
    name: str,
    inputs: Sequence[list[Columns]],
    places: Sequence[_Place],
    reads_chars: bool = True,
) -> _Layer:
    """The directions of a layer, or none if there is no such layer."""
    chars = arrays[CHAR_WEIGHTS] if reads_chars else np.zeros((1, 0))
    layer = _Layer([], [], [])
    for reverse, (columns, place) in enumerate(zip(inputs, places, strict=False)):
        keys = [f"{name}.directions.{reverse}.{part}_l0" for part in _LSTM_PARTS]
        if keys[0] not in arrays:
            continue
        from_input, from_state, *biases = (arrays[key] for key in keys)
        layer.lstms.append(
            Lstm(
                **lstm_arrays(from_input, from_state, np.add(*biases), chars, columns),
                input_column=int(indices(columns).min()),
                output_column=place.column,
                state_column=place.state,
                reverse=reverse,
            )
        )
        layer.outputs.append(Columns(place.column, from_state.shape[1]))
        layer.states.append(Columns(place.state, from_state.shape[1]))
    return layer
