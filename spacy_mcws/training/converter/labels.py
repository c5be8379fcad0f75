"""A folder of the teacher's labels. Each stage leaves a file there, so that a run can resume."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import srsly
from tqdm import trange

from ...errors import McwsError
from ...files.storage import pack, unpack, write_bytes
from ..data.bert import character_vectors
from ..data.dictionaries import folding_alphabet
from .context_model import build_baseline
from .examples import Pair
from .queries import Query, select_queries
from .settings import MOST_LABELS, Settings
from .spellings import load_dictionaries
from .texts import Source, of_region

_QUERIES_FILE = "queries.json"
_TEACHER_FILE, _TEACHER_KIND = "teacher.safetensors", ("converter's teacher", 1)
_VECTORS_FILE, _VECTORS_KIND = "vectors.safetensors", ("character vectors", 1)
_VECTOR_WIDTH = 128
_PART_SIZE = 2000
_PLANNED = (
    "bert",
    "sense_characters",
    "search_size",
    "n_tuning_examples",
    "tuned_layers",
    "tuning_rate",
    "seed",
)


def write_labels(folder: Path, sources: Sequence[Source], settings: Settings) -> None:
    from .teacher import Teacher

    plan = [[source.name for source in sources], *(getattr(settings, key) for key in _PLANNED)]
    path = folder / _QUERIES_FILE
    if not path.is_file() or srsly.read_json(path)[0] != plan:
        for stale in [folder / _TEACHER_FILE, *folder.glob("labels-*.json")]:
            stale.unlink(missing_ok=True)
        _write_json(path, [plan, *_find_queries(sources, settings)])
    answered, unanswered = ([Query(*row) for row in rows] for rows in srsly.read_json(path)[1:])

    chars, vectors = character_vectors(settings.bert, _VECTOR_WIDTH, folding_alphabet())
    write_bytes(folder / _VECTORS_FILE, pack(*_VECTORS_KIND, {"vectors": vectors}, chars))
    teacher = Teacher(settings.bert, settings.tuned_layers)
    if not (folder / _TEACHER_FILE).is_file():
        Random(settings.seed).shuffle(answered)
        teacher.fine_tune(answered, settings.tuning_rate)
        write_bytes(folder / _TEACHER_FILE, pack(*_TEACHER_KIND, teacher.tuned_weights(), {}))
    teacher.load_weights(unpack(*_TEACHER_KIND, folder / _TEACHER_FILE)[0])

    wanted = unanswered[: settings.n_labels]
    for start in trange(0, len(wanted), _PART_SIZE, desc="Labels", unit="part"):
        path, part = folder / f"labels-{start:09}.json", wanted[start : start + _PART_SIZE]
        if not path.is_file() or len(srsly.read_json(path)) < len(part):
            labelled = zip(part, teacher.label(part), strict=True)
            _write_json(path, [(query.text, query.offset, *label) for query, label in labelled])


def read_labels(
    folders: Iterable[Path], least_confidence: float
) -> tuple[list[Pair], dict[str, np.ndarray]]:
    """The labels that the teacher is confident of, and its embedding of each character."""
    pairs: list[Pair] = []
    vectors: dict[str, np.ndarray] = {}
    for folder in folders:
        if not (folder / _VECTORS_FILE).is_file():
            raise McwsError(f"{folder} has no labels. Run the command `label` first.")
        pairs += [
            (text, (" " * offset + form).ljust(len(text)))
            for path in sorted(folder.glob("labels-*.json"))
            for text, offset, form, probability in srsly.read_json(path)
            if probability >= least_confidence
        ]
        arrays, chars = unpack(*_VECTORS_KIND, folder / _VECTORS_FILE)
        vectors |= dict(zip(chars, arrays["vectors"], strict=True))
    return pairs, vectors


def _find_queries(sources: Sequence[Source], settings: Settings) -> tuple[list[Query], list[Query]]:
    """Those with answers come from the half of the Traditional text that the baseline lacks."""
    dictionaries, size = load_dictionaries(), settings.search_size
    traditional = of_region(sources, "tw", "hk")
    halves = [replace(source, lines=source.lines[::2]).sample(size) for source in traditional]
    baseline = build_baseline(halves, dictionaries, settings)

    def select(lines: Iterable[Pair], n: int) -> list[Query]:
        return select_queries(lines, baseline, settings.sense_characters, n, settings.seed)

    unseen = "\n".join(line for source in traditional for line in source.lines[1::2])
    pairs = zip(dictionaries.simplify(unseen).split("\n"), unseen.split("\n"), strict=True)
    plain = (line for source in of_region(sources, "cn") for line in source.sample(size).lines)
    return select(pairs, settings.n_tuning_examples), select(
        ((line, "") for line in plain), MOST_LABELS
    )


def _write_json(path: Path, value: object) -> None:
    write_bytes(path, json.dumps(value, ensure_ascii=False).encode())
