"""The workflows `long`, `longest` and `crossed`, each on a copy of the trained project."""

import json
import shutil

import pytest
import spacy
import torch

from spacy_mcws.training.labelled import RAW, read_labelled

BUDGET = {"data": "my data", "bert": "none", "steps": 60, "wide_steps": 40, "student_steps": 20}
BUDGET |= {"frozen_config": "tiny.cfg", "frozen_steps": 40, "graduate_steps": 20}
BUDGET |= {"crossed_steps": 20, "emphasized": "whole"}


@pytest.fixture(scope="module")
def go_on(run_project, tmp_path_factory):
    def go_on(start, workflow, prepare=None):
        copy = shutil.copytree(start, tmp_path_factory.mktemp(workflow) / "project", symlinks=True)
        if prepare:
            prepare(copy)
        run_project(copy, workflow, **BUDGET)
        return copy

    return go_on


@pytest.fixture(scope="module")
def long(project, go_on):
    return go_on(project, "long")


@pytest.fixture(scope="module")
def longest(long, go_on, write_tiny_config):
    return go_on(long, "longest", lambda copy: write_tiny_config(copy, "frozen.cfg"))


def weights(copy, pipeline):
    return (copy / "work" / pipeline / "tokenizer/weights.safetensors").read_bytes()


def check_lesson(copy, labelled, *, before, after):
    assert weights(copy, "pipeline") == weights(copy, after) != weights(copy, before)
    rows = read_labelled(copy / "work" / labelled)
    row = next(row for row in rows if row.passage.text.startswith("王芳"))
    assert row.chances_under("whole")[0] < 0.5 < row.chances_under("apart")[0]
    # Twenty steps would not teach a new network this.
    scores = json.loads((copy / "work/scores/segmentation.json").read_text())
    assert all(row["f1"] > 95 for row in scores.values())


def test_a_student_learns_from_the_wide_teachers(long):
    assert weights(long, "wide-1/model-last") != weights(long, "wide-2/model-last")
    check_lesson(long, "labelled.jsonl", before="training/model-last", after="student/model-last")


def test_it_goes_on_to_learn_from_a_frozen_transformer(longest, pretrained):
    labelled = "frozen-labelled.jsonl"
    check_lesson(longest, labelled, before="student/model-last", after="graduate")
    assert RAW in {row.passage.source for row in read_labelled(longest / "work" / labelled)}
    # Training and labelling share one cache.
    assert len(list(longest.glob("work/states/*.sqlite"))) == 1

    teacher = spacy.load(longest / "work/frozen/model-last").tokenizer
    assert teacher.cut("王芳喜欢学习", criterion="whole") == ["王芳", "喜欢", "学习"]
    before, after = (
        model.encoder.layer[0].output.dense.weight
        for model in (pretrained, teacher._segmenter.engine._network.transformer)
    )
    assert torch.equal(before, after)


def test_it_is_then_crossed_and_learns_to_use_its_new_inputs(longest, go_on):
    copy = go_on(longest, "crossed")
    check_lesson(copy, "crossed-labelled.jsonl", before="deepened", after="crossed")
    found = spacy.load(copy / "work/pipeline").tokenizer._segmenter.model.weights
    inputs = found.arrays["heads.0.private.0.directions.0.weight_ih_l0"]
    assert (found.architecture.variant, found.architecture.char_width) == ("crossed", 128)
    assert inputs[:, -found.architecture.shared_width :].all()
