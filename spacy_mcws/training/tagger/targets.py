"""What a network is to say of each character: the probability of each label."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...tagging.labels import BEGIN, INSIDE, KINDS, LAST, NAMES, PLACES, TAGS, UNIT

GOLD_KINDS = tuple(dict.fromkeys(NAMES.values()))


class Labelled(NamedTuple):
    """Characters × labels. Rows of zeros teach nothing."""

    text: str
    tags: np.ndarray
    entities: np.ndarray  # outside any, and then each place in each kind

    def part(self, start: int, end: int | None = None) -> "Labelled":
        return Labelled(self.text[start:end], self.tags[start:end], self.entities[start:end])


def entity_targets(
    n_chars: int, spans: Iterable[tuple[int, int, str]], kinds: Sequence[str] = KINDS
) -> np.ndarray:
    labels = np.zeros(n_chars, dtype=int)
    for start, end, kind in spans:
        places = [BEGIN, *[INSIDE] * (end - start - 2), LAST] if end - start > 1 else [UNIT]
        labels[start:end] = np.add(places, 1 + kinds.index(kind) * len(PLACES))
    targets = np.zeros((n_chars, 1 + len(kinds) * len(PLACES)), dtype=np.float16)
    targets[np.arange(n_chars), labels] = 1
    return targets


def spacy_tags(nlp: Language, texts: Iterable[str | Doc]) -> Iterator[np.ndarray]:
    """What a pipeline such as zh_core_web_md says."""
    tagger = nlp.get_pipe("tagger")
    columns = list(map(tagger.labels.index, TAGS))  # type: ignore[attr-defined]
    others = [name for name in nlp.pipe_names if name != "tok2vec"]
    for doc in nlp.pipe(texts, batch_size=64, disable=others):
        odds = np.exp(tagger.model.predict([doc])[0][:, columns], dtype=float)  # type: ignore[attr-defined]
        probs = (odds / odds.sum(1, keepdims=True)).astype(np.float16)
        yield probs.repeat([len(token.text_with_ws) for token in doc], 0)
