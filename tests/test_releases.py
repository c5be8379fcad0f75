"""What each release saved still opens, and says what it said.

Each folder in releases/ was written by that release, through releases/make.py: a tiny pipeline with
all that a user could add to it, Docs that it made, and what it read from those.
"""

import shutil
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import load_config
from spacy.vocab import Vocab

import spacy_mcws.pipeline.normalizer
from spacy_mcws.tagging.idf import load_idf

RELEASES = Path(__file__).with_name("releases")
EACH_RELEASE = pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
pytestmark = pytest.mark.filterwarnings("ignore:.*W095")  # saved by another version of spaCy


def summary(doc):
    return {
        "original": doc._.original,
        "traditional": doc._.traditional,
        "words": [token.text for token in doc],
        "tags": [f"{token.tag_} {token.pos_}" for token in doc if token.tag],
        "starts": [token.i for token in doc if token.is_sent_start],
        "ents": [f"{entity.text} {entity.label_}" for entity in doc.ents],
    }


def expected(release):
    return list(srsly.read_jsonl(RELEASES / release / "docs.jsonl"))


def load(release):
    return spacy.load(RELEASES / release / "pipeline")


@EACH_RELEASE
def test_docs(release):
    docs = DocBin().from_disk(RELEASES / release / "docs.spacy").get_docs(Vocab())
    assert list(map(summary, docs)) == expected(release)


@EACH_RELEASE
def test_a_pipeline_answers_as_it_did_and_so_once_saved_again(release, tmp_path):
    first, rows = load(release), expected(release)
    first.to_disk(tmp_path)
    for nlp in (first, spacy.load(tmp_path)):
        assert [summary(nlp(row["original"])) for row in rows] == rows
        assert nlp.tokenizer.cut(rows[0]["original"], "pku")[:2] == ["王", "小明"]


@pytest.mark.parametrize("release", ["0.2", "0.3"])
def test_the_regional_tables_and_the_glossary(release):
    normalizer = load(release).tokenizer.normalizer
    assert normalizer.localize("王小明买了岚小桔饮料。工单在北京。") == (
        "王小明買了嵐小桔飲品。案件在北京。"
    )
    assert normalizer.simplify("這裏的飲料") == "这里的饮料"


def test_the_idf():
    assert load_idf(RELEASES / "0.3/pipeline").look_up(["饮料", "舞台"], 0) == [9, 0]


@EACH_RELEASE
def test_install_gives_it_new_weights_and_keeps_the_users_entries(release):
    nlp = load(release)
    words = nlp.tokenizer.user_words
    tokenizer = spacy_mcws.install(nlp).tokenizer
    assert tokenizer.user_words == words and (words["台中"], words["和服"]) == (True, False)
    assert tokenizer.normalizer.phrases == {"计划": "計畫"}
    assert (tokenizer.criterion, tokenizer.normalizer.region) == ("ctb", "hk")


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_folder_without_a_tagger_opens_in_a_pipeline_that_has_one(release):
    nlp = spacy.load("zh_mcws_open").from_disk(RELEASES / release / "pipeline")
    row = expected(release)[1]
    doc = nlp(row["original"])
    assert [token.text for token in doc] == row["words"]
    assert all(token.tag for token in doc)


@Language.component("tag_the_untagged", assigns=["token.tag"])
def tag_the_untagged(doc):
    for token in doc:
        token.tag_ = token.tag_ or "MINE"
    return doc


def test_the_later_components_of_a_saved_pipeline_keep_their_jobs(tmp_path):
    folder = shutil.copytree(RELEASES / "0.3/pipeline", tmp_path / "old")
    config = load_config(folder / "config.cfg")
    config["nlp"]["pipeline"] += ["sentencizer", "tag_the_untagged"]
    config["components"] |= {name: {"factory": name} for name in config["nlp"]["pipeline"][-2:]}
    config.to_disk(folder / "config.cfg")
    srsly.write_json(folder / "sentencizer.json", {"punct_chars": ["；"]})
    first = spacy.load(folder)
    first.to_disk(tmp_path / "new")
    for nlp in (first, spacy.load(tmp_path / "new")):
        doc = nlp("他站在舞台中央；灯很亮。")
        assert (len(list(doc.sents)), doc[0].tag_, doc[0].pos_) == (2, "MINE", "PRON")
