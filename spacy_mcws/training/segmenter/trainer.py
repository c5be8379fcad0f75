"""Turns batches of text into noisy features and targets, and trains a network on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from ...model.saved import Model
from ...network.batch import Batch, pad
from ...network.network import Network
from ...network.training_step import Objective, TrainingStep
from ...text.lexicon import CEDICT_BITS, JIEBA_BITS, criterion_bit, word_list_bit
from ..data.corpora import Corpus
from ..kit.checkpoint import Checkpoint
from .batches import GoldBatch, TeacherBatch
from .jackknife import corpus_tables, mined_tables, own_words
from .labels import RAW, Passage, word_ends
from .name_swapping import NameSwapper
from .recipe import Recipe

_CHAR_DROPOUT_PROB = 0.01  # teaches the row for unknown characters


class Trainer:
    """Randomness depends on the seed and the step alone, so a resumed run repeats a whole one.

    inherited_words: those that the criterion's lexicon has whatever `corpora` hold.
    mined_words: for each partition of the labelled raw text, the words that it gave the lexicon.
    names: more of each kind of entity, to swap in.
    """

    def __init__(
        self,
        model: Model,
        corpora: Sequence[Corpus],
        recipe: Recipe,
        *,
        device: torch.device | str = "cpu",
        inherited_words: Set[str] = frozenset(),
        mined_words: Sequence[set[str]] = (),
        names: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.vocabulary, self.recipe = model.vocabulary, recipe
        self.network = Network.from_weights(model.weights).to(device)
        self.n_steps_done = 0
        self.training_step = TrainingStep(
            self.network, recipe.transformer_learn_rate / recipe.learn_rate, recipe.layer_decay
        )
        shape, alphabet = model.weights.architecture, model.vocabulary.alphabet
        self._indices = {name: index for index, name in enumerate(shape.criteria)}
        self._hidden = {}
        for corpus in corpora if shape.lexicon_width else ():
            kin = [c for c in corpora if c is not corpus and c.criterion == corpus.criterion]
            kept = set(inherited_words).union(*(own_words(c, alphabet) for c in kin))
            bit = criterion_bit(self._indices[corpus.criterion])
            self._hidden[corpus.name] = corpus_tables(corpus, bit, alphabet, kept)
        if mined_words:
            self._hidden[RAW] = mined_tables(mined_words, word_list_bit("mined"), alphabet)
        self._names = None
        if recipe.name_swap_prob:
            self._names = NameSwapper(corpora, alphabet, names or {})
        bits = [JIEBA_BITS, CEDICT_BITS, *map(criterion_bit, self._indices.values())]
        self._lexicon_bits = np.array([*bits, *map(word_list_bit, shape.word_lists)], np.int32)

    def fit(
        self,
        batches: Iterable[GoldBatch | TeacherBatch],
        description: str,
        after_step: Callable[[], None] | None = None,
    ) -> Model:
        """Take the recipe's remaining steps. `batches` starts at the first, as a resumed run's."""
        done, total = self.n_steps_done, self.recipe.n_steps
        remaining = islice(batches, done, total)
        for batch in tqdm(
            remaining, description, total, False, initial=done, delay=2, disable=None
        ):
            self.backward(batch)
            self.step()
            if after_step is not None:
                after_step()
        return self.model()

    def backward(self, batch: GoldBatch | TeacherBatch) -> Tensor:
        """The segmentation loss. It stays on the device: reading it would make a GPU wait."""
        recipe, device = self.recipe, self.network.device
        rng = np.random.default_rng([recipe.seed, self.n_steps_done])
        torch.manual_seed(int(rng.integers(2**62)))
        objective = Objective(
            adversary_weight=recipe.adversary_weight,
            dropout_prob=recipe.dropout_prob,
            freeze_shared=recipe.freezes_shared(self.n_steps_done),
            bfloat16=recipe.bfloat16,
        )
        if isinstance(batch, TeacherBatch):
            passages, probs = self._swap(batch.criteria, batch.passages, batch.probs, rng)
            indices = (self._indices[name] for name in batch.criteria)
            wanted = dict(zip(indices, pad(probs, device, np.float32).unbind(2), strict=True))
            return self.training_step.distill(self._input(passages, rng), wanted, objective)
        passages = [
            Passage("".join(words), batch.corpus, partition)
            for words, partition in zip(batch.sentences, batch.partitions, strict=True)
        ]
        cuts = [word_ends(words)[:, None] for words in batch.sentences]
        passages, cuts = self._swap([batch.criterion], passages, cuts, rng)
        tags = pad([gold_tags(after[:, 0]) for after in cuts], device)
        index = self._indices[batch.criterion]
        return self.training_step.backward(index, self._input(passages, rng), tags, objective)

    def step(self) -> None:
        self.training_step.step(self.recipe.learn_rate_at(self.n_steps_done))
        self.n_steps_done += 1

    def resume(self, path: Path, run: str) -> Checkpoint:
        """Continue from a checkpoint, if there is one and it is of this same run."""
        checkpoint = Checkpoint(path, run, self.network, self.training_step.optimizers)
        self.n_steps_done = checkpoint.restore()
        return checkpoint

    def model(self) -> Model:
        return Model(self.vocabulary, self.network.to_weights())

    def _swap(
        self,
        criteria: Sequence[str],
        passages: list[Passage],
        probs: list[np.ndarray],
        rng: np.random.Generator,
    ) -> tuple[list[Passage], list[np.ndarray]]:
        if self._names is None:
            return passages, probs
        swapped = [
            self._names.swap(criteria, passage.text, cuts, self.recipe.name_swap_prob, rng)
            for passage, cuts in zip(passages, probs, strict=True)
        ]
        passages = [p._replace(text=text) for p, (text, _) in zip(passages, swapped, strict=True)]
        return passages, [cuts for _, cuts in swapped]

    def _input(self, passages: Sequence[Passage], rng: np.random.Generator) -> Batch:
        features = [
            self.vocabulary.featurizer(
                text, None, self._hidden[source][partition] if source in self._hidden else None
            )
            for text, source, partition, _ in passages
        ]
        canonical = [self.vocabulary.alphabet.canonicalize(passage.text) for passage in passages]
        return self._add_noise(Batch.of(features, self.network.device, canonical), rng)

    def _add_noise(self, batch: Batch, rng: np.random.Generator) -> Batch:
        def kept(shape: tuple[int, ...], prob: float) -> np.ndarray:
            return rng.random(shape) >= prob

        def on_device(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(self.network.device)

        recipe = self.recipe
        lexicons = kept((len(batch.mask), len(self._lexicon_bits)), recipe.lexicon_dropout_prob)
        visible = (lexicons * self._lexicon_bits).sum(1, dtype=np.int32)
        return batch._replace(
            chars=batch.chars * on_device(kept(batch.chars.shape, _CHAR_DROPOUT_PROB)),
            bigrams=batch.bigrams
            * on_device(kept(batch.bigrams.shape, recipe.bigram_dropout_prob)),
            matches=batch.matches & on_device(visible)[:, None, None],
        )


def gold_tags(cuts: np.ndarray) -> np.ndarray:
    """`cuts` has a 1 for each character that ends a word."""
    return 2 * np.concatenate([[1], cuts[:-1]]) + cuts
