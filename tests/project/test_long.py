"""The workflows `long` and `longest`, on a copy of the trained project."""

import json
import shutil

import pytest
import spacy
import torch

from spacy_mcws.training.labelled import RAW, read_labelled

BUDGET = {"data": "my data", "bert": "none", "steps": 60, "wide_steps": 40, "student_steps": 20}


@pytest.fixture(scope="module")
def copy(project, run_project, tmp_path_factory):
    copy = shutil.copytree(project, tmp_path_factory.mktemp("long") / "project", symlinks=True)
    run_project(copy, "long", **BUDGET)
    return copy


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


def test_a_student_learns_from_the_wide_teachers(copy):
    assert weights(copy, "wide-1/model-last") != weights(copy, "wide-2/model-last")
    check_lesson(copy, "labelled.jsonl", before="training/model-last", after="student/model-last")


def test_it_goes_on_to_learn_from_a_frozen_transformer(
    copy, run_project, write_tiny_config, pretrained
):
    write_tiny_config(copy, "frozen.cfg")
    run_project(
        copy, "longest", frozen_config="tiny.cfg", frozen_steps=40, graduate_steps=20, **BUDGET
    )
    labelled = "frozen-labelled.jsonl"
    check_lesson(copy, labelled, before="student/model-last", after="graduate")
    assert RAW in {row.passage.source for row in read_labelled(copy / "work" / labelled)}
    # Training and labelling share one cache.
    assert len(list(copy.glob("work/states/*.sqlite"))) == 1

    teacher = spacy.load(copy / "work/frozen/model-last").tokenizer
    assert teacher.cut("王芳喜欢学习", criterion="whole") == ["王芳", "喜欢", "学习"]
    before, after = (
        model.encoder.layer[0].output.dense.weight
        for model in (pretrained, teacher._segmenter.engine._network.transformer)
    )
    assert torch.equal(before, after)
