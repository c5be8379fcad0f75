"""The recipe of `distill` and `open`, with a tiny random BERT."""

import json
import random
import shutil

import pytest
import spacy
from spacy.util import load_config

from spacy_mcws.evaluation.scores import score
from spacy_mcws.files.storage import read_files
from spacy_mcws.training.commands.stages import write_stages

# Only the teacher's gold has these words, and the two criteria cut them in opposite ways.
SECRETS = {
    "apart": ["甲乙", "丙 丁", "戊己", "庚 辛"],
    "whole": ["甲 乙", "丙丁", "戊 己", "庚辛"],
}
PLAIN = ["今天", "喜欢", "学习", "的", "朋友", "在"]
STEPS = {"training.max_steps": 100, "corpora.train.batch_chars": 400}
RATE = {"components.mcws_trainer.recipe.learn_rate": 0.02}
TINY = STEPS | RATE
TINY |= {
    "teacher.model.transformer_config": {"num_hidden_layers": 1},
    "teacher.model.shared_width": 32,
    "teacher.recipe.learn_rate": 0.03,
    "teacher.recipe.bfloat16": False,
    "teacher.recipe.n_steps": 250,
    "pretrain.char_width": 16,
}


def secret_sentences(criterion, n, seed):
    rng = random.Random(seed)
    return [" ".join([*rng.sample(SECRETS[criterion] + PLAIN, 6), "。"]) for _ in range(n)]


def write_text(path):
    path.parent.mkdir(parents=True)
    path.write_text("\n".join(secret_sentences("whole", 300, 1)).replace(" ", ""), "utf-8")


def secret_f1(pipeline, criterion):
    gold = [sentence.split() for sentence in secret_sentences(criterion, 50, 2)]
    return score(gold, spacy.load(pipeline).tokenizer.cut_many(map("".join, gold), criterion)).f1


@pytest.fixture(scope="module")
def shrink(edit_config):
    def shrink(config, settings=None):
        overrides = load_config(config)["assistant"]["overrides"] | STEPS | RATE
        edit_config(config, TINY | {"assistant.overrides": overrides} | (settings or {}))

    return shrink


@pytest.fixture(scope="module")
def work(project, tmp_path_factory, copy_project, shrink, run_project, tiny_bert):
    folder = copy_project(tmp_path_factory.mktemp("recipe"))
    shrink(folder / "configs/pku.cfg")
    for name in ("richer", "data"):
        shutil.copytree(project / "my data", folder / name)
    for criterion in SECRETS:
        with (folder / "richer/corpora" / criterion / "train.txt").open("a", encoding="utf-8") as f:
            print("", *secret_sentences(criterion, 100, 0), sep="\n", file=f)
    write_text(folder / "data/simplified/mine/text.txt")
    bert = shutil.copytree(tiny_bert, folder / "bert")
    for step in ("configure", "corpus", "teacher"):
        run_project(folder, step, data="richer", bert="bert")
    shutil.rmtree(bert)  # the saved teacher must not need it
    for step in ("configure", "corpus", "pretrain", "label", "assistant", "relabel", "student"):
        run_project(folder, step, data="data", bert="none")
    return folder / "work"


@pytest.mark.parametrize("criterion", SECRETS)
def test_the_student_learns_what_only_the_teacher_was_told(project, work, criterion):
    assert secret_f1(project / "work/pipeline", criterion) < 85
    assert secret_f1(work / "student/model-last", criterion) > 97


def test_labelling_again_asks_no_teacher(work, run_project, monkeypatch):
    before = (work / "teacher-labels/probs.npy").read_bytes()
    shutil.rmtree(work / "teacher-labels")
    monkeypatch.delattr("spacy_mcws.training.segmenter.teacher.Teacher.logits")
    run_project(work.parent, "label", data="data")
    assert (work / "teacher-labels/probs.npy").read_bytes() == before


@pytest.mark.parametrize("name", ["open", "pku"])
def test_tuning_the_student_changes_no_earlier_steps_config(name, root, tmp_path, edit_config):
    def stages():
        write_stages(config, tmp_path, bert="", seed=0, steps=0)
        return read_files(tmp_path / "configs")

    config = shutil.copy(root / f"configs/{name}.cfg", tmp_path)
    before = stages()
    edit_config(config, STEPS | RATE | {"components.mcws_trainer.model.shared_width": 8})
    changed = {name for name, content in stages().items() if content != before[name]}
    assert changed - {"gold_only.cfg"} == {"whole.cfg", "student.cfg"}


def test_open_builds_a_package_from_allowed_sources_alone(
    tmp_path, copy_project, write_corpora, shrink, run_project, tiny_bert
):
    """Without the tagger, whose steps have a test of their own."""
    folder = copy_project(tmp_path)
    lines = (folder / "project.yml").read_text("utf-8").splitlines(keepends=True)
    kept = [line for line in lines if "run tagging" not in line]
    (folder / "project.yml").write_text("".join(kept), "utf-8")
    write_corpora(folder / "data/open-corpora", {"gcdt": False, "ud_gsdsimp": True})
    write_corpora(folder / "data/corpora", {"pku": True})
    write_text(folder / "data/simplified/open/cn_tatoeba.txt")
    write_text(folder / "data/text/tw_icorpus_news.txt")
    shrink(folder / "configs/open.cfg", {"teacher.recipe.n_steps": 40, "assemble.tagger": []})
    shutil.copytree(tiny_bert, folder / "bert")
    with (folder / "assets/sources.yml").open("a", encoding="utf-8") as manifest:
        print("\nbert: {credit: Random weights, license: MIT, commercial: true}", file=manifest)
    run_project(folder, "open", data="data", bert="bert")
    run_project(folder, "publish")
    (saved,) = folder.glob("pipelines/zh_mcws_open/zh_mcws_open/zh_mcws_open-*")
    nlp = spacy.load(saved)
    assert [token._.traditional for token in nlp("王芳喜欢学习")] == ["王芳", "喜歡", "學習"]
    names = {source["name"] for source in nlp.meta["sources"]}
    assert {"open-corpora/gcdt", "simplified/open/cn_tatoeba"} <= names
    assert not names & {"corpora/pku", "text/tw_icorpus_news"}
    assert nlp.meta["license"].startswith("CC BY-SA 4.0")
    assert set(json.loads((folder / "work/open/scores/segmentation.json").read_bytes())) == {
        "gcdt",
        "ud_gsdsimp",
    }
