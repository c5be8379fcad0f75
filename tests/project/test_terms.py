"""The open pipeline's own configs and steps, offered sources that they must refuse."""

from pathlib import Path
from unittest import mock

import pytest
import srsly

from spacy_mcws.errors import McwsError
from spacy_mcws.training.commands import segmenter as steps
from spacy_mcws.training.commands.build import Build, prepare_corpus, sources_of, write_sources
from spacy_mcws.training.commands.packaging import assemble
from spacy_mcws.training.commands.stages import write_stages

CONFIG = Path("configs/open.cfg")
DEFAULTS = {"seed": 0, "gpu_id": -1, "steps": 0}
GOLD, TEXT = "open-corpora/gcdt", "text/tw_laws"
NOT_ALLOWED, NOT_LISTED = "does not allow it", "is not listed"


def refusal(name, cause):
    return pytest.raises(McwsError, match=f"cannot learn from {name}: .*{cause}")


@pytest.fixture(autouse=True)
def in_the_checkout(root, monkeypatch):
    monkeypatch.chdir(root)


@pytest.fixture
def add(tmp_path):
    """Puts a source in the data folder, which is `tmp_path`."""

    def add(name):
        path = tmp_path / (f"{name}/train.txt" if "corpora/" in name else f"{name}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("今天 我们 讨论 问题 。\n他们 喜欢 学习 。\n" * 2, "utf-8")

    add(GOLD)
    add(TEXT)
    return add


@pytest.fixture
def stage(tmp_path):
    """A step's config. All work is in `tmp_path`, where the earlier steps had only open inputs."""
    write_stages(CONFIG, tmp_path, data=tmp_path, bert="", **DEFAULTS)
    for folder in ("corpus", "words", "embeddings", "assistant-labels"):
        write_sources(tmp_path / folder, [GOLD])
    for folder in ("teacher/model-last", "assistant/model-last"):
        write_sources(tmp_path / folder, [GOLD])
    return lambda name: tmp_path / f"configs/{name}.cfg"


@pytest.fixture
def label(add, stage, tmp_path):
    """The step, with all that it checks, and without the labelling."""
    pytest.importorskip("torch")

    def label(settings):
        with (
            mock.patch("spacy_mcws.training.segmenter.labelling.label"),
            mock.patch.object(steps, "read_corpora"),
            mock.patch.object(steps, "held_out_text"),
        ):
            steps.label(Build.read(stage("label"), settings), tmp_path / "labels")
        return sources_of(tmp_path / "labels")

    return label


@pytest.fixture
def train(tmp_path):
    """The step, without the training. Returns the names of the sources that it records."""

    def train(config):
        meta = tmp_path / "trained/model-last/meta.json"
        meta.parent.mkdir(parents=True)
        with mock.patch.object(steps, "spacy_train", lambda *_, **__: srsly.write_json(meta, {})):
            steps.train(Build.read(config), tmp_path / "trained")
        return sources_of(meta.parent)

    return train


def pipeline(folder, **meta):
    folder.mkdir()
    srsly.write_json(folder / "meta.json", {"lang": "zh", "name": "x", "version": "0.1.0"} | meta)
    return str(folder)


@pytest.mark.parametrize(
    ("name", "cause"), [("corpora/ctb", NOT_ALLOWED), ("open-corpora/mine", NOT_LISTED)]
)
def test_a_corpus_is_refused(add, stage, tmp_path, name, cause):
    add(name)
    with refusal(name, cause):
        prepare_corpus(Build.read(stage("whole"), {"data.corpora": [GOLD, name]}), [])
    assert [path.name for path in (tmp_path / "corpus").iterdir()] == ["sources.json"]


def test_a_word_list_is_refused(add, stage, tmp_path):
    add("lexicons/thuocl_mine")
    with refusal("lexicons/thuocl_mine", NOT_LISTED):
        prepare_corpus(Build.read(stage("whole")), [])


@pytest.mark.parametrize("commercial", [True, False])
def test_a_wildcard_takes_only_the_corpora_that_the_build_may_use(add, stage, tmp_path, commercial):
    add("corpora/ctb")
    settings = {"data.corpora": ["*corpora/*"], "data.commercial": commercial}
    prepare_corpus(Build.read(stage("whole"), settings), [])
    recorded = sources_of(tmp_path / "corpus")
    assert {GOLD, "jieba", "cc-cedict", "opencc"} <= set(recorded)
    assert ("corpora/ctb" in recorded) == (tmp_path / "corpus/ctb").exists() == (not commercial)


BAD_TEXT = pytest.mark.parametrize(
    ("name", "pattern", "cause"),
    [
        ("simplified/research/cn_weibo2018", None, NOT_ALLOWED),
        ("text/tw_icorpus_news", None, NOT_ALLOWED),
        ("text/mine", "text/*", NOT_LISTED),
    ],
)


@BAD_TEXT
def test_text_is_refused_for_labelling(add, label, name, pattern, cause):
    add(name)
    with refusal(name, cause):
        label({"data.text": [pattern or name]})


@BAD_TEXT
def test_text_is_refused_for_pretraining(add, stage, tmp_path, name, pattern, cause):
    pytest.importorskip("gensim")
    add(name)
    with refusal(name, cause):
        steps.pretrain(
            Build.read(stage("pretrain"), {"data.text": [pattern or name]}), tmp_path / "out"
        )


def test_open_text_and_an_open_teacher_are_taken_and_recorded(add, label, tmp_path):
    add("text/hk_legco_hansard")
    teacher = pipeline(tmp_path / "open", sources=[{"name": "open-corpora/ud_cfl"}])
    assert set(label({"step.teacher": teacher})) == {GOLD, TEXT, "open-corpora/ud_cfl", "written"}


@pytest.mark.parametrize(
    ("meta", "name", "cause"),
    [
        ({"name": "mcws_pku"}, "zh_mcws_pku-0.1.0", NOT_ALLOWED),
        ({"sources": [{"name": "corpora/pku", "commercial": True}]}, "corpora/pku", NOT_ALLOWED),
        ({"license": "MIT"}, "zh_x-0.1.0", NOT_LISTED),
    ],
)
def test_a_teacher_is_refused(label, tmp_path, meta, name, cause):
    teacher = pipeline(tmp_path / "other", **meta)
    with refusal(name, cause):
        label({"step.teacher": teacher})


def test_the_shipped_research_pipeline_is_refused_as_a_teacher(label, root):
    [meta] = root.glob("pipelines/zh_mcws_pku/*/*/meta.json")
    with refusal(r"\S+", NOT_ALLOWED):
        label({"step.teacher": str(meta.parent)})


@pytest.mark.parametrize(
    "folder", ["corpus", "words", "embeddings", "assistant-labels", "assistant/model-last"]
)
def test_training_refuses_what_a_research_build_left(train, stage, tmp_path, folder):
    write_sources(tmp_path / folder, [GOLD, "corpora/msr"])
    with refusal("corpora/msr", NOT_ALLOWED):
        train(stage("student"))


def test_training_refuses_an_unlisted_encoder(train, stage, tmp_path):
    write_stages(CONFIG, tmp_path, data=tmp_path, bert="my/bert", **DEFAULTS)
    with refusal("my/bert", NOT_LISTED):
        train(stage("teacher"))


def test_a_teacher_records_its_sources(train, stage):
    assert train(stage("teacher")) == [GOLD, "google-bert/bert-base-chinese"]


@pytest.mark.parametrize("folder", ["converter", "tagger", "idf", "parser"])
def test_a_part_from_research_text_is_refused(stage, tmp_path, folder):
    for part in ("converter", "tagger", "idf", "parser"):
        write_sources(tmp_path / part, ["text/tw_moedict" if part == folder else TEXT])
    parts = (tmp_path / name for name in ("teacher/model-last", "converter", "out"))
    with refusal("text/tw_moedict", NOT_ALLOWED):
        assemble(Build.read(stage("whole")), *parts)


def test_open_fetches_only_what_it_uses(stage):
    wanted = set(Build.read(stage("whole")).wanted())
    assert {GOLD, TEXT, "entities/uner_gsdsimp", "lexicons/thuocl_it"} <= wanted
    assert not [name for name in wanted if name.startswith("corpora/")]
    assert not wanted & {"text/tw_blog_leew", "simplified/open/cn_laws_local_cases"}


def test_the_shipped_open_pipeline_has_only_allowed_sources(stage, root):
    [meta] = root.glob("pipelines/zh_mcws_open/*/*/meta.json")
    assert Build.read(stage("whole")).inherit(meta.parent) == sources_of(meta.parent)


def test_gold_names_that_bar_commercial_use_are_refused(stage, tmp_path):
    pytest.importorskip("transformers")
    from spacy_mcws.training.commands.tagger import train_teacher

    with refusal("entities/msra", NOT_ALLOWED):
        train_teacher(Build.read(stage("tagger_teacher"), {"step.gold": "entities/msra"}), tmp_path)
