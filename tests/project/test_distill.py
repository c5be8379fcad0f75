"""The workflows `distill` and `open`, with a tiny random BERT."""

import json
import random
import shutil
import subprocess

import pytest
import spacy

from spacy_mcws import McwsError
from spacy_mcws.evaluation.scores import score
from spacy_mcws.training.commands.release import export_release

# Only the teacher's gold has these words, and the two criteria cut them in opposite ways.
SECRETS = {
    "apart": ["甲乙", "丙 丁", "戊己", "庚 辛"],
    "whole": ["甲 乙", "丙丁", "戊 己", "庚辛"],
}
PLAIN = ["今天", "喜欢", "学习", "的", "朋友", "在"]
TEACHER = {
    "components.mcws_trainer.model.transformer_config.num_hidden_layers": 1,
    "components.mcws_trainer.model.shared_width": 32,
    "components.mcws_trainer.recipe.learn_rate": 0.03,
    "components.mcws_trainer.recipe.bfloat16": False,
    "training.max_steps": 250,
}
STUDENT = {
    "training.max_steps": 100,
    "corpora.train.batch_chars": 400,
    "components.mcws_trainer.recipe.learn_rate": 0.01,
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
def distilled(project, tmp_path_factory, copy_project, edit_config, run_project, tiny_bert):
    """The pipeline of `all` stands in for the first release."""
    folder = copy_project(tmp_path_factory.mktemp("distill"))
    shutil.copytree(project / "work/pipeline", folder / "released")
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    subprocess.run(["git", "add", "released"], cwd=folder, check=True)
    tree = subprocess.check_output(["git", "write-tree"], cwd=folder, text=True).strip()
    edit_config(folder / "configs/teacher.cfg", TEACHER)
    teachers = {"label.text_teachers": ["work/distill/teacher/model-last"]}
    release = {"release.tree": f"{tree}:released", "label.selector_criteria": []}
    edit_config(folder / "configs/student.cfg", STUDENT | teachers | release)

    for name in ("richer", "data"):
        shutil.copytree(project / "my data", folder / name)
    for criterion in SECRETS:
        with (folder / "richer/corpora" / criterion / "train.txt").open("a", encoding="utf-8") as f:
            print("", *secret_sentences(criterion, 100, 0), sep="\n", file=f)
    write_text(folder / "data/simplified/mine/text.txt")
    bert = shutil.copytree(tiny_bert, folder / "bert")
    for step in ("corpus", "train-teacher"):
        run_project(folder, step, data="richer", bert="bert")
    shutil.rmtree(bert)  # the saved teacher must not need it
    for step in ("corpus", "pretrain", "label", "train-student"):
        run_project(folder, step, data="data", bert="none")
    return folder / "work/distill"


@pytest.mark.parametrize("criterion", SECRETS)
def test_the_student_learns_what_only_its_labels_say(distilled, criterion):
    assert secret_f1(distilled / "release", criterion) < 85
    assert secret_f1(distilled / "student/model-last", criterion) > 97


def test_labelling_again_asks_no_teacher(distilled, run_project, monkeypatch):
    before = (distilled / "labels/probs.npy").read_bytes()
    shutil.rmtree(distilled / "labels")
    monkeypatch.delattr("spacy_mcws.training.segmenter.teacher.Teacher.logits")
    run_project(distilled.parents[1], "label", data="data")
    assert (distilled / "labels/probs.npy").read_bytes() == before


def test_a_release_that_git_lacks_is_named(tmp_path):
    with pytest.raises(McwsError, match=r"git has no 0000000:pipelines .* full clone"):
        export_release("0000000:pipelines", tmp_path / "release")


def test_open_builds_a_package_from_allowed_sources_alone(
    tmp_path, copy_project, write_corpora, edit_config, run_project, tiny_bert
):
    folder = copy_project(tmp_path)
    write_corpora(folder / "data/open-corpora", {"gcdt": False, "ud_gsdsimp": True})
    write_corpora(folder / "data/corpora", {"pku": True})
    write_text(folder / "data/simplified/open/cn_tatoeba.txt")
    write_text(folder / "data/text/tw_icorpus_news.txt")
    edit_config(folder / "configs/open-teacher.cfg", TEACHER | {"training.max_steps": 40})
    edit_config(folder / "configs/open-student.cfg", STUDENT | {"pretrain.char_width": 16})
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
    assert set(json.loads((folder / "work/open/scores.json").read_bytes())) == {
        "gcdt",
        "ud_gsdsimp",
    }
