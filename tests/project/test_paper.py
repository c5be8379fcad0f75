"""The workflow `paper`, at a budget of a few seconds."""

import json

import pytest

from spacy_mcws.errors import McwsError
from spacy_mcws.training.experiments.experiment import Budget
from spacy_mcws.training.experiments.published import MODELS
from spacy_mcws.training.experiments.runner import run_experiments
from spacy_mcws.training.kit.device import CPU
from spacy_mcws.training.segmenter.trainer import Trainer

CRITERIA = {"pku": True, "msr": False, "as": False, "cityu": False, "wtb": True}


@pytest.fixture(scope="module")
def results(project, write_corpora, run_project):
    write_corpora(project / "paper data/corpora", CRITERIA)
    budget = {"paper_steps": 32, "paper_width": 8, "paper_seeds": 2}
    run_project(project, "experiments", data="paper data", **budget)
    return json.loads((project / "work/paper/results.json").read_text("utf-8"))


def run(project, data):
    work = project / "work"
    embeddings = work / "embeddings/embeddings.safetensors"
    inputs = (project / data, embeddings, work / "converter", work / "paper")
    budget = Budget(steps=32, width=8)
    return run_experiments(*inputs, targets=["wtb", "zx"], budget=budget, n_seeds=2, device=CPU)


def test_the_page_has_every_model_verdict_and_figure(project, results):
    folder = project / "work/paper/report"
    page = (folder / "paper.md").read_text("utf-8")
    assert all(f"| {label} (" in page for label in MODELS.values())
    assert page.split("## How this differs")[0].count("** |") == 6
    assert len(list(folder.glob("*.png"))) == page.count("![") == 2
    assert list(results["train_chars"]) == ["as", "cityu", "msr", "pku"]
    first, second = results["runs"]["model-1"]
    assert first["test"] != second["test"]


def test_a_stopped_run_goes_on_and_ends_the_same(project, results, monkeypatch):
    (next(project.glob("work/paper/steps-*-cpu-*")) / "model-1+adv.1.json").unlink()
    step, steps = Trainer.step, []

    def step_until_interrupted(trainer):
        steps.append(trainer.n_steps_done)
        if len(steps) == 11:
            raise KeyboardInterrupt
        step(trainer)

    monkeypatch.setattr(Trainer, "step", step_until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        run(project, "paper data")
    again = run(project, "paper data")
    assert steps == [*range(11), *range(8, 32)]
    before, after = (each["runs"]["model-1+adv"][1] for each in (results, again))
    assert (after["test"], after["probe"]) == (before["test"], before["probe"])


def test_missing_corpora_are_named(project):
    with pytest.raises(McwsError, match="as, cityu, msr, pku"):
        run(project, "my data")
