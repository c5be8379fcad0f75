import itertools

import numpy as np
import pytest

from spacy_mcws.text._gaps import CUT, FREE, JOIN, viterbi


def path_score(cuts, emissions, transitions):
    tags = [2 * before + after for before, after in itertools.pairwise(cuts)]
    moves = sum(transitions[a, b] for a, b in itertools.pairwise(tags))
    return emissions[range(len(tags)), tags].sum() + moves


@pytest.mark.parametrize("n", range(1, 9))
def test_viterbi_equals_brute_force_under_constraints(n):
    rng = np.random.default_rng(n)
    for _ in range(30):
        emissions = rng.normal(size=(n, 4)).astype(np.float32)
        transitions = rng.normal(size=(4, 4)).astype(np.float32)
        fixed = [CUT, *rng.choice([FREE, FREE, FREE, CUT, JOIN], n - 1).tolist(), CUT]
        choices = [{FREE: (0, 1), CUT: (1,), JOIN: (0,)}[gap] for gap in fixed]
        best = max(itertools.product(*choices), key=lambda c: path_score(c, emissions, transitions))
        found = viterbi(emissions, transitions, bytearray(fixed))
        assert list(found) == [CUT if cut else JOIN for cut in best]


def test_viterbi_refuses_constraints_of_another_length():
    with pytest.raises(ValueError, match="gaps"):
        viterbi(np.zeros((3, 4), np.float32), np.zeros((4, 4), np.float32), bytearray(3))
