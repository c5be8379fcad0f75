"""A copy of the project, trained on two invented criteria, one of which splits names."""

import random
import shutil
import subprocess
import sys

import pytest

NAMES = ["王芳", "李强", "张伟", "刘洋"]
WORDS = ["今天", "喜欢", "学习", "和", "的", "朋友", "在", "图书馆", "讨论", "问题", "頭髮"]


def sentences(n, splits_names, rng):
    for _ in range(n):
        name = rng.choice(NAMES)
        words = [" ".join(name) if splits_names else name, *rng.sample(WORDS, 4)]
        yield " ".join([*rng.sample(words, len(words)), "。"])


@pytest.fixture(scope="session")
def write_corpora():
    def write(data, splits_names):
        rng = random.Random(0)
        for criterion, splits in splits_names.items():
            (data / "corpora" / criterion).mkdir(parents=True)
            for part, n in (("train", 100), ("test", 20)):
                text = "\n".join(sentences(n, splits, rng))
                (data / "corpora" / criterion / f"{part}.txt").write_text(text, "utf-8")

    return write


@pytest.fixture(scope="session")
def run_project():
    def run(folder, name, **variables):
        settings = [f"--vars.{key}={value}" for key, value in variables.items()]
        command = [sys.executable, "-m", "spacy", "project", "run", name, ".", *settings]
        subprocess.run(command, cwd=folder, check=True)

    return run


@pytest.fixture(scope="session")
def project(root, tmp_path_factory, write_corpora, run_project):
    folder = tmp_path_factory.mktemp("project")
    write_corpora(folder / "my data", {"apart": True, "whole": False})
    (folder / "assets").mkdir()
    shutil.copy(root / "assets/corpora.yml", folder / "assets")
    shutil.copy(root / "project.yml", folder)
    for name in ("configs", "spacy_mcws"):
        (folder / name).symlink_to(root / name)
    run_project(folder, "all", data="my data", steps=60, bert="none")
    return folder
