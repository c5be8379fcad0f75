"""The whole project on two invented criteria, one of which splits names."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.cli.train import train
from spacy.util import registry

from spacy_mcws import McwsError
from spacy_mcws.training.segmenter.trainer import Trainer


def test_each_criterion_is_learned(project):
    scores = json.loads((project / "work/scores/segmentation.json").read_text())
    assert list(scores) == ["apart", "whole"]
    assert all(row["f1"] > 95 for row in scores.values())


def test_each_wheel_installs_and_loads_by_name(project, tmp_path):
    wheels = sorted((project / "packages").glob("*.whl"))
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path]
    subprocess.run([*pip, *wheels], check=True)
    script = """
import spacy
apart, whole = spacy.load("zh_mcws_apart"), spacy.load("zh_mcws_whole")
assert [t.text for t in apart("王芳喜欢学习。")] == ["王", "芳", "喜欢", "学习", "。"]
assert [t._.traditional for t in whole("王芳喜欢学习。")] == ["王芳", "喜歡", "學習", "。"]
assert whole.pipe_names == [] and "Research" in whole.meta["license"]
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_installing_a_package_rewrites_none_of_its_files(project, tmp_path):
    source = shutil.copytree(project / "packages/zh_mcws_whole", tmp_path / "package")
    before = {path: path.read_bytes() for path in source.rglob("*") if path.is_file()}
    subprocess.run([sys.executable, "setup.py", "--version"], cwd=source, check=True)
    assert [path for path, content in before.items() if path.read_bytes() != content] == []


def test_a_weight_of_zero_is_refused(project):
    reader = registry.readers.get("spacy-mcws.TrainCorpus.v1")
    with pytest.raises(McwsError, match="whole must be above 0"):
        reader(project / "work/corpus", weights={"whole": 0})(spacy.blank("zh"))


GOLD_ONLY = "work/configs/gold_only.cfg"


@pytest.fixture
def in_the_project(project, monkeypatch):
    monkeypatch.chdir(project)


def with_checkpoint(out, settings):
    return {"initialize.components.mcws_trainer.checkpoint": str(out / "checkpoint")} | settings


def test_a_baseline_learns_one_corpus(in_the_project, tmp_path, edit_config):
    path = shutil.copy(GOLD_ONLY, tmp_path / "baseline.cfg")
    model = {"@architectures": "spacy-mcws.Baseline.v1", "variant": "stacked-bilstm", "width": 16}
    edit_config(path, {"components.mcws_trainer.model": model})
    blocks = ["initialize.components.mcws_trainer", "corpora.train", "corpora.dev"]
    settings = {f"{block}.criteria": ["whole"] for block in blocks}
    train(path, tmp_path, overrides=with_checkpoint(tmp_path, settings))
    tokenizer = spacy.load(tmp_path / "model-last").tokenizer
    shape = tokenizer.segmenter.model.weights.architecture
    assert (shape.variant, shape.private_width, shape.criteria) == (
        "stacked-bilstm",
        16,
        ("whole",),
    )
    assert tokenizer.cut("王芳喜欢学习。") == ["王芳", "喜欢", "学习", "。"]


def test_a_resumed_run_equals_an_unbroken_one(project, in_the_project, tmp_path, monkeypatch):
    settings = {"initialize.components.mcws_trainer.checkpoint_frequency": 20}
    overrides = with_checkpoint(tmp_path, settings)
    step, steps = Trainer.step, []

    def step_until_interrupted(trainer):
        steps.append(trainer.n_steps_done)
        if len(steps) == 45:
            raise KeyboardInterrupt
        step(trainer)

    monkeypatch.setattr(Trainer, "step", step_until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        train(GOLD_ONLY, tmp_path, overrides=overrides)
    train(GOLD_ONLY, tmp_path, overrides=overrides)
    assert steps[44:46] == [44, 40]
    weights = "model-last/tokenizer/weights.safetensors"
    assert (tmp_path / weights).read_bytes() == (project / "work/training" / weights).read_bytes()
    assert not (tmp_path / "checkpoint").exists()
