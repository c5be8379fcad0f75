"""A copy of the project, trained on two invented criteria, one of which splits names."""

import random
import runpy
import shutil
import subprocess
import sys
from unittest import mock

import pytest
from spacy.util import load_config
from weasel.cli.run import project_run

NAMES = ["王芳", "李强", "张伟", "刘洋"]
WORDS = ["今天", "喜欢", "学习", "和", "的", "朋友", "在", "图书馆", "讨论", "问题", "頭髮"]
PIECES = [
    "[PAD]",
    "[UNK]",
    "[CLS]",
    "[SEP]",
    "[MASK]",
    "。",
    "go",
    "##ing",
    *"".join(NAMES + WORDS),
]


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
def project(root, tmp_path_factory, write_corpora):
    folder = tmp_path_factory.mktemp("project")
    write_corpora(folder / "my data", {"apart": True, "whole": False})
    (folder / "assets").mkdir()
    shutil.copy(root / "assets/corpora.yml", folder / "assets")
    shutil.copy(root / "project.yml", folder)
    for name in ("configs", "spacy_mcws"):
        (folder / name).symlink_to(root / name)
    command = [sys.executable, "-m", "spacy", "project", "run", "all", "."]
    settings = ["--vars.data=my data", "--vars.steps=60", "--vars.bert=none"]
    subprocess.run([*command, *settings], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def pretrained():
    """A tiny random BERT that reads 32 pieces at a time."""
    pytest.importorskip("spacy_transformers")
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    return BertModel(
        BertConfig(vocab_size=len(PIECES), num_hidden_layers=2, max_position_embeddings=32, **shape)
    )


@pytest.fixture(scope="session")
def write_tiny_config(pretrained):
    """Writes tiny.cfg: one of the project's configs, on the lowest layer of the tiny BERT."""

    def write(folder, name):
        pretrained.save_pretrained(folder / "bert")
        (folder / "bert/vocab.txt").write_text("\n".join(PIECES), "utf-8")
        config = load_config(folder / "configs" / name)
        model = config["components"]["mcws_trainer"]["model"]
        model.update(name=str(folder / "bert"), transformer_config={"num_hidden_layers": 1})
        config.to_disk(folder / "tiny.cfg")

    return write
