"""The recipe of `distill` and `open`, with a tiny random BERT, on a GPU if there is one."""

import json
import random
import shutil
from contextlib import chdir, nullcontext

import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.util import load_config

from spacy_mcws import McwsError
from spacy_mcws.evaluation.scores import score
from spacy_mcws.files.storage import read_files, write_bytes
from spacy_mcws.tagging.labels import TAGS
from spacy_mcws.training.commands.build import Build
from spacy_mcws.training.commands.stages import write_stages
from spacy_mcws.training.commands.steps import run_steps
from spacy_mcws.training.kit.checkpoint import Checkpoint

# With the other tests of the trained project, so that one worker makes each fixture.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("project")]

# Only the teacher's gold has these words, and the two criteria cut them in opposite ways.
SECRETS = {
    "apart": ["甲乙", "丙 丁", "戊己", "庚 辛"],
    "whole": ["甲 乙", "丙丁", "戊 己", "庚辛"],
}
PLAIN = ["今天", "喜欢", "学习", "的", "朋友", "在"]
GPU_ID = 0 if torch.cuda.is_available() else -1
BATCH = {"corpora.train.batch_chars": 400}
STEPS = BATCH | {"training.max_steps": 100}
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
TINY_OPEN = {
    "teacher.recipe.n_steps": 40,
    "jieba.n_steps": 10,
    "tagger_teacher.pipeline": "untrained",
    "tagger_teacher.n_frozen_layers": 0,
    "tagger_teacher.batch_chars": 60,
    "tagger_teacher.head_learn_rate": 0.02,
    "tagger.width": 16,
    "tagger.batch_chars": 200,
    "tagger.n_epochs": 4,
    "tagger.learn_rate": 0.03,
    "parser_teacher.n_layers": 1,
    "parser_teacher.n_frozen_layers": 0,
    "parser.width": 16,
    "parser.batch_words": 200,
    "parser.n_epochs": 1,
}
TAGGER_STEPS = ["tagger_teacher", "tagger_label", "tagger"]
PARSER_STEPS = ["parser_teacher", "parser_label", "parser"]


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
        smaller = {
            f"{name}.overrides": block["overrides"] | changes
            for name, changes in (("teacher", BATCH), ("assistant", STEPS | RATE))
            if (block := load_config(config).get(name))
        }
        edit_config(config, TINY | smaller | (settings or {}))

    return shrink


@pytest.fixture(scope="module")
def distilled(project, tmp_path_factory, copy_project, shrink, run_project, tiny_bert):
    folder = copy_project(tmp_path_factory.mktemp("recipe"))
    shrink(folder / "configs/pku.cfg")
    shutil.copytree(project / "my data", folder / "data")
    for criterion in SECRETS:
        with (folder / "data/corpora" / criterion / "train.txt").open("a", encoding="utf-8") as f:
            print("", *secret_sentences(criterion, 100, 0), sep="\n", file=f)
    write_text(folder / "data/simplified/mine/text.txt")
    shutil.copytree(tiny_bert, folder / "bert")
    run_project(folder, "distill", data="data", bert="bert", gpu_id=GPU_ID)
    shutil.rmtree(folder / "bert")  # the saved teacher must not need it
    return folder / "work/distill"


@pytest.mark.parametrize("criterion", SECRETS)
def test_distill_packages_a_student_that_cuts_by_each_criterion(distilled, criterion):
    (saved,) = distilled.glob("packages/zh_mcws_pku/zh_mcws_pku/zh_mcws_pku-*")
    assert secret_f1(saved, criterion) > 97


def test_the_student_learns_what_only_the_teacher_was_told(project, distilled, tmp_path):
    """It gets the labels, and gold that lacks the secret words."""
    corpus = "initialize.components.mcws_trainer.corpus", "corpora.train.path", "corpora.dev.path"
    with chdir(distilled.parents[1]):
        overrides = dict.fromkeys(corpus, str(project / "work/corpus"))
        train(distilled / "configs/student.cfg", tmp_path, overrides=overrides)
    for criterion in SECRETS:
        assert secret_f1(project / "work/pipeline", criterion) < 85
        assert secret_f1(tmp_path / "model-last", criterion) > 97


def test_labelling_again_asks_no_teacher(distilled, monkeypatch):
    before = (distilled / "teacher-labels/probs.npy").read_bytes()
    shutil.rmtree(distilled / "teacher-labels")
    monkeypatch.setattr(
        "spacy_mcws.training.segmenter.teacher.Teacher.logits", lambda *_, **__: 1 / 0
    )
    monkeypatch.chdir(distilled.parents[1])
    run_steps(distilled, ["label"])
    assert (distilled / "teacher-labels/probs.npy").read_bytes() == before


@pytest.mark.parametrize("name", ["open", "pku"])
def test_tuning_the_student_changes_no_earlier_steps_config(name, root, tmp_path, edit_config):
    def stages():
        write_stages(config, tmp_path, data=tmp_path, bert="", seed=0, gpu_id=-1, steps=0)
        return read_files(tmp_path / "configs")

    config = shutil.copy(root / f"configs/{name}.cfg", tmp_path)
    before = stages()
    edit_config(config, STEPS | RATE | {"components.mcws_trainer.model.shared_width": 8})
    changed = {name for name, content in stages().items() if content != before[name]}
    assert changed - {"gold_only.cfg"} == {"whole.cfg", "student.cfg"}


