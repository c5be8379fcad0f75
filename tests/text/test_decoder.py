import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mcws.text._gaps import CUT, FREE, JOIN, LONGEST_HAN_RUN, joined, margins, pieces, viterbi


def path_score(cuts, emissions, transitions):
    tags = [2 * before + after for before, after in itertools.pairwise(cuts)]
    moves = sum(transitions[a, b] for a, b in itertools.pairwise(tags))
    return emissions[range(len(tags)), tags].sum() + moves


def problems(n):
    """Scores and constraints, with the score of every path that they allow."""
    rng = np.random.default_rng(n)
    for _ in range(20):
        emissions = rng.normal(size=(n, 4)).astype(np.float32)
        transitions = rng.normal(size=(4, 4)).astype(np.float32)
        fixed = [CUT, *rng.choice([FREE, FREE, FREE, CUT, JOIN], n - 1).tolist(), CUT]
        choices = [{FREE: (0, 1), CUT: (1,), JOIN: (0,)}[gap] for gap in fixed]
        paths = {c: path_score(c, emissions, transitions) for c in itertools.product(*choices)}
        yield emissions, transitions, bytearray(fixed), paths


@pytest.mark.parametrize("n", range(1, 9))
def test_viterbi_equals_brute_force_under_constraints(n):
    for emissions, transitions, fixed, paths in problems(n):
        found = viterbi(emissions, transitions, "字" * n, fixed)
        assert list(found) == [CUT if cut else JOIN for cut in max(paths, key=paths.get)]


@pytest.mark.parametrize("n", range(1, 9))
def test_margins_equal_brute_force(n):
    for emissions, transitions, fixed, paths in problems(n):
        best = np.full((2, n + 1), -np.inf)
        for cuts, score in paths.items():
            np.maximum.at(best, (list(cuts), range(n + 1)), score)
        assert margins(emissions, transitions, fixed) == pytest.approx(best[1] - best[0], abs=1e-4)


@pytest.mark.parametrize(
    ("char", "gap", "lengths"),
    [("哈", FREE, [LONGEST_HAN_RUN] * 2 + [5]), ("哈", JOIN, None), ("=", FREE, None)],
)
def test_only_a_free_run_of_han_has_a_longest_word(char, gap, lengths):
    n = 2 * LONGEST_HAN_RUN + 5
    never_cut = np.tile(np.float32([9, 0, 0, 0]), (n, 1))
    fixed = bytearray([CUT, *[gap] * (n - 1), CUT])
    gaps = viterbi(never_cut, np.zeros((4, 4), np.float32), char * n, fixed)
    assert list(map(len, pieces(char * n, gaps))) == (lengths or [n])


def test_sizes_that_do_not_fit_are_refused():
    scores, transitions = np.zeros((3, 4), np.float32), np.zeros((4, 4), np.float32)
    with pytest.raises(ValueError, match="gaps"):
        viterbi(scores, transitions, "一二三", bytearray(3))
    with pytest.raises(ValueError, match="row"):
        viterbi(scores, transitions, "一二", bytearray(3))
    with pytest.raises(ValueError, match="gaps"):
        margins(scores, transitions, bytearray(3))


@given(
    st.lists(st.text("天𠀀a \t\u3000", min_size=1, max_size=3), max_size=8),
    st.sampled_from(["", " ", " ／ "]),
)
def test_joining_leaves_out_the_pieces_that_are_whitespace(words, separator):
    gaps = bytearray([CUT, *(gap for word in words for gap in [*[JOIN] * (len(word) - 1), CUT])])
    expected = separator.join(word for word in words if not word.isspace())
    assert joined("".join(words), gaps, separator) == expected
