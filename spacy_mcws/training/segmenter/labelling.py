"""The step `label`: text, and the probabilities that one or more teachers give its gaps."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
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
from .labels import Passage, write_labels
from .selection import corpus_passages, most_useful_first, raw_passages
from .teacher import Teacher

_BLOCK_PASSAGES = 4000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A config's block [label]. docs/training.md explains each key."""

    corpus_teachers: Sequence[str]
    corpus_chars: int
    text_teachers: Sequence[str]
    text_chars: int
    candidate_chars: int
    selector: str | None = None
    selector_criteria: Sequence[str] = ()
    precision: str = "float32"
    seed: int = 0

    @property
    def pipelines(self) -> list[str]:
        names = [*self.corpus_teachers, *self.text_teachers, self.selector]
        return list(dict.fromkeys(filter(None, names)))


def label(
    corpora: Sequence[Corpus],
    text_paths: Sequence[Path],
    held_out: HeldOut,
    settings: Settings,
    out: Path,
) -> None:
    """Each teacher's answers are kept beside `out`, so that a run can be resumed or extended."""
    device, criteria = get_torch_default_device(), criteria_of(corpora)
    precision = usable_precision(settings.precision, device)
    teachers = {
        name: Teacher(load_pipeline(name)[1].segmenter.model, precision, device)
        for name in settings.pipelines
    }
    cache = out.with_name(f"{out.name}-cache")

    def probs(
        passages: Sequence[Passage], names: Sequence[str], criteria: Sequence[str]
    ) -> Iterator[np.ndarray]:
        blocks = list(minibatch((passage.text for passage in passages), _BLOCK_PASSAGES))
        for texts in tqdm(blocks, "label", unit="block", disable=None):
            yield expit(np.mean([_logits(teachers[n], texts, criteria, cache) for n in names], 0))

    from_corpora = corpus_passages(corpora, settings.corpus_chars, held_out, settings.seed)
    candidates = raw_passages(text_paths, settings.candidate_chars, held_out, settings.seed)
    uncertainty = None
    if settings.selector and candidates:
        guesses = probs(candidates, [settings.selector], settings.selector_criteria or criteria)
        uncertainty = np.concatenate([np.minimum(p, 1 - p).mean(1) for p in guesses])
    ranked = most_useful_first(candidates, uncertainty)
    raw = list(first_chars(ranked, settings.text_chars, attrgetter("text")))
    if not from_corpora and not raw:
        raise McwsError("There is no text to label. See [data] and [label] in the config.")
    blocks = chain(
        probs(from_corpora, settings.corpus_teachers, criteria),
        probs(raw, settings.text_teachers, criteria),
    )
    write_labels(out, criteria, from_corpora + raw, blocks)


def _logits(
    teacher: Teacher, texts: Sequence[str], criteria: Sequence[str], cache: Path
) -> np.ndarray:
    key = hashlib.sha256("\n".join([teacher.digest, *criteria, *texts]).encode()).hexdigest()
    path = cache / f"{key[:32]}.npy"
    if not path.exists():
        np.save(file := io.BytesIO(), teacher.logits(texts, criteria).astype(np.float16))
        write_bytes(path, file.getvalue())
    return np.load(path).astype(np.float32)
