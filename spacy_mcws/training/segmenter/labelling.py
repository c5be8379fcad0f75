"""The step `label`: text, and the probabilities that a teacher gives its gaps."""

import hashlib
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

import numpy as np
from scipy.special import expit
from spacy.util import minibatch
from thinc.api import get_torch_default_device
from tqdm import tqdm

from ...errors import McwsError
from ...files.storage import write_bytes
from ...network.precision import usable_precision
from ...pipeline.loading import load_pipeline
from ..data.corpora import Corpus, criteria_of
from ..data.held_out import HeldOut
from ..data.sampling import first_chars
from .labels import write_labels
from .selection import corpus_passages, most_useful_first, raw_passages
from .teacher import Teacher

_BLOCK_PASSAGES = 4000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A config's block [label] or [relabel]. docs/training.md explains each key."""

    teacher: str
    corpus_chars: int = 0
    text_chars: int | None = None
    candidate_chars: int | None = None
    precision: str = "float32"
    seed: int = 0


def label(
    corpora: Sequence[Corpus],
    text_paths: Sequence[Path],
    held_out: HeldOut,
    settings: Settings,
    out: Path,
) -> None:
    """The teacher's answers are kept beside `out`, so that a run can be resumed or extended."""
    device, criteria = get_torch_default_device(), criteria_of(corpora)
    model = load_pipeline(settings.teacher)[1].segmenter.model
    teacher = Teacher(model, usable_precision(settings.precision, device), device)
    n_chars = settings.text_chars or math.inf
    raw = raw_passages(text_paths, settings.candidate_chars or n_chars, held_out, settings.seed)
    if settings.candidate_chars:
        raw = list(first_chars(most_useful_first(raw), n_chars, attrgetter("text")))
    passages = corpus_passages(corpora, settings.corpus_chars, held_out, settings.seed) + raw
    if not passages:
        raise McwsError("There is no text to label. See [data] and [label] in the config.")
    cache = out.with_name(f"{out.name}-cache")
    blocks = list(minibatch((passage.text for passage in passages), _BLOCK_PASSAGES))
    logits = (
        _logits(teacher, texts, criteria, cache)
        for texts in tqdm(blocks, "label", unit="block", disable=None)
    )
    write_labels(out, criteria, passages, map(expit, logits))


def _logits(
    teacher: Teacher, texts: Sequence[str], criteria: Sequence[str], cache: Path
) -> np.ndarray:
    key = hashlib.sha256("\n".join([teacher.digest, *criteria, *texts]).encode()).hexdigest()
    path = cache / f"{key[:32]}.npy"
    if not path.exists():
        np.save(file := io.BytesIO(), teacher.logits(texts, criteria).astype(np.float16))
        write_bytes(path, file.getvalue())
    return np.load(path).astype(np.float32)
