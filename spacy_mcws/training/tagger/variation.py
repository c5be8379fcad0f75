"""Each epoch's text has other names and other cuts, so that the student learns from context."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...model.cutter import Cutter
from ...tagging._decoding import best_entities
from ...tagging.labels import KINDS, NAMES, TAGS
from ...text._gaps import CUT, JOIN
from ..segmenter.word_lists import personal_names
from .targets import entity_targets

_MIN_CONFIDENCE = 0.6
_NEW_PERSON_PROB = 0.5
_OTHER_CUT_PROB = 0.15


class Labelled(NamedTuple):
    text: str
    probs: np.ndarray  # characters × (tags, then entities)


class Lesson(NamedTuple):
    text: str
    probs: np.ndarray
    gaps: bytearray


class Variation:
    def __init__(self, labelled: Sequence[Labelled], cutter: Cutter, rng: random.Random) -> None:
        self._labelled, self._cutter, self._rng = labelled, cutter, rng
        self._names = list(map(_sure_names, labelled))
        self._persons, _ = personal_names()
        found: dict[str, dict[str, Labelled]] = defaultdict(dict)
        for (text, probs), names in zip(labelled, self._names, strict=True):
            for start, end, kind in names:
                found[kind][text[start:end]] = Labelled(text[start:end], probs[start:end])
        self._pools = {kind: list(names.values()) for kind, names in found.items()}

    def lesson(self, index: int, swap_prob: float) -> Lesson:
        (text, probs), rng = self._labelled[index], self._rng
        parts, kinds, at = [], [], 0
        for start, end, kind in self._names[index]:
            name = Labelled(text[start:end], probs[start:end])
            parts.append(Labelled(text[at:start], probs[at:start]))
            parts.append(self._another(kind) if rng.random() < swap_prob else name)
            kinds.append(kind)
            at = end
        texts, rows = zip(*parts, (text[at:], probs[at:]), strict=True)
        text, edges = "".join(texts), list(accumulate(map(len, texts)))
        criteria = self._cutter.criteria
        gaps = self._cutter.gaps(text, rng.choice(criteria) if self._recuts() else None)
        # As the criteria that no open corpus has: a family name apart, or a long name whole.
        for start, end, kind in zip(edges[::2], edges[1::2], kinds, strict=False):
            if kind == "PERSON" and end - start <= 3 and self._recuts():
                gaps[start + 1] = CUT
            elif kind != "PERSON" and self._recuts():
                gaps[start + 1 : end] = [JOIN] * (end - start - 1)
        return Lesson(text, np.concatenate(rows), gaps)

    def _recuts(self) -> bool:
        return self._rng.random() < _OTHER_CUT_PROB

    def _another(self, kind: str) -> Labelled:
        if kind != "PERSON" or self._rng.random() > _NEW_PERSON_PROB:
            return self._rng.choice(self._pools[kind])
        family, given = self._rng.choices(self._persons, k=2)
        name = family[0] + given[1:]
        tags = np.tile(np.equal(TAGS, "NR"), (len(name), 1))
        entities = entity_targets(len(name), [(0, len(name), kind)], KINDS)
        return Labelled(name, np.hstack([tags, entities]))


def _sure_names(labelled: Labelled) -> list[tuple[int, int, str]]:
    text, probs = labelled
    logs = np.log(probs.astype(np.float32) + 1e-6)
    spans = best_entities(np.delete(logs - logs[:, [len(TAGS)]], len(TAGS), 1), list(text), ())
    sureness = probs[:, len(TAGS) :].max(1)
    return [(a, b, k) for a, b, k in spans if k in NAMES and sureness[a:b].min() > _MIN_CONFIDENCE]
