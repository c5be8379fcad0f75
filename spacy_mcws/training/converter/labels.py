"""A folder of the teacher's labels: writing it, with resuming, and reading it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from ...errors import McwsError
from ...files.storage import pack, unpack, write_bytes, write_json
from .doubts import Doubt

if TYPE_CHECKING:
    from .teacher import Teacher

_PLAN_FILE = "plan.json"
_DOUBTS_FILE = "doubts.json"
_VECTORS_FILE = "vectors.safetensors"
_VECTORS_KIND = ("character vectors", 1)
_PART_SIZE = 2000


@dataclass(frozen=True)
class Labels:
    doubts: list[Doubt]
    logits: list[list[float]]  # the teacher's, for each form of each doubt
    vectors: dict[str, np.ndarray]  # the teacher's embedding of each character


def has_doubts(folder: Path, plan: dict[str, object]) -> bool:
    """Whether an earlier run with the same plan chose the places."""
    return (folder / _PLAN_FILE).is_file() and _read_json(folder / _PLAN_FILE) == plan


def has_labels(folder: Path, n_labels: int) -> bool:
    return sum(len(_read_json(path)) for path in folder.glob("logits-*.json")) >= n_labels


def write_doubts(folder: Path, plan: dict[str, object], doubts: list[Doubt]) -> None:
    for stale in [folder / _PLAN_FILE, *folder.glob("logits-*.json")]:
        stale.unlink(missing_ok=True)
    write_bytes(folder / _DOUBTS_FILE, json.dumps(doubts, ensure_ascii=False).encode())
    write_json(folder / _PLAN_FILE, plan)


def label_doubts(folder: Path, teacher: "Teacher", n_labels: int) -> None:
    """Label the first `n_labels` places, less those that an earlier run did."""
    chars, vectors = teacher.character_vectors()
    write_bytes(
        folder / _VECTORS_FILE, pack(*_VECTORS_KIND, {"vectors": vectors.astype("f2")}, chars)
    )
    doubts = _read_doubts(folder)[:n_labels]
    for start in tqdm(range(0, len(doubts), _PART_SIZE), desc="Labels", unit="part"):
        path, part = folder / f"logits-{start:09}.json", doubts[start : start + _PART_SIZE]
        if not path.is_file() or len(_read_json(path)) < len(part):
            write_bytes(path, json.dumps(teacher.score(part)).encode())


def read_labels(folders: Iterable[Path]) -> Labels:
    labels = Labels([], [], {})
    for folder in folders:
        if not (folder / _VECTORS_FILE).is_file():
            raise McwsError(f"{folder} has no labels. Run the command `label` first.")
        logits = [row for path in sorted(folder.glob("logits-*.json")) for row in _read_json(path)]
        labels.doubts.extend(_read_doubts(folder)[: len(logits)])
        labels.logits.extend(logits)
        arrays, chars = unpack(*_VECTORS_KIND, (folder / _VECTORS_FILE).read_bytes())
        labels.vectors.update(zip(chars, arrays["vectors"], strict=True))
    return labels


def _read_doubts(folder: Path) -> list[Doubt]:
    return [Doubt(*fields) for fields in _read_json(folder / _DOUBTS_FILE)]


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
