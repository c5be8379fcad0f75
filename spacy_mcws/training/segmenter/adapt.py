"""The paper's transfer: a new criterion on the frozen embeddings and shared layer."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from ...errors import McwsError
from ...evaluation.scores import Scores, score
from ...files.formats import Annotated, Sentence
from ...model.architecture import Weights
from ...model.cutter import Cutter
from ...model.saved import Model
from ...text.lexicon import copy_bit, criterion_bit, word_table, words_with_bit
from ..data.corpora import Corpus
from ..kit.checkpoint import digest
from ..kit.device import CPU
from .batches import gold_batches
from .jackknife import own_words
from .recipe import Recipe
from .start import with_criterion
from .trainer import Trainer

_BATCH_CHARS = 1000
_LEARN_RATE = 4e-3
_N_EPOCHS = 15
_MIN_STEPS, _MAX_STEPS = 100, 2000
_HELD_OUT_SHARE = 5  # one sentence in so many
_MAX_HELD_OUT = 500
_MAX_COMPARED = 2000  # sentences, to find the closest criterion
# How far to move the weights from the base's to the trained ones, the safest first. On a few
# sentences, halfway keeps most of the gain and forgets little.
_SHARES = (0.5, 0.75, 1.0, 0.25)
_NOISE_WORDS = 3  # a lead of fewer held-out words is no reason to take a less safe share
_DISTANT_F1 = 10  # after such a gain, the base is too far from the gold to be worth staying near


def split(
    gold: Sequence[Annotated], dev: Sequence[Annotated], seed: int
) -> tuple[list[Annotated], list[Annotated]]:
    """Sentences to train on, and others to score on: `dev`, or else a seeded sample."""
    held = {record.text for record in dev}
    if not dev:
        texts = list(dict.fromkeys(record.text for record in gold))
        size = min(max(len(texts) // _HELD_OUT_SHARE, 1), _MAX_HELD_OUT)
        held = set(random.Random(seed).sample(texts, size))
        dev = [record for record in gold if record.text in held]
    train = [record for record in gold if record.text not in held]
    if not train:
        raise McwsError(
            "No sentence is left to train on once those to score on are held out. Give more "
            "sentences, or a --dev file with other text."
        )
    return train, list(dev)


def scores_of(cutter: Cutter, criterion: str, gold: Sequence[Sentence]) -> Scores:
    return score(gold, cutter.cut_many(map("".join, gold), criterion))


def closest_criterion(cutter: Cutter, gold: Sequence[Sentence]) -> str:
    sample = gold[:: len(gold) // _MAX_COMPARED + 1]
    return max(cutter.criteria, key=lambda criterion: scores_of(cutter, criterion, sample).f1)


def adapt(
    cutter: Cutter,
    name: str,
    train: list[Sentence],
    held_out: Sequence[Sentence],
    *,
    base: str,
    n_steps: int | None = None,
    seed: int = 0,
) -> tuple[Scores, Scores]:
    """Give `cutter` the criterion `name`, and return the held-out scores of `base` and of it.

    Where training gains nothing on `held_out`, the new criterion is a copy of `base`.
    """

    def take(model: Model) -> Scores:
        cutter.use_model(model, name)
        return scores_of(cutter, name, held_out)

    before = scores_of(cutter, base, held_out)
    model = cutter.segmenter.model
    start = _with_copy(model, name, base)
    trained = learn_criterion(model, name, train, base=base, n_steps=n_steps, seed=seed)
    f1s = {share: take(_blend(start, trained, share)).f1 for share in _SHARES}
    share = choose_share(f1s, before.f1, sum(map(len, held_out)))
    return before, take(_blend(start, trained, share) if share else start)


def choose_share(f1s: Mapping[float, float], base_f1: float, n_words: int) -> float:
    """From the held-out F1 at each share, the safest first. It is 0 if none beats the base."""
    best = max(f1s.values())
    if best >= base_f1 + _DISTANT_F1:
        return max(share for share, f1 in f1s.items() if f1 == best)
    floor = best - 100 * _NOISE_WORDS / n_words
    return next((share for share, f1 in f1s.items() if f1 > base_f1 and f1 >= floor), 0)


def _with_copy(model: Model, name: str, base: str) -> Model:
    """The model with one more criterion, which has the private layer and the words of `base`."""
    weights = with_criterion(model, name, base=base, seed=0)
    bits = criterion_bit(model.criteria.index(base)), criterion_bit(len(model.criteria))
    lexicon = copy_bit(model.vocabulary.lexicon, *bits)
    return Model(replace(model.vocabulary, lexicon=lexicon), weights)


def learn_criterion(
    model: Model,
    name: str,
    sentences: list[Sentence],
    *,
    base: str,
    n_steps: int | None,
    seed: int,
    device: torch.device = CPU,
    checkpoint: Path | None = None,
    **settings: Any,
) -> Model:
    """Add the sentences' words to a copy of the criterion `base`, and train its private layer.

    `settings` are those of its `Recipe`.
    """
    start = _with_copy(model, name, base)
    corpus = Corpus(name, sentences, dev=[], test=[], word_list=[])
    alphabet, lexicon = start.vocabulary.alphabet, start.vocabulary.lexicon
    words, bit = own_words(corpus, alphabet), criterion_bit(len(start.criteria) - 1)
    inherited = words_with_bit(lexicon, words, alphabet.keys, bit)
    lexicon = word_table([(words, bit)], alphabet.keys, base=lexicon)
    model = Model(replace(start.vocabulary, lexicon=lexicon), start.weights)
    if n_steps is None:
        n_chars = sum(len(word) for sentence in sentences for word in sentence)
        n_steps = min(max(_N_EPOCHS * n_chars // _BATCH_CHARS, _MIN_STEPS), _MAX_STEPS)
    recipe = Recipe(n_steps=n_steps, seed=seed, learn_rate=_LEARN_RATE, frozen_share=1, **settings)
    trainer = Trainer(model, [corpus], recipe, device=device, inherited_words=inherited)
    batches = gold_batches([corpus], batch_chars=_BATCH_CHARS, seed=seed)
    if checkpoint is None:
        return trainer.fit(batches, "adapt")
    saved = trainer.resume(checkpoint, digest([recipe, sentences, *model.to_files().values()]))
    trained = trainer.fit(batches, "adapt", lambda: saved.save_if_due(trainer.n_steps_done))
    saved.remove()
    return trained


def _blend(start: Model, trained: Model, share: float) -> Model:
    prefix = f"heads.{len(start.criteria) - 1}."
    head = {
        key: (1 - share) * array + share * trained.weights.arrays[key]
        for key, array in start.weights.arrays.items()
        if key.startswith(prefix)
    }
    weights = Weights(start.weights.architecture, start.weights.arrays | head)
    return Model(trained.vocabulary, weights)
