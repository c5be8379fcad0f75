"""Giving a trained Model-I more inputs, so that it cuts the same and has more room to learn."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..architecture import CHAR_WEIGHTS, Weights
from ..errors import McwsError
from ..model import Model
from ..pipeline.loading import load_pipeline
from ..storage import replacing_folder
from ..training.embeddings import Embeddings

_NEW_COLUMN_SCALE = 0.3


def deepened(model: Model) -> Model:
    """The private layers get shared states as their last inputs, with weights of zero."""
    shape = model.weights.architecture
    if shape.variant != "model-1" or shape.transformer is not None:
        raise McwsError("Only a model-1 without a transformer can be deepened.")
    arrays = {
        name: np.pad(array, [(0, 0), (0, shape.shared_width)])
        for name, array in model.weights.arrays.items()
        if ".private." in name and "weight_ih" in name
    }
    weights = Weights(replace(shape, variant="crossed"), model.weights.arrays | arrays)
    return Model(model.vocabulary, weights)


def widened(model: Model, char_vectors: np.ndarray, width: int) -> Model:
    """Characters get the further columns of wider vectors, which the LSTMs weigh by zero."""
    shape = model.weights.architecture
    if len(char_vectors) + 1 != shape.n_chars:
        raise McwsError("The embeddings were not pretrained on the same text as the pipeline's.")
    if not shape.char_width < width <= char_vectors.shape[1]:
        raise McwsError(
            f"The width must be above the pipeline's {shape.char_width}, "
            f"and at most the embeddings' {char_vectors.shape[1]}."
        )
    arrays = {
        name: np.insert(array, [shape.char_width] * (width - shape.char_width), 0, 1)
        for name, array in model.weights.arrays.items()
        if "weight_ih" in name
    }
    columns = char_vectors[:, shape.char_width : width]
    columns = np.pad(columns * (_NEW_COLUMN_SCALE / columns.std()), [(1, 0), (0, 0)])
    arrays[CHAR_WEIGHTS] = np.hstack([model.weights.arrays[CHAR_WEIGHTS], columns], dtype="f4")
    weights = Weights(replace(shape, char_width=width), model.weights.arrays | arrays)
    return Model(model.vocabulary, weights)


def deepen(pipeline: str, out: Path, embeddings: Path | None = None, char_width: int = 128) -> None:
    nlp, tokenizer = load_pipeline(pipeline)
    model = deepened(tokenizer._trained().model)
    if embeddings is not None:
        model = widened(model, Embeddings.from_disk(embeddings).char_vectors, char_width)
    tokenizer._use(model)
    with replacing_folder(out) as scratch:
        nlp.to_disk(scratch)
