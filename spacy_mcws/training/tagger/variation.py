"""Each epoch's text has other names, numbers and cuts, so that the student learns from context."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ...model.cutter import Cutter
from ...tagging._decoding import best_entities
from ...tagging.labels import KINDS, NAMES, TAGS
from ...tagging.tagger import Entity
from ...text._gaps import CUT, JOIN
from ..segmenter.word_lists import personal_names
from . import numbers
from .lessons import Lesson
from .targets import Labelled, entity_targets

_SWAPPED = (*NAMES, "PRODUCT", "WORK_OF_ART", "EVENT", "NORP", "LAW")
_PROPER = (*NAMES, "PRODUCT")
_NUMERAL = re.compile(r"[\d一二三四五六七八九十百千万]")
_MIN_CONFIDENCE = 0.7
_NEW_PERSON_PROB = 0.4
_OTHER_CUT_PROB = 0.1
_NR = TAGS.index("NR")
_NR_ODDS = 20  # by which a name of one word is likelier to have that tag than its teachers think


@dataclass(frozen=True, kw_only=True)
class Odds:
    name_swap_prob: float
    number_swap_prob: float
    unlisted_prob: (
        float  # that a name is hidden from the lists, lest the student trust them blindly
    )


class Variation:
    def __init__(
        self,
        labelled: Sequence[Labelled],
        names: Mapping[str, Sequence[str]],
        cutter: Cutter,
        odds: Odds,
    ) -> None:
        self._labelled, self._cutter, self._odds = labelled, cutter, odds
        self._entities = list(map(sure_entities, labelled))
        self._persons, _ = personal_names(names.get("PERSON", ()))
        found = {(name, kind) for kind, listed in names.items() for name in listed}
        for line, spans in zip(labelled, self._entities, strict=True):
            found.update((line.text[start:end], kind) for start, end, kind in spans)
        self._pools = defaultdict(list)
        for name, kind in sorted(found):
            self._pools[_pool(name, kind)].append(name)

    def lesson(self, index: int, rng: random.Random) -> Lesson:
        line, parts, at = self._labelled[index], [], 0
        for start, end, kind in self._entities[index]:
            parts += [line.part(at, start), self._varied(line.part(start, end), kind, rng)]
            at = end
        texts, tag_rows, entity_rows = zip(*parts, line.part(at), strict=True)
        text, edges = "".join(texts), list(accumulate(map(len, texts)))
        tags, unlisted = np.concatenate(tag_rows), []
        recuts = rng.random() < _OTHER_CUT_PROB
        gaps = self._cutter.gaps(text, rng.choice(self._cutter.criteria) if recuts else None)
        for start, end, (*_, kind) in zip(
            edges[::2], edges[1::2], self._entities[index], strict=False
        ):
            if rng.random() < self._odds.unlisted_prob:
                unlisted.append((start, end))
            if kind not in _PROPER or end - start == 1:
                continue
            # As the criteria that no open corpus has: a family name apart, or a long name whole.
            if rng.random() < _OTHER_CUT_PROB:
                gaps[start + 1 : end] = [JOIN] * (end - start - 1)
                gaps[start + 1] = CUT if kind == "PERSON" and end - start <= 3 else JOIN
            if kind == "PERSON" or CUT not in gaps[start + 1 : end]:
                tags[start:end, _NR] = _NR_ODDS * tags[start:end, _NR] + 0.01
                tags[start:end] /= tags[start:end].sum(1, keepdims=True)
        return Lesson(text, tags, np.concatenate(entity_rows), gaps, unlisted)

    def _varied(self, entity: Labelled, kind: str, rng: random.Random) -> Labelled:
        odds, pool = self._odds, _pool(entity.text, kind)
        if kind in numbers.KINDS and _NUMERAL.search(entity.text):
            if rng.random() >= odds.number_swap_prob:
                return entity
            text = numbers.made_up(kind, rng)
        elif kind not in _SWAPPED or rng.random() >= odds.name_swap_prob:
            return entity
        elif pool == _pool("张伟", "PERSON") and rng.random() < _NEW_PERSON_PROB:
            family, given = rng.choices(self._persons, k=2)
            text = family[0] + given[rng.choice([1, 1, -1]) :]
        else:
            text = rng.choice(self._pools[pool])
        no_tags = np.zeros((len(text), len(TAGS)), np.float16)
        return Labelled(text, no_tags, entity_targets(len(text), [(0, len(text), kind)]))


def sure_entities(line: Labelled) -> list[Entity]:
    probs = line.entities.astype(np.float32)
    logs = np.log(probs + 1e-6)
    spans = best_entities(logs[:, 1:] - logs[:, :1], list(line.text), (), 0, KINDS)
    sureness = probs.max(1)
    return [(a, b, kind) for a, b, kind in spans if sureness[a:b].min() > _MIN_CONFIDENCE]


def _pool(name: str, kind: str) -> tuple[str, int, bool]:
    """A name gives way to one of about its length, in its script."""
    return kind, (len(name) > 1) + (len(name) > 4), name.isascii()
