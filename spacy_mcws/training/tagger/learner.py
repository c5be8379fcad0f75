"""A trained tagger that learns more, and keeps its answers where the gold is silent."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...evaluation.annotations import gold_labels
from ...evaluation.scores import word_spans
from ...files.formats import Annotated
from ...model.saved import Model
from ...network.batch import by_length
from ...network.network import Network
from ...tagging._decoding import gaps_of
from ...tagging.labels import NAMES, PLACES, UNIVERSAL_TAGS
from ...tagging.tagger import Tagger
from ..kit.fitting import descend, fit, shuffled_batches
from .lessons import (
    NEW_KIND_BIAS,
    Lesson,
    in_half_precision,
    lesson_loss,
    read,
    scorer_of,
    split_scores,
)
from .targets import entity_targets

_LEARN_RATE = 4e-3
_BATCH_CHARS = 700
_N_EPOCHS = 30
_MIN_STEPS, _MAX_STEPS = 150, 3000
_DROPOUT_PROB = 0.15
_SWAP_PROB = 0.5
_ENTITY_WEIGHT = 4.0
_REHEARSAL_WEIGHT = 1.5
_STATE_WEIGHT = 10.0  # the parser reads the states
_TRUST = 0.8  # in what the network itself finds of a new kind, in the rehearsal


class Learner:
    """Each record of the gold has words that join to its text, and tags or entities."""

    def __init__(self, tagger: Tagger, seed: int = 0) -> None:
        model, self._old, self._seed = tagger.model(), tagger, seed
        self._vocabulary, self._shape = model.vocabulary, tagger.architecture
        self._before, self._network = (Network.from_weights(model.weights) for _ in "ab")
        self._before.requires_grad_(False)
        # They know the characters that the gold lacks, and so the names that it has not seen.
        self._network.embed.chars.requires_grad_(False)
        self._network.embed.bigrams.requires_grad_(False)
        self._optimizer = self._new_optimizer()
        self._rehearsal = tagger.rehearsal()
        self._rehearsed = by_length(self._rehearsal, _length, _BATCH_CHARS)
        self._labels: dict[str, str] = {}  # the gold's, as the tagger spells them
        self._names: dict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
        self._tag_counts: Counter[str] = Counter()
        self._rng = random.Random(seed)

    def fit(self, gold: Sequence[Annotated], n_steps: int | None = None) -> Tagger:
        self._meet(gold)
        batches: list[list[Annotated]] = []
        n_chars = sum(len(record.text) for record in gold)
        n_steps = n_steps or min(max(_N_EPOCHS * n_chars // _BATCH_CHARS, _MIN_STEPS), _MAX_STEPS)
        while len(batches) < n_steps:
            batches += shuffled_batches(gold, lambda r: len(r.text), _BATCH_CHARS, self._rng)
        fit(self._network, self._optimizer, batches[:n_steps], self.loss, seed=self._seed)
        return self.tagger()

    def update(self, gold: Sequence[Annotated]) -> float:
        """One step, for a loop that is someone else's."""
        self._meet(gold)
        self._optimizer.param_groups[0]["lr"] = _LEARN_RATE / 2  # since nothing lowers it later
        descend(self._network, self._optimizer, loss := self.loss(gold, self._rng))
        return loss.item()

    def tagger(self) -> Tagger:
        weights = in_half_precision(self._network, self._shape)
        return Tagger.from_model(Model(self._vocabulary, weights), self._rehearsal)

    def loss(self, gold: Sequence[Annotated], rng: random.Random) -> Tensor:
        gold = [self._swapped(record, rng) for record in gold]
        lessons, _ = self._old_answers([record.words or [] for record in gold])
        lessons = list(map(self._corrected, lessons, gold))
        states = read(self._network, self._vocabulary, lessons, _DROPOUT_PROB, rng)
        loss = lesson_loss(self._network, states, lessons, _ENTITY_WEIGHT)
        if self._rehearsed:
            loss = loss + _REHEARSAL_WEIGHT * self._rehearse(rng.choice(self._rehearsed))
        return loss

    def _rehearse(self, sentences: list[list[str]]) -> Tensor:
        lessons, old_states = self._old_answers(sentences)
        states = read(self._network, self._vocabulary, lessons)
        scores = split_scores(self._network, states.detach(), len(self._shape.tags))[1]
        n_old = 1 + len(self._old.kinds) * len(PLACES)
        found = _by_text(scores.detach().softmax(1)[:, n_old:], lessons)
        n_new = sum(self._tag_counts[tag] for tag in self._shape.tags[len(self._old.tags) :])
        is_new_scheme = 2 * n_new > self._tag_counts.total()
        for lesson, new in zip(lessons, found, strict=True):
            # This text may well have names of the new kinds, which nobody has marked.
            lesson.entities[:, n_old:] = _TRUST * new * lesson.entities[:, :1]
            lesson.entities[:, 0] -= lesson.entities[:, n_old:].sum(1)
            lesson.tags[:] *= not is_new_scheme
        loss = lesson_loss(self._network, states, lessons, _ENTITY_WEIGHT)
        return loss + _STATE_WEIGHT * functional.mse_loss(states, old_states)

    def _old_answers(self, sentences: list[list[str]]) -> tuple[list[Lesson], Tensor]:
        """With the labels of today, and the states that gave them."""
        empty, shape = np.zeros(0), self._shape
        lessons = [Lesson("".join(words), empty, empty, gaps_of(words)) for words in sentences]
        states = read(self._before, self._vocabulary, lessons)
        scores = split_scores(self._before, states, len(self._old.tags))
        widths = len(shape.tags), 1 + len(shape.kinds) * len(PLACES)
        tags, entities = (
            _by_text(functional.pad(each.softmax(1), (0, width - each.shape[1])), lessons)
            for each, width in zip(scores, widths, strict=True)
        )
        answers = zip(lessons, tags, entities, strict=True)
        return [lesson._replace(tags=t, entities=e) for lesson, t, e in answers], states

    def _corrected(self, lesson: Lesson, record: Annotated) -> Lesson:
        shape, tags, entities = self._shape, lesson.tags, lesson.entities
        if labels := record.tags or record.upos:
            for (start, end), tag in zip(word_spans(record.words or []), labels, strict=True):
                choices = shape.tags if tag in shape.tags else shape.universal_tags
                if (allowed := np.equal(choices, tag)).any():
                    odds = (tags[start:end].mean(0) + 1e-6) * allowed
                    tags[start:end] = odds / odds.sum()
        elif self._tag_counts:
            tags[:] = 0
        if record.entities is None:
            return lesson._replace(entities=entities * (not self._labels))
        old, spoken = entities.copy(), set(self._labels.values())
        # As `mcws evaluate` scores them: LOC is any place that has no label of its own.
        as_gold = np.array([k if k in spoken else NAMES.get(k, "") for k in shape.kinds])
        columns = 1 + np.flatnonzero(np.isin(as_gold, list(spoken)).repeat(len(PLACES)))
        entities[:, 0] += entities[:, columns].sum(1)
        entities[:, columns] = 0
        for start, end, label in record.entities:
            if not label:  # spaCy's mark of what is not known
                entities[start:end] = old[start:end]
                continue
            mass = old[start:end, 1:].sum(0).reshape(-1, len(PLACES)).sum(1)
            kind = shape.kinds[np.where(as_gold == self._labels[label], mass, -1).argmax()]
            entities[start:end] = entity_targets(end - start, [(0, end - start, kind)], shape.kinds)
        return lesson

    def _swapped(self, record: Annotated, rng: random.Random) -> Annotated:
        """With some names in the place of others, so that it learns from what is around them."""
        words = record.words or []
        if record.entities is None or (aligned := _aligned(record)) is None:
            return record
        new: list[str] = []
        entities, at = [], 0
        for first, last, label in aligned:
            name = words[first:last]
            if label and rng.random() < _SWAP_PROB:
                name = list(rng.choice([*self._names[label]]))
            new += words[at:first]
            entities.append((_length(new), _length(new) + _length(name), label))
            new, at = new + name, last
        return Annotated("".join(new + words[at:]), new + words[at:], entities=entities)

    def _meet(self, gold: Sequence[Annotated]) -> None:
        """Note what the gold speaks of, and give the network its new labels."""
        old = self._shape
        for label, known in gold_labels(gold, old.kinds).items():
            if label:
                self._labels.setdefault(label, known or label)
        pos: dict[str, Counter[str]] = defaultdict(Counter)
        for record in gold:
            words = record.words or []
            for first, last, label in _aligned(record) or ():
                self._names[label][tuple(words[first:last])] = None
            self._tag_counts.update(tags := record.tags or record.upos or ())
            if unknown := set(tags) - {*old.tags, *UNIVERSAL_TAGS, "_SP", ""}:
                ours = record.upos or map(self._old.universal.get, self._old.tag(words).tags)
                for tag, universal in zip(tags, ours, strict=True):
                    if tag in unknown:
                        pos[tag][universal or "X"] += 1
        known_kinds = {*old.kinds, *NAMES.values()}
        kinds = [kind for kind in dict.fromkeys(self._labels.values()) if kind not in known_kinds]
        if pos or kinds:
            universal_tags = (*old.universal_tags, *(c.most_common()[0][0] for c in pos.values()))
            self._shape = replace(
                old,
                tags=(*old.tags, *pos),
                universal_tags=universal_tags,
                kinds=(*old.kinds, *kinds),
            )
            self._widen_scorer(len(old.tags), len(pos), len(kinds) * len(PLACES))

    def _widen_scorer(self, n_tags: int, n_new_tags: int, n_new_places: int) -> None:
        scorer = scorer_of(self._network)
        for name, start in (("weight", 0), ("bias", NEW_KIND_BIAS)):
            old = getattr(scorer, name).data
            new = old.new_full((n_new_tags + n_new_places, *old.shape[1:]), start)
            rows = [old[:n_tags], 0 * new[:n_new_tags], old[n_tags:], new[n_new_tags:]]
            setattr(scorer, name, nn.Parameter(torch.cat(rows)))
        self._optimizer = self._new_optimizer()

    def _new_optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self._network.parameters(), _LEARN_RATE, (0.9, 0.98))


def _aligned(record: Annotated) -> list[tuple[int, int, str]] | None:
    """The entities in words, unless one ends inside a word or overlaps another."""
    index = {at: i for i, at in enumerate(accumulate(map(len, record.words or ()), initial=0))}
    spans = sorted(record.entities or ())
    edges = [at for start, end, _ in spans for at in (start, end)]
    if edges == sorted(edges) and index.keys() >= set(edges):
        return [(index[start], index[end], label) for start, end, label in spans]
    return None


def _length(words: Sequence[str]) -> int:
    return sum(map(len, words))


def _by_text(rows: Tensor, lessons: Sequence[Lesson]) -> list[np.ndarray]:
    return np.split(rows.numpy(), np.cumsum([len(lesson.text) for lesson in lessons])[:-1])
