"""The workflow `long`, on a copy of the trained project."""

import json
import shutil

from spacy_mcws.training.labelled import read_labelled


def test_a_student_learns_from_the_wide_teachers(project, run_project, tmp_path):
    copy = shutil.copytree(project, tmp_path / "project", symlinks=True)
    budget = {"steps": 60, "wide_steps": 40, "student_steps": 20}
    run_project(copy, "long", data="my data", bert="none", **budget)

    def weights(pipeline):
        return (copy / "work" / pipeline / "tokenizer/weights.safetensors").read_bytes()

    assert weights("wide-1/model-last") != weights("wide-2/model-last")
    assert weights("pipeline") == weights("student/model-last") != weights("training/model-last")
    labelled = read_labelled(copy / "work/labelled.jsonl")
    row = next(row for row in labelled if row.passage.text.startswith("王芳"))
    assert row.chances_under("whole")[0] < 0.5 < row.chances_under("apart")[0]
    # Twenty steps would not teach a new network this.
    scores = json.loads((copy / "work/scores/segmentation.json").read_text())
    assert all(row["f1"] > 95 for row in scores.values())
