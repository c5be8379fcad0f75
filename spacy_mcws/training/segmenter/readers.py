"""Corpus readers for `spacy train`. Each Example says which criterion it follows."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from ...errors import McwsError
from ..data.corpora import read_corpora
from .batches import GoldBatch, TeacherBatch, gold_batches, mix, teacher_batches
from .labels import Labels

_KEY = "mcws_batch"
_DEV_SENTENCES = 100


def train_examples(
    nlp: Language,
    path: Path,
    criteria: Sequence[str],
    batch_chars: int,
    seed: int,
    labelled: Path | None,
    labelled_share: float,
    weights: Mapping[str, float],
) -> Iterator[Example]:
    """An endless stream. One Example is one whole batch, which spares spaCy a Doc a sentence."""
    for name, weight in weights.items():
        if weight <= 0:
            raise McwsError(f"The weight of {name} must be above 0, not {weight}.")
    corpora = read_corpora(path, criteria)
    stream: Iterator[GoldBatch | TeacherBatch]
    stream = gold_batches(corpora, batch_chars=batch_chars, seed=seed, weights=weights)
    if labelled is not None:
        labels = Labels.from_disk(Path(labelled))
        taught = teacher_batches(
            labels, corpora, batch_chars=batch_chars, seed=seed, weights=weights
        )
        shares = [1 - labelled_share, labelled_share]
        stream = mix([stream, taught], shares, random.Random(f"mix {seed}"))
    return (to_example(nlp, batch) for batch in stream)


class DevExamples:
    """`limit`, unless 0, is the most sentences to take from each corpus."""

    def __init__(self, path: Path, criteria: Sequence[str], limit: int) -> None:
        self.path, self.criteria, self.limit = path, criteria, limit
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> list[Example]:
        if not self._examples:
            self._examples = [
                to_example(nlp, GoldBatch(corpus.name, corpus.criterion, sentences, []))
                for corpus in read_corpora(self.path, self.criteria)
                for sentences in minibatch(corpus.dev[: self.limit or None], _DEV_SENTENCES)
            ]
        return self._examples


def to_example(nlp: Language, batch: GoldBatch | TeacherBatch) -> Example:
    # The trainer reads the batch. The Docs are empty, or spaCy would tokenize them for nothing.
    reference = Doc(nlp.vocab)
    reference.user_data[_KEY] = batch
    return Example(Doc(nlp.vocab), reference)


def to_batch(example: Example) -> GoldBatch | TeacherBatch:
    return example.reference.user_data[_KEY]
