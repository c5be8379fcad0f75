import numpy as np
import pytest
import torch

from spacy_mcws.training.kit import checkpoint, labelling
from spacy_mcws.training.kit.fitting import fit


def train(path, seed=0, inputs=(), dies_at=None):
    """The steps that it took, and the weights."""
    torch.manual_seed(0)
    network, steps = torch.nn.Linear(3, 1), []

    def loss(batch, rng):
        if batch == dies_at:
            raise KeyboardInterrupt
        steps.append(batch)
        return (network(torch.randn(3)) - rng.random()).square().sum()

    optimizer = torch.optim.Adam(network.parameters(), 0.1)
    fit(network, optimizer, range(9), loss, seed=seed, checkpoint=path, inputs=inputs)
    return steps, network.weight.tolist()


@pytest.mark.parametrize(("change", "first"), [({}, 4), ({"seed": 1}, 0), ({"inputs": ["x"]}, 0)])
def test_only_the_same_run_resumes_and_it_ends_as_a_whole_one(tmp_path, monkeypatch, change, first):
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN", 0)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "checkpoint", dies_at=4)
    assert train(tmp_path / "checkpoint", **change) == (
        [*range(first, 9)],
        train(None, **change)[1],
    )
    assert not list(tmp_path.iterdir())


def test_the_seed_changes_the_weights():
    assert train(None, seed=0) != train(None, seed=1)


def test_a_block_is_labelled_once_by_each_teacher(tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "BLOCK_TEXTS", 2)
    asked = []

    def label(block):
        asked.append("".join(block))
        return np.array(list(map(ord, block)))

    for texts, teacher in [("abc", "one"), ("abcde", "one"), ("ab", "two")]:
        blocks = labelling.label_in_blocks(texts, label, teacher, tmp_path)
        assert np.concatenate(list(blocks)).tolist() == list(texts.encode())
    assert asked == ["ab", "c", "cd", "e", "ab"]
