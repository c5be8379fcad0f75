"""One set of targets from what BERT's three heads, the spaCy pipeline and the marks say."""

import numpy as np

from ...tagging.labels import NAMES, PLACES
from .targets import GOLD_KINDS

_LEAST_PROB = 1e-4
# For each kind of name, a row that marks its kind in the gold.
_GOLD_KIND = np.eye(len(GOLD_KINDS), dtype=np.float32)[list(map(GOLD_KINDS.index, NAMES.values()))]
# Where only the gold's head sees a place, it is a GPE.
_PRIOR = np.array([1e-6 if kind in ("LOC", "FAC") else 1e-2 for kind in NAMES], dtype=np.float32)


def join_tags(bert: np.ndarray, spacy: np.ndarray, spacy_weight: float) -> np.ndarray:
    """A geometric mean, so that either can veto a tag: BERT learned from other cuts than ours."""
    tags = _floored(spacy) ** spacy_weight * _floored(bert) ** (1 - spacy_weight)
    return (tags / tags.sum(1, keepdims=True)).astype(np.float16)


def join_entities(entities: np.ndarray, gold_names: np.ndarray, gold_weight: float) -> np.ndarray:
    """The gold's head has `gold_weight` of the say in where the names are. The other head's kinds
    split its places in three, and share what the names leave."""
    entities = entities.astype(np.float32)
    fine = _by_place(entities)[..., : len(NAMES)]
    coarse = gold_weight * _by_place(gold_names) + (1 - gold_weight) * fine @ _GOLD_KIND
    shares = (fine + _PRIOR) / ((fine + _PRIOR) @ _GOLD_KIND @ _GOLD_KIND.T)
    names = (coarse @ _GOLD_KIND.T * shares).swapaxes(1, 2).reshape(len(entities), -1)

    columns = slice(1, 1 + names.shape[1])
    entities[:, columns] = 0
    entities[:, 0] += 1e-3
    entities *= (1 - names.sum(1, keepdims=True)).clip(0) / entities.sum(1, keepdims=True)
    entities[:, columns] = names
    return entities.astype(np.float16)


def _floored(probs: np.ndarray) -> np.ndarray:
    return probs.astype(np.float32) + _LEAST_PROB


def _by_place(probs: np.ndarray) -> np.ndarray:
    """Characters × places × kinds."""
    return probs[:, 1:].reshape(len(probs), -1, len(PLACES)).swapaxes(1, 2)
