"""How well a freshly trained classifier tells the criterion from the shared layer."""

import random
from collections.abc import Sequence

import torch
from spacy.util import minibatch
from torch import Tensor, nn
from torch.nn import functional

from ...files.formats import Sentence
from ...model.saved import Model
from ...network.batch import Batch
from ...network.network import Network
from ...network.training_step import mean_states
from ..data.corpora import Corpus

# Passages have one length, because the corpora's own line lengths would give them away.
PASSAGE_LENGTH = 30
_N_TRAIN, _N_TEST = 1500, 500
_WEIGHT_DECAY = 1e-3


def probe_accuracy(model: Model, corpora: Sequence[Corpus], seed: int) -> float:
    """The percentage of test passages that a logistic regression gets right, averaged by corpus."""
    rng, network = random.Random(seed), Network.from_weights(model.weights)

    @torch.no_grad()
    def states(sentences: Sequence[Sentence], limit: int) -> Tensor:
        means = []
        for texts in minibatch(_passages(sentences, limit, rng), 200):
            batch = Batch.of(list(map(model.vocabulary.featurizer, texts)), network.device)
            means.append(mean_states(network.encode(batch)[1], batch.mask))
        return torch.cat(means)

    train = [states(corpus.train, _N_TRAIN) for corpus in corpora]
    classify = fit_classifier(train)
    right = [
        (classify(states(corpus.test, _N_TEST)).argmax(1) == label).float().mean().item()
        for label, corpus in enumerate(corpora)
    ]
    return round(100 * sum(right) / len(right), 2)


def fit_classifier(classes: Sequence[Tensor]) -> nn.Module:
    """A logistic regression on standardized features, in which every class weighs the same."""
    features = torch.cat(list(classes))
    sizes = torch.tensor([len(rows) for rows in classes])
    labels = torch.repeat_interleave(sizes)
    standardize = nn.BatchNorm1d(features.shape[1], momentum=None, affine=False)
    linear = nn.Linear(features.shape[1], len(classes))
    nn.init.zeros_(linear.weight)
    nn.init.zeros_(linear.bias)
    inputs = standardize(features)
    optimizer = torch.optim.LBFGS(linear.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        optimizer.zero_grad()
        loss = functional.cross_entropy(linear(inputs), labels, weight=1 / sizes)
        loss = loss + _WEIGHT_DECAY * linear.weight.square().sum()
        loss.backward()
        return loss

    optimizer.step(objective)
    return nn.Sequential(standardize, linear).eval()


def _passages(sentences: Sequence[Sentence], limit: int, rng: random.Random) -> list[str]:
    text = "".join(map("".join, sentences))
    starts = range(0, len(text) - PASSAGE_LENGTH + 1, PASSAGE_LENGTH)
    return [text[at : at + PASSAGE_LENGTH] for at in rng.sample(starts, min(limit, len(starts)))]
