import random

import numpy as np
import pytest

from spacy_mcws.tagging.loading import load_tagger

torch = pytest.importorskip("torch")

from spacy_mcws.training.parser.student import Settings, train_student  # noqa: E402
from spacy_mcws.training.parser.trees import NO_TREE  # noqa: E402

LABELS = ["ROOT", "advmod", "dobj", "nsubj"]


def sentence(rng):
    """Its words, and for each its place, its head and its label."""
    adverbs = rng.sample(["也", "都", "不"], rng.randrange(3))
    nouns = rng.sample(["老师", "学生", "我们", "朋友"], 2)
    words = [nouns[0], *adverbs, rng.choice(["喜欢", "认识"]), nouns[1]]
    labels = [3, *[1] * len(adverbs), 0, 2]
    return words, [(place, len(words) - 2, label) for place, label in enumerate(labels)]


@pytest.mark.slow
def test_the_native_parser_gives_the_trees_that_torch_was_taught():
    rng, tagger = random.Random(0), load_tagger("zh_mcws_open")
    taught = [sentence(rng) for _ in range(100)]
    passages = [[*words, " "] for words, _ in taught]
    trees = np.array([row for _, rows in taught for row in [*rows, (NO_TREE,) * 3]])
    widths = {"char_width": 6, "width": 12, "arc_width": 8, "label_width": 7}
    settings = Settings(
        **widths, n_epochs=6, batch_words=50, learn_rate=0.02, dropout_prob=0.05, seed=0
    )
    parser = train_student(passages, trees, LABELS, tagger, settings, torch.device("cpu"))
    for words, rows in (sentence(rng) for _ in range(20)):
        found = parser.parse(words, [], tagger, tagger.tag(words, with_states=True).states)
        assert found == ([head for _, head, _ in rows], [LABELS[label] for *_, label in rows])
