from itertools import accumulate

import numpy as np
import pytest

from spacy_mcws.tagging._decoding import best_entities, best_tags
from spacy_mcws.tagging.labels import BEGIN, INSIDE, KINDS, LAST, PLACES, TAGS, UNIT

WIDTH = len(TAGS) + len(KINDS) * len(PLACES)


def brute_force(scores, words, barred, first=0):
    """The best score and entities of the words from `first` on."""
    if first == len(words):
        return 0, []
    offsets = list(accumulate(map(len, words), initial=0))
    by_place = scores[:, len(TAGS) :].reshape(len(scores), len(KINDS), len(PLACES))
    options = [brute_force(scores, words, barred, first + 1)]
    for end in range(first + 1, len(words) + 1):
        inside = words[first:end]
        if barred & set(range(first, end)) or "\n" in inside or " " in (inside[0], inside[-1]):
            continue
        chars = range(offsets[first], offsets[end])
        places = [BEGIN, *[INSIDE] * (len(chars) - 2), LAST] if len(chars) > 1 else [UNIT]
        sums = by_place[chars, :, places].sum(0)
        score, rest = brute_force(scores, words, barred, end)
        options.append((sums.max() + score, [(first, end, KINDS[sums.argmax()]), *rest]))
    return max(options)


def test_entities_are_the_best_that_the_words_allow():
    rng = np.random.default_rng(0)
    for _ in range(200):
        words = rng.choice(["天", "天", "天地", "天地人", " ", "\n"], rng.integers(1, 7)).tolist()
        scores = rng.normal(-1.2, 1, (len("".join(words)), WIDTH)).astype(np.float32)
        barred = {index for index in range(len(words)) if rng.random() < 0.1}
        found = best_entities(scores, words, barred, len(TAGS), KINDS)
        assert found == brute_force(scores, words, barred)[1]


def test_a_word_has_the_tag_of_the_highest_sum_unless_it_is_marks_or_whitespace():
    scores = np.zeros((6, WIDTH), dtype=np.float32)
    scores[0, TAGS.index("VV")], scores[:, TAGS.index("NN")] = 3, 2
    assert best_tags(scores, ["天地", "..", " ", "a"], TAGS) == ["NN", "PU", "_SP", "NN"]


@pytest.mark.parametrize("words", [["天"], ["天地人"], ["天地", ""]])
def test_words_that_do_not_fit_the_scores_are_refused(words):
    with pytest.raises(ValueError, match="word"):
        best_tags(np.zeros((2, WIDTH), dtype=np.float32), words, TAGS)
