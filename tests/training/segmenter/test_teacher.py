import itertools

import numpy as np
import pytest
import torch
from scipy.special import expit

from spacy_mcws import McwsError
from spacy_mcws.native.engine import NativeEngine
from spacy_mcws.training.segmenter.batches import TeacherBatch
from spacy_mcws.training.segmenter.labels import RAW, Passage
from spacy_mcws.training.segmenter.recipe import Recipe
from spacy_mcws.training.segmenter.teacher import Teacher
from spacy_mcws.training.segmenter.trainer import Trainer

CPU = torch.device("cpu")


def test_the_probabilities_are_those_of_all_paths(random_model):
    model, rng = random_model("crossed"), np.random.default_rng(0)
    for index in (0, 1):
        model.weights.transitions(index)[:] = rng.normal(0, 1, (4, 4))

    def brute_force(text, index):
        emissions = NativeEngine(model).emit([text], [index], None)[0][0]
        paths = np.array([(*inner, 1) for inner in itertools.product((0, 1), repeat=len(text) - 1)])
        scores = [
            emissions[range(len(text)), tags].sum()
            + model.weights.transitions(index)[tags[:-1], tags[1:]].sum()
            for tags in (2 * np.array([1, *cuts[:-1]]) + cuts for cuts in paths)
        ]
        return np.exp(scores) @ paths / np.exp(scores).sum()

    texts = ["".join(rng.choice(list("天地人山水日月"), n)) for n in (5, 1, 3, 4)]
    texts.append(texts[0])
    expected = [np.concatenate([brute_force(text, index) for text in texts]) for index in (1, 0)]
    logits = Teacher(model, "float32", CPU).logits(texts, ["two", "one"])
    np.testing.assert_allclose(expit(logits).T, expected, atol=1e-4)


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_a_lower_precision_is_used_and_only_rounds(bert_model, precision):
    texts = ["天地人山水日月", "山水"]
    full, rounded = (
        Teacher(bert_model(), each, CPU).logits(texts, ["one"]) for each in ("float32", precision)
    )
    assert 0 < abs(full - rounded).max() < 0.05


def test_a_criterion_that_the_teacher_lacks_is_named(random_model):
    with pytest.raises(McwsError, match="one, two"):
        Teacher(random_model(), "float32", CPU).logits(["天地"], ["three"])


def test_a_student_takes_on_the_teachers_probabilities_under_each_criterion(random_model):
    wanted = np.array([[1, 0.75, 0, 1], [0, 1, 0.25, 1]], dtype=np.float32).T
    quiet = {"dropout_prob": 0, "bigram_dropout_prob": 0, "lexicon_dropout_prob": 0}
    trainer = Trainer(random_model(), [], Recipe(n_steps=150, learn_rate=0.03, **quiet))
    batch = TeacherBatch(["two", "one"], [Passage("天地山水", RAW, 0)], [wanted])
    student = Teacher(trainer.fit(itertools.repeat(batch), ""), "float32", CPU)
    np.testing.assert_allclose(
        expit(student.logits(["天地山水"], ["two", "one"])), wanted, atol=0.06
    )
