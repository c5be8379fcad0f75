"""The settings of the converter's build. configs/converter.cfg says what each one means."""

from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, ValidationError
from pydantic.dataclasses import dataclass
from spacy.util import load_config

from ...errors import McwsError

_STRICT = ConfigDict(extra="forbid")


@dataclass(frozen=True, config=_STRICT)
class DataSettings:
    tw: list[str]
    hk: list[str]
    cn: list[str]
    catalogs: list[str]
    written: dict[Literal["tw", "hk"], list[str]]


@dataclass(frozen=True, config=_STRICT)
class ExampleSettings:
    sense_characters: str
    source_size: int
    everyday_importance: float
    everyday_size: int
    most_repeats: int
    corpus_style: float
    text_style: float

    def repeats(self, n_examples: int, kind: str) -> int:
        wanted = round(self.everyday_size / max(1, n_examples)) if kind == "everyday" else 1
        return min(max(wanted, 1), self.most_repeats)

    def importance(self, n_examples: int, kind: str) -> float:
        if kind == "everyday":
            return self.everyday_importance
        return 1.0 if kind == "dictionary" else min(1, self.source_size / max(1, n_examples)) ** 0.5


@dataclass(frozen=True, config=_STRICT)
class LinearSettings:
    epochs: int
    rate: float
    damping: float
    feature_drop_prob: float
    topic_value: float
    region_value: float
    source_value: float
    least_error: float
    most_weights: int
    share: float


@dataclass(frozen=True, config=_STRICT)
class NetworkSettings:
    epochs: int
    rate: float
    drop_prob: float
    weight_decay: float
    batch_size: int
    examples_per_candidate: int
    share: float
    margin: float


@dataclass(frozen=True, config=_STRICT)
class TopicSettings:
    computing: list[str]
    size: int
    n_pairs: int
    fit: float
    toll: float


@dataclass(frozen=True, config=_STRICT)
class SimplifySettings:
    contextual: dict[str, str]
    other_weights: list[float]
    n_names: list[int]
    fit: float


@dataclass(frozen=True, config=_STRICT)
class Settings:
    data: DataSettings
    examples: ExampleSettings
    linear: LinearSettings
    network: NetworkSettings
    topics: TopicSettings
    simplify: SimplifySettings
    seed: int = 0
    gpu_id: int = -1

    @classmethod
    def read(cls, path: Path, seed: int = 0, gpu_id: int = -1) -> "Settings":
        try:
            return cls(**load_config(path), seed=seed, gpu_id=gpu_id)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise McwsError(f"{path}, {where}: {first['msg']}.") from None
