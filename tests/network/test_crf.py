import itertools

import pytest
import torch

from spacy_mcws.network.crf import CRF


def all_paths(n):
    for inner in itertools.product((0, 1), repeat=n - 1):
        yield [2 * before + after for before, after in itertools.pairwise((1, *inner, 1))]


@pytest.mark.parametrize("longest", [1, 2, 5, 8])
def test_partition_and_likelihood_equal_brute_force_in_a_padded_batch(longest):
    torch.manual_seed(longest)
    crf = CRF()
    crf.transitions.data.normal_()
    lengths = range(1, longest + 1)
    emissions = 3 * torch.randn(longest, longest, 4)
    mask = torch.arange(longest) < torch.tensor(lengths)[:, None]
    tags = torch.zeros(longest, longest, dtype=torch.long)
    partitions, losses = [], []
    for row, n in enumerate(lengths):
        paths = list(all_paths(n))
        scores = torch.stack(
            [
                emissions[row, range(n), p].sum() + crf.transitions[p[:-1], p[1:]].sum()
                for p in paths
            ]
        )
        tags[row, :n] = torch.tensor(paths[len(paths) // 3])
        partitions.append(scores.logsumexp(0))
        losses.append(partitions[-1] - scores[len(paths) // 3])
    torch.testing.assert_close(crf.log_partition(emissions, mask), torch.stack(partitions))
    torch.testing.assert_close(crf(emissions, tags, mask), torch.stack(losses))
