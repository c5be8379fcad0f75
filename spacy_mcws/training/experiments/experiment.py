"""Trains and scores networks in the paper's setting, within one budget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from ...evaluation.scores import score
from ...files.formats import Sentence
from ...model.architecture import SHARED_PRIVATE
from ...model.saved import Model
from ...model.segmenter import Segmenter
from ...native.engine import NativeEngine
from ...text._gaps import pieces
from ...text.user_words import UserWords
from ..data.corpora import Corpus
from ..kit.device import CPU
from ..segmenter.batches import corpus_weight, gold_batches
from ..segmenter.embeddings import Embeddings
from ..segmenter.recipe import Recipe
from ..segmenter.start import new_model, with_criterion
from ..segmenter.trainer import Trainer

BATCH_CHARS = 1500
LEARN_RATE = 0.01
_N_CHECKPOINTS = 8

Watcher = Callable[[int, Model], None]


@dataclass(frozen=True, kw_only=True)
class Budget:
    steps: int  # of a model that learns all corpora together
    width: int  # of each LSTM, in each direction


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """One job's means. Its checkpoints are in `folder`, so a stopped job goes on where it was."""

    corpora: Sequence[Corpus]
    embeddings: Embeddings
    budget: Budget
    seed: int
    folder: Path
    device: torch.device = CPU

    @cached_property
    def _weights(self) -> dict[str, float]:
        return {corpus.name: corpus_weight(corpus) for corpus in self.corpora}

    def steps_for(self, corpora: Iterable[Corpus]) -> int:
        """The batches that these corpora get in joint training."""
        weight = sum(self._weights.get(corpus.name, 0) for corpus in corpora)
        return round(self.budget.steps * weight / sum(self._weights.values()))

    def steps_alone(self, corpus: Corpus) -> int:
        """At least an even share, so that a small corpus's baseline is not starved."""
        return max(self.steps_for([corpus]), self.budget.steps // len(self.corpora))

    def alone(self, variant: str, corpus: Corpus) -> Model:
        recipe = self._recipe(self.steps_alone(corpus), adversary_weight=0, frozen_share=0)
        return self._train(self._start(variant, [corpus]), [corpus], recipe)

    def together(
        self,
        variant: str,
        corpora: Sequence[Corpus],
        *,
        adversarial: bool = False,
        watch: Watcher | None = None,
    ) -> Model:
        recipe = self._recipe(self.steps_for(corpora))
        if not adversarial:
            recipe = replace(recipe, adversary_weight=0, frozen_share=0)
        return self._train(self._start(variant, corpora), corpora, recipe, watch)

    def transfer(self, model: Model, corpus: Corpus) -> Model:
        """A new private layer, on the model's frozen embeddings and shared layer."""
        weights = with_criterion(model, corpus.name, base=None, seed=self.seed)
        recipe = self._recipe(self.steps_alone(corpus), frozen_share=1)
        return self._train(Model(model.vocabulary, weights), [corpus], recipe)

    def _recipe(self, n_steps: int, **settings: Any) -> Recipe:
        return Recipe(n_steps=n_steps, seed=self.seed, learn_rate=LEARN_RATE, **settings)

    def _start(self, variant: str, corpora: Sequence[Corpus]) -> Model:
        layers = {
            "variant": variant,
            "shared_width": self.budget.width * (variant in SHARED_PRIVATE),
            "private_width": self.budget.width,
            "lexicon_width": 0,
        }
        return new_model(corpora, self.embeddings, layers, self.seed)

    def _train(
        self,
        model: Model,
        corpora: Sequence[Corpus],
        recipe: Recipe,
        watch: Watcher | None = None,
    ) -> Model:
        trainer = Trainer(model, corpora, recipe, device=self.device)
        run = f"{model.weights.architecture.variant} {' '.join(c.name for c in corpora)}"
        checkpoint = trainer.resume(self.folder / f"{run}.safetensors", run)

        def after_step() -> None:
            if trainer.n_steps_done % max(self.budget.steps // _N_CHECKPOINTS, 1) == 0:
                if watch is not None:
                    watch(trainer.n_steps_done, trainer.model())
                checkpoint.save(trainer.n_steps_done)

        batches = gold_batches(corpora, batch_chars=BATCH_CHARS, seed=self.seed)
        return trainer.fit(batches, run, after_step)


def cutter(model: Model) -> Callable[[Iterable[str], str], list[Sentence]]:
    """From texts and a criterion to their words."""
    segmenter = Segmenter(model, NativeEngine(model))
    no_words = UserWords().tables(segmenter.alphabet)
    return lambda texts, criterion: [
        pieces(text, segmenter.segment_one(text, criterion, no_words)) for text in texts
    ]


def scores_on_test(model: Model, corpora: Iterable[Corpus]) -> Mapping[str, dict]:
    cut = cutter(model)
    return {
        c.name: score(c.test, cut(map("".join, c.test), c.name), c.known_words())._asdict()
        for c in corpora
    }