@pytest.fixture(scope="module")
def opened(tmp_path_factory, copy_project, write_corpora, shrink, run_project, tiny_bert):
    """The project after `open`. Its spaCy pipeline is untrained, so only marks know the names."""
    folder = copy_project(tmp_path_factory.mktemp("open"))
    write_corpora(folder / "data/open-corpora", {"gcdt": False, "ud_gsdsimp": True})
    write_corpora(folder / "data/corpora", {"pku": True})
    write_text(folder / "data/simplified/open/cn_tatoeba.txt")
    write_text(folder / "data/text/tw_icorpus_news.txt")
    gold = {
        "entities/uner_gsdsimp/train.jsonl": '{"text": "王芳在学习", "entities": [[0, 2, "PER"]]}',
        "tags/hkcancor/train.txt": "佢/r 喺/p 图书馆/n 。/w\n" * 10,
    }
    for name, text in gold.items():
        write_bytes(folder / "data" / name, text.encode())
    nlp = spacy.blank("zh")
    for tag in TAGS:
        (nlp.get_pipe("tagger") if nlp.pipe_names else nlp.add_pipe("tagger")).add_label(tag)
    parser = nlp.add_pipe("parser")
    for label in ("nsubj", "dobj"):
        parser.add_label(label)
    nlp.initialize()
    nlp.to_disk(folder / "untrained")
    shutil.copytree(tiny_bert, folder / "bert")
    with (folder / "assets/sources.yml").open("a", encoding="utf-8") as manifest:
        for name in ("bert", "untrained"):
            print(f"\n{name}: {{credit: Random, license: MIT, commercial: true}}", file=manifest)
    shrink(folder / "configs/open.cfg", TINY_OPEN)
    run_project(folder, "open", data="data", bert="bert", seed=3, gpu_id=GPU_ID)
    run_project(folder, "publish")
    return folder


def test_open_builds_a_whole_package_from_allowed_sources_alone(opened):
    (saved,) = opened.glob("pipelines/zh_mcws_open/zh_mcws_open/zh_mcws_open-*")
    nlp = spacy.load(saved)
    doc = nlp("王芳喜欢学习")
    assert [token._.traditional for token in doc] == ["王芳", "喜歡", "學習"]
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("王芳", "PERSON")]
    assert [token.dep_ for token in doc].count("ROOT") == 1
    assert (nlp.tokenizer.criterion, nlp.tokenizer.criteria) == ("ctb", ("ctb", "ud", "jieba"))
    names = {source["name"] for source in nlp.meta["sources"]}
    assert {
        "open-corpora/gcdt",
        "simplified/open/cn_tatoeba",
        "tags/hkcancor",
        "written",
        "bert",
    } <= names
    assert not names & {"corpora/pku", "text/tw_icorpus_news", "google-bert/bert-base-chinese"}
    assert nlp.meta["license"].startswith("CC BY-SA 4.0")
    scores = json.loads((opened / "work/open/scores/segmentation.json").read_bytes())
    assert set(scores) == {"gcdt", "ud_gsdsimp"}


def set_system(path, **settings):
    config = load_config(path)
    config["system"] |= settings
    config.to_disk(path)


@pytest.fixture
def again(opened, tmp_path, monkeypatch):
    """A work folder with only the configs. Its steps read what `open` has made."""
    monkeypatch.chdir(opened)
    shutil.copytree(opened / "work/open/configs", tmp_path / "configs")
    return tmp_path


@pytest.mark.parametrize("step", ["teacher", "label", "jieba", *TAGGER_STEPS, *PARSER_STEPS])
def test_each_step_is_told_the_seed_and_the_gpu(again, step):
    assert load_config(again / f"configs/{step}.cfg")["system"]["seed"] == 3
    set_system(again / f"configs/{step}.cfg", gpu_id=99)
    with pytest.raises(McwsError, match="finds no GPU 99"):
        run_steps(again, [step])


@pytest.mark.parametrize("step", ["jieba", "tagger_teacher", "tagger", "parser"])
def test_a_step_that_is_killed_goes_on_and_ends_the_same(opened, again, step, monkeypatch, capsys):
    def save_and_die(checkpoint, n_steps_done):
        if n_steps_done == 5:
            checkpoint.save(n_steps_done)
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save_if_due", save_and_die)
    with pytest.raises(KeyboardInterrupt):
        run_steps(again, [step])
    run_steps(again, [step])
    assert "Resuming after step 5" in capsys.readouterr().err
    folder = step.replace("_", "-")
    for path in (opened / "work/open" / folder).rglob("*.safetensors"):
        assert path.read_bytes() == (again / path.relative_to(opened / "work/open")).read_bytes()


@pytest.mark.parametrize("step", [*TAGGER_STEPS, *PARSER_STEPS])
def test_no_step_of_the_tagger_or_the_parser_mixes_devices(again, step, monkeypatch, one_device):
    def one_step(network, optimizer, batches, loss, **_):
        with one_device:
            loss(batches[0], random.Random(0)).backward()

    monkeypatch.setattr(Build, "device", torch.device("meta"))
    for module in ("kit.tuning", "tagger.student", "parser.student"):
        monkeypatch.setattr(f"spacy_mcws.training.{module}.fit", one_step)
    labelling = one_device if step.endswith("_label") else nullcontext()
    with pytest.raises(NotImplementedError, match="Cannot copy out of meta"), labelling:
        run_steps(again, [step])
