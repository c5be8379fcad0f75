"""A copy of the project, trained on two invented criteria, one of which splits names."""

import random
import re
import runpy
import shutil
import subprocess
import sys
from unittest import mock

import pytest
from spacy.util import load_config, set_dot_to_object
from weasel.cli.run import project_run

NAMES = ["王芳", "李强", "张伟", "刘洋"]
WORDS = ["今天", "喜欢", "学习", "和", "的", "朋友", "在", "图书馆", "讨论", "问题", "頭髮"]


def sentences(n, splits_names, rng):
    for _ in range(n):
        name = rng.choice(NAMES)
        words = [" ".join(name) if splits_names else name, *rng.sample(WORDS, 4)]
        yield " ".join([*rng.sample(words, len(words)), "。"])


def write_written(folder):
    lines = [line.replace(" ", "") for line in sentences(120, False, random.Random(1))]
    marked = [re.sub("|".join(NAMES), r"[\g<0>|PERSON]", line) for line in lines[:100]]
    parts = {"sentences/a": marked, "plain/a": lines[100:], "names/PERSON": NAMES}
    for name, part in parts.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / f"{name}.txt").write_text("\n".join(part), "utf-8")


@pytest.fixture(scope="session")
def write_corpora():
    def write(corpora, splits_names):
        rng = random.Random(0)
        for criterion, splits in splits_names.items():
            (corpora / criterion).mkdir(parents=True)
            for part, n in (("train", 100), ("test", 20)):
                text = "\n".join(sentences(n, splits, rng))
                (corpora / criterion / f"{part}.txt").write_text(text, "utf-8")

    return write


@pytest.fixture(scope="session")
def run_project():
    """Runs each command in this process: importing torch anew would take longer than the work."""

    def run_module(command, capture):
        assert command[:3] == [sys.executable, "-P", "-m"]
        with mock.patch.object(sys, "argv", command[3:]), pytest.raises(SystemExit) as end:
            runpy.run_module(command[3], run_name="__main__")
        assert not end.value.code, command

    def run(folder, name, **variables):
        overrides = {f"vars.{key}": value for key, value in variables.items()}
        with mock.patch("weasel.cli.run.run_command", run_module):
            project_run(folder, name, overrides=overrides)

    return run


@pytest.fixture(scope="session")
def copy_project(root, edit_config):
    def copy(folder):
        shutil.copytree(root / "configs", folder / "configs")
        quick = {"network.epochs": 1, "linear.epochs": 1, "examples.most_repeats": 1}
        edit_config(folder / "configs/converter.cfg", quick)
        (folder / "assets").mkdir()
        for name in ("project.yml", "assets/sources.yml", "assets/tw_everyday.txt"):
            shutil.copy(root / name, folder / name)
        write_written(folder / "assets/written")
        shutil.copytree(root / "assets/regional", folder / "assets/regional")
        return folder

    return copy


@pytest.fixture(scope="session")
def edit_config():
    def edit(path, settings):
        config = load_config(path)
        for key, value in settings.items():
            set_dot_to_object(config, key, value)
        config.to_disk(path)

    return edit


@pytest.fixture(scope="session")
def project(copy_project, tmp_path_factory, write_corpora):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    write_corpora(folder / "my data/corpora", {"apart": True, "whole": False})
    command = [sys.executable, "-m", "spacy", "project", "run", "all", "."]
    settings = ["--vars.data=my data", "--vars.steps=60", "--vars.bert=none"]
    subprocess.run([*command, *settings], cwd=folder, check=True)
    return folder
