"""The mean of models that were trained further from one start."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..architecture import Weights
from ..errors import McwsError
from ..model import Model
from ..pipeline.loading import load_pipeline
from ..storage import replacing_folder


def mean_model(models: Sequence[Model]) -> Model:
    if len({(repr(m.weights.architecture), m.vocabulary.to_bytes()) for m in models}) > 1:
        raise McwsError("Only pipelines of one shape and one vocabulary can be averaged.")
    first = models[0]
    arrays = {
        name: np.mean([model.weights.arrays[name] for model in models], 0)
        for name in first.weights.arrays
    }
    return Model(first.vocabulary, Weights(first.weights.architecture, arrays))


def average(pipelines: Sequence[str], out: Path) -> None:
    loaded = [load_pipeline(name) for name in pipelines]
    nlp, tokenizer = loaded[0]
    tokenizer._use(mean_model([each._trained().model for _, each in loaded]))
    with replacing_folder(out) as scratch:
        nlp.to_disk(scratch)
