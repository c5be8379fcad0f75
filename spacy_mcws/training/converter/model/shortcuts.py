"""The table that lets the engine give a character its usual form without scoring it.

A neighbour that has come with another form alerts the engine. With no alert, the usual form is
taken if the character, or the pair that it makes with a neighbour, is known to need no more.
"""

import numpy as np

from ....conversion._engine import make_table
from ....conversion.model_file import ALERTS, MAX_CANDIDATES, SETTLES
from ....files.storage import Arrays
from .examples import Examples

_LEAST_PAIR_COUNT = 100
_LEAST_CHARACTER_COUNT = 300
_MOST_MISS_RATE = 1e-3
# Everyday text is a small part of the examples, and a large part of what users convert.
_MISS_WEIGHTS = {"corpus": 1, "text": 1, "everyday": 10, "dictionary": 0}


def build_shortcuts(examples: Examples) -> Arrays:
    features = examples.evidence["features"]
    char_keys, chars = np.unique(features[:, 0], return_inverse=True)
    by_form = np.zeros((len(char_keys), MAX_CANDIDATES))
    np.add.at(by_form, (chars, examples.labels), 1)
    usual = by_form.argmax(1)
    is_unusual = examples.labels != usual[chars]

    pair_keys, pairs = np.unique(features[:, 1:3].ravel(), return_inverse=True)
    pairs = pairs.reshape(-1, 2)
    counts = np.bincount(pairs.ravel(), minlength=len(pair_keys))
    unusual = pairs[is_unusual]
    n_unusual = np.bincount(unusual.ravel(), minlength=len(pair_keys))
    # Of an example's two neighbours, the more telling one raises the alert: 伙 in 的傢伙.
    telling = unusual[np.arange(len(unusual)), (n_unusual / (counts + 1))[unusual].argmax(1)]
    n_alerts = np.bincount(telling, minlength=len(pair_keys))

    # An example that only its own alert would catch stands for those that none will.
    is_missed = n_alerts[unusual].sum(1) == 1
    weights = np.array([_MISS_WEIGHTS[origin.kind] for origin in examples.origins])
    missed = weights[examples.origin_numbers][is_unusual] * is_missed
    n_missed = np.bincount(chars[is_unusual], missed, minlength=len(char_keys))
    totals = by_form.sum(1)
    is_quiet = (totals >= _LEAST_CHARACTER_COUNT) & (n_missed <= _MOST_MISS_RATE * totals)

    is_sure = (counts >= _LEAST_PAIR_COUNT) & (n_unusual == 0)
    keys = np.concatenate([char_keys, pair_keys])
    values = np.concatenate(
        [usual << 8 | SETTLES * is_quiet, ALERTS * (n_alerts > 0) | SETTLES * is_sure]
    )
    return {"shortcuts": make_table(keys[values > 0], values[values > 0].astype(np.uint32))}
