"""The linear model. Each weight has a shared part, a region's part and a source's part.

A source's part soaks up its house style and its topics, which keeps them out of the other two.
"""

import numpy as np
from tqdm import tqdm

from ....conversion._engine import extend_hashes, make_table
from ....conversion.model_file import (
    N_FEATURES,
    N_LOCAL_FEATURES,
    N_VOTE_KINDS,
    REGIONS,
    WEIGHT_SCALE,
)
from ....files.storage import Arrays
from ..settings import Settings
from ._sgd import Learner
from .examples import Examples, Origin

_FIRST_SOURCE_SCOPE = 1 + len(REGIONS)
_MOST_ROWS = 8_000_000
_CHUNK = 100_000


def train_linear(examples: Examples, forms: np.ndarray, settings: Settings) -> Learner:
    origins = examples.origins
    scopes, scope_values = _scopes(origins, settings)
    importance = np.array(
        [settings.examples.importance(o.n_examples, o.kind) for o in origins], dtype=np.float32
    )
    n_candidates = np.count_nonzero(forms[:, 0], axis=1)[examples.groups]
    numbers = examples.origin_numbers
    n_examples = len(numbers)
    capacity = min(_MOST_ROWS, 16 * n_examples + 1000)
    learner = Learner(capacity, _FIRST_SOURCE_SCOPE + len(origins), N_VOTE_KINDS, settings.seed)
    random = np.random.default_rng(settings.seed)
    epoch = examples.epoch(settings)
    order = np.concatenate([random.permutation(epoch) for _ in range(settings.linear.epochs)])
    for start in tqdm(range(0, len(order), _CHUNK), desc="Linear model", unit="chunk"):
        learner.learn(
            order[start : start + _CHUNK],
            examples.evidence["features"],
            examples.evidence["votes"],
            examples.labels,
            n_candidates,
            numbers,
            scopes,
            scope_values,
            importance,
            _feature_values(settings),
            settings.linear.rate,
            settings.linear.damping,
            settings.linear.feature_drop_prob,
            settings.linear.least_error,
        )
    return learner


def export_linear(learner: Learner, origins: list[Origin], settings: Settings) -> Arrays:
    """One weight for each region, relative to the first candidate's. The smallest are dropped."""
    keys, candidates, features, by_scope, vote_weights = learner.weights()
    blends = np.stack([_blend(region, origins, settings) for region in REGIONS], axis=1)
    weights = by_scope @ blends * _feature_values(settings)[features, None]
    weights = (weights - weights[np.arange(len(keys)) - candidates]) * settings.linear.share
    sizes = np.abs(weights).max(axis=1)
    kept = np.argsort(-sizes, kind="stable")[: settings.linear.most_weights]
    kept = kept[sizes[kept] > 0]
    rounded = np.rint(weights[kept] * WEIGHT_SCALE).clip(-32767, 32767).astype("<i2")
    return {
        "weights": make_table(
            extend_hashes(keys[kept], candidates[kept].astype(np.uint64)),
            rounded.view("<u4").ravel(),
        ),
        "vote_weights": vote_weights * np.float32(settings.linear.share),
    }


def style_shares(region: str, origins: list[Origin], settings: Settings) -> np.ndarray:
    """How much of each source's own part goes into the model of a region."""
    shares = np.zeros(len(origins), dtype=np.float32)
    for kind, share in [
        ("corpus", settings.examples.corpus_style),
        ("text", settings.examples.text_style),
    ]:
        alike = np.array([o.region == region and o.kind == kind for o in origins])
        shares[alike] = share / max(1, alike.sum())
    return shares


def _scopes(origins: list[Origin], settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """For each origin: the shared, the regional and the own scope, and their input values."""
    scopes, values = [], []
    for number, origin in enumerate(origins):
        own, share = styled_as(number, origins, settings)
        region = 1 + REGIONS.index(origin.region) if origin.region else 0
        scopes.append([0, region, _FIRST_SOURCE_SCOPE + own])
        values.append(
            [1, settings.linear.region_value * bool(region), settings.linear.source_value * share]
        )
    return np.array(scopes), np.array(values, dtype=np.float32)


def styled_as(number: int, origins: list[Origin], settings: Settings) -> tuple[int, float]:
    """Whose own part an origin learns with, and how much of it.

    Everyday text has none of its own, since all that it teaches is to be kept. It takes the one
    that counts most in the finished model, and so corrects what that model would say.
    """
    origin = origins[number]
    if origin.kind != "everyday" or origin.region is None:
        return number, 1.0
    shares = style_shares(origin.region, origins, settings)
    return int(shares.argmax()), float(shares.max())


def _blend(region: str, origins: list[Origin], settings: Settings) -> np.ndarray:
    regional = [settings.linear.region_value * (region == other) for other in REGIONS]
    own = style_shares(region, origins, settings) * settings.linear.source_value
    return np.array([1, *regional, *own], dtype=np.float32)


def _feature_values(settings: Settings) -> np.ndarray:
    values = np.ones(N_FEATURES, dtype=np.float32)
    values[N_LOCAL_FEATURES:] = settings.linear.topic_value
    return values
