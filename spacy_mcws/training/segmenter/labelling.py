"""The step `label`: text, and the probabilities that a teacher gives its gaps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from operator import attrgetter
from pathlib import Path

import numpy as np
import torch
from scipy.special import expit
from spacy.util import minibatch

from ...errors import McwsError
from ...network.precision import usable_precision
from ...pipeline.loading import load_pipeline
from ..data.corpora import Corpus, criteria_of
from ..data.held_out import HeldOut
from ..data.sampling import first_chars
from ..data.written import Marked
from ..kit.labelling import BLOCK_TEXTS, label_in_blocks
from .labels import write_labels
from .selection import corpus_passages, most_useful_first, raw_passages, written_passages
from .teacher import Teacher

# The log odds that a marked name's end adds to a boundary. A teacher that is sure of a criterion's
# own rule, as in 上海人, still has its way.
_KNOWN_EDGE = 5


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
    written: Sequence[Sequence[Marked]],
    held_out: HeldOut,
    settings: Settings,
    device: torch.device,
    out: Path,
    cache: Path,
) -> None:
    """The teacher's answers are kept in `cache`, so that a run can be resumed or extended."""
    criteria, model = criteria_of(corpora), load_pipeline(settings.teacher)[1].segmenter.model
    teacher = Teacher(model, usable_precision(settings.precision, device), device)
    n_chars = settings.text_chars or math.inf
    raw = raw_passages(text_paths, settings.candidate_chars or n_chars, held_out, settings.seed)
    if settings.candidate_chars:
        raw = list(first_chars(most_useful_first(raw), n_chars, attrgetter("text")))
    edges = written_passages(written, held_out, len(text_paths))
    parts = [
        corpus_passages(corpora, settings.corpus_chars, held_out, settings.seed) + raw,
        [*edges],
    ]
    if not any(parts):
        raise McwsError("There is no text to label. See [data] and [label] in the config.")
    logits = partial(teacher.logits, criteria=criteria)
    key = "\n".join([teacher.digest, *criteria])

    def blocks() -> Iterator[np.ndarray]:
        for part in parts:
            answers = label_in_blocks([passage.text for passage in part], logits, key, cache)
            for passages, block in zip(minibatch(part, BLOCK_TEXTS), answers, strict=True):
                starts = accumulate((len(passage.text) for passage in passages), initial=0)
                known = zip(starts, (edges.get(passage, ()) for passage in passages), strict=False)
                block[[start + at - 1 for start, ats in known for at in ats]] += _KNOWN_EDGE
                yield expit(block.astype(np.float32))

    write_labels(out, criteria, [*chain(*parts)], blocks())
