"""Turning a trained Model-I into a crossed model that cuts the same, and has more room to learn."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..architecture import Weights
from ..errors import McwsError
from ..model import Model
from ..pipeline.loading import load_pipeline
from ..storage import replacing_folder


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


def deepen(pipeline: str, out: Path) -> None:
    nlp, tokenizer = load_pipeline(pipeline)
    tokenizer._use(deepened(tokenizer._trained().model))
    with replacing_folder(out) as scratch:
        nlp.to_disk(scratch)
