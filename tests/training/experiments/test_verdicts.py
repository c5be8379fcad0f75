import json

import pytest
import torch

from spacy_mcws.training.experiments.probe import fit_classifier
from spacy_mcws.training.experiments.report import Report
from spacy_mcws.training.experiments.verdicts import Difference


def test_the_margin_is_that_of_a_t_table():
    # Each variance is 1, so there are 4 degrees of freedom, for which t is 2.776.
    difference = Difference.between([4, 5, 6], [1, 2, 3])
    assert difference == pytest.approx((3, 2.776 * (2 / 3) ** 0.5), abs=1e-3)


@pytest.mark.parametrize(
    ("runs", "sign", "verdict"),
    [
        ([4, 5, 6], 1, "holds"),
        ([4, 5, 6], -1, "does not hold"),
        ([-2, -1, 0], -1, "holds"),
        ([2, 3, 4], 1, "within noise"),
        ([9], 1, "needs more seeds"),
    ],
)
def test_verdicts(runs, sign, verdict):
    assert Difference.between(runs, [1, 2, 3]).verdict(sign) == verdict


@pytest.mark.parametrize(("distance", "low", "high"), [(0, 0.4, 0.6), (6, 0.99, 1)])
def test_the_probe_finds_what_is_there_whatever_the_class_sizes(distance, low, high):
    torch.manual_seed(0)
    shift = torch.tensor([distance, 0, 0])
    classify = fit_classifier([torch.randn(5000, 3), torch.randn(1000, 3) + shift])
    assert low <= classify(torch.randn(2000, 3) + shift).argmax(1).float().mean() <= high


def test_the_page_in_the_manual_is_that_of_the_committed_results(root):
    results = json.loads((root / "docs/results/paper.json").read_text("utf-8"))
    assert Report(results).page() == (root / "docs/paper/paper.md").read_text("utf-8")
