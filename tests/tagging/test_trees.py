"""The decoder, on scores that are made up."""

from itertools import product

import numpy as np
import pytest

from spacy_mcws.tagging._trees import N_DISTANCES, TreeDecoder, distance

WIDTH = 5
LABELS = ("a", "b", "c")


def is_projective_tree(heads):
    def is_under(word, head):
        for _ in heads:
            if word == head:
                return True
            word = heads[word]
        return False

    roots = [word for word, head in enumerate(heads) if word == head]
    return len(roots) == 1 and all(
        is_under(word, roots[0]) and all(is_under(i, head) for i in range(*sorted([word, head])))
        for word, head in enumerate(heads)
    )


def decode(words, sentences, seed=0):
    rng = np.random.default_rng(seed)
    shapes = (N_DISTANCES, WIDTH), (WIDTH, 3), 3, (len(words), 4 * WIDTH + N_DISTANCES)
    *arrays, rows = (rng.normal(size=shape).astype(np.float32) for shape in shapes)
    decoder = TreeDecoder(LABELS, WIDTH, *arrays)
    found = decoder.parse(words, sentences, lambda _, kept: bytearray(rows[kept].tobytes()), None)
    return *found, rows, arrays


@pytest.mark.parametrize("n", [*range(1, 6), pytest.param(6, marks=pytest.mark.slow)])
def test_the_tree_is_the_best_of_all_and_so_is_each_label(n):
    trees = np.array([*filter(is_projective_tree, product(range(n), repeat=n))])
    classes = np.array([[distance(head - word) for head in range(n)] for word in range(n)])
    for seed in range(20):
        heads, deps, rows, (by_distance, weights, bias) = decode(["字"] * n, [], seed)
        ends = np.cumsum([WIDTH, WIDTH, N_DISTANCES, WIDTH])
        dependent, head, far, own_share, head_share = np.split(rows, ends, 1)
        arcs = dependent @ head.T + np.take_along_axis(far, classes, 1)
        assert heads == trees[arcs[range(n), trees].sum(1).argmax()].tolist()
        hidden = own_share + head_share[heads] + by_distance[classes[range(n), heads]]
        best = (hidden.clip(0) @ weights + bias).argmax(1)
        assert deps == ["ROOT" if heads[i] == i else LABELS[best[i]] for i in range(n)]


@pytest.mark.parametrize("n", [79, 80, 81, 161, 250])
def test_a_long_sentence_is_one_tree_in_which_whitespace_heads_nothing(n):
    words = np.random.default_rng(n).choice(["字", "，", " ", "\n"], n, p=[0.8, 0.1, 0.05, 0.05])
    for sentence in (["\n", *words.tolist()], ["字"] * n):
        heads, deps, *_ = decode(sentence, [])
        assert is_projective_tree(heads) and deps.count("ROOT") == 1
        assert not any(sentence[head].isspace() for head in heads)


def test_a_sentence_starts_only_where_a_word_does():
    heads, deps, *_ = decode(["甲乙", "丙丁", " ", "戊", "\n"], [(0, 3), (3, 4), (5, 6), (6, 7)])
    assert max(heads[:3]) < 2 and heads[3:] == [3, 4] and deps.count("ROOT") == 3
