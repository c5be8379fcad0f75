"""A trained segmentation model, and its files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import McwsError
from ..text.vocabulary import Vocabulary
from .architecture import Architecture, Weights

VOCABULARY_FILE = "vocabulary.safetensors"
WEIGHTS_FILE = "weights.safetensors"


@dataclass(frozen=True, eq=False)
class Model:
    vocabulary: Vocabulary
    weights: Weights

    @property
    def criteria(self) -> tuple[str, ...]:
        return self.weights.architecture.criteria

    def to_files(self) -> dict[str, bytes]:
        return {VOCABULARY_FILE: self.vocabulary.to_bytes(), WEIGHTS_FILE: self.weights.to_bytes()}

    @classmethod
    def from_files(
        cls, files: Mapping[str, bytes | Path], build: Callable[..., Architecture] = Architecture
    ) -> "Model":
        if missing := [name for name in (VOCABULARY_FILE, WEIGHTS_FILE) if name not in files]:
            raise McwsError(
                f"The tokenizer's file {missing[0]} is missing. Reinstall the pipeline."
            )
        weights = Weights.load(files[WEIGHTS_FILE], build)
        model = cls(Vocabulary.load(files[VOCABULARY_FILE]), weights)
        shape, featurizer = model.weights.architecture, model.vocabulary.featurizer
        if (shape.n_chars, shape.n_bigrams) != (featurizer.n_chars, featurizer.n_bigrams):
            raise McwsError(f"{VOCABULARY_FILE} and {WEIGHTS_FILE} are from different models.")
        return model
