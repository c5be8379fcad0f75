from collections import Counter
from itertools import islice

import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.segmenter.batches import gold_batches, teacher_batches
from spacy_mcws.training.segmenter.labels import RAW, Labels, Passage

NAMES = ["one", "two", "three", "four"]
CORPORA = [Corpus(name, [["山水"]], [], [], []) for name in NAMES]


def labels_of(source, criteria):
    return Labels(criteria, [Passage("天地", source, 0)], np.zeros((2, len(criteria)), np.uint8))


def test_an_epoch_has_each_word_once_in_batches_of_bounded_size():
    sentences = [[f"{n}.{k}" if k % 7 else "，" for k in range(n)] for n in range(1, 60)]
    expected, seen = Counter(word for words in sentences for word in words), Counter()
    for batch in gold_batches([Corpus("one", sentences, [], [], [])], batch_chars=300, seed=0):
        assert len(batch.sentences) * max(len("".join(s)) for s in batch.sentences) <= 300
        seen.update(word for words in batch.sentences for word in words)
        if seen.total() >= expected.total():
            break
    assert seen == expected


def test_the_stream_follows_its_seed():
    corpora = [Corpus(name, [[f"{name}{n}"] for n in range(99)], [], [], []) for name in "ab"]
    first, again, other = (
        list(islice(gold_batches(corpora, batch_chars=20, seed=seed), 20)) for seed in (0, 0, 1)
    )
    assert first == again != other


def test_a_weighted_criterion_is_drawn_more_often_for_gold_and_for_labels():
    settings = {"batch_chars": 10, "seed": 0, "weights": {"two": 3}}
    gold = islice(gold_batches(CORPORA, **settings), 2000)
    taught = list(islice(teacher_batches(labels_of(RAW, NAMES), CORPORA, **settings), 2000))
    # Three lots of six are its own. Two draws miss it one time in five.
    assert np.mean([batch.criterion == "two" for batch in gold]) == pytest.approx(0.5, abs=0.03)
    assert np.mean(["two" in batch.criteria for batch in taught]) == pytest.approx(0.8, abs=0.03)
    assert all(len(set(batch.criteria)) == 2 for batch in taught)


def test_labels_never_stand_in_for_gold():
    labels = labels_of("one", ["one", "two", "other"])
    taught = islice(teacher_batches(labels, CORPORA, batch_chars=10, seed=0), 50)
    assert {tuple(batch.criteria) for batch in taught} == {("two",)}
    with pytest.raises(McwsError, match="nothing to teach one"):
        teacher_batches(labels, CORPORA[:1], batch_chars=10, seed=0)


def test_a_raw_text_is_drawn_by_the_root_of_its_size():
    passages = [Passage("天地", RAW, 0, file) for file in [0] + [1] * 9]
    labels = Labels(NAMES, passages, np.zeros((20, len(NAMES)), np.uint8))
    taught = islice(teacher_batches(labels, CORPORA, batch_chars=2, seed=0), 2000)
    assert np.mean([batch.passages[0].file for batch in taught]) == pytest.approx(0.75, abs=0.03)
