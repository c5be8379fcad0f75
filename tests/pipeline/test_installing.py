"""`spacy_mcws.install`."""

import subprocess
import sys

import pytest
import spacy

from spacy_mcws import McwsError, install


def words(doc):
    return [token.text for token in doc]


@pytest.fixture(scope="module")
def other(load):
    """A source with terms and settings of its own."""
    nlp = load(criterion="ud", **{"normalizer.region": "hk", "normalizer.mode": "replace"})
    nlp.meta.update(name="other", license="CC0", sources=[{"name": "Other"}], requirements=["x>=1"])
    nlp.tokenizer.add_words(["继续讨论"], force=True)
    return nlp


def test_the_criterion_suits_the_pipeline(other):
    assert install(spacy.blank("zh"), source=other).tokenizer.criterion == "ud"
    nlp = spacy.blank("zh")
    nlp.add_pipe("tagger")
    assert install(nlp, source=other).tokenizer.criterion == "ctb"
    assert install(nlp, "cantonese").tokenizer.criterion == "cantonese"
    assert install(nlp).tokenizer.criterion == "cantonese"


def test_the_open_pipeline_is_the_default():
    nlp = install(spacy.blank("zh"))
    assert (nlp.tokenizer.criterion, nlp.meta["license"]) == ("ctb", "CC BY-SA 4.0")
    plain = spacy.blank("zh")
    plain.add_pipe("mcws_normalizer")
    assert plain("头发")._.traditional == "頭髮"


def test_a_loaded_pipeline_as_the_source(other):
    nlp = install(spacy.blank("zh"), source=other)
    doc = nlp("我们在这里继续讨论")
    assert (doc[-1].text, doc._.traditional) == ("继续讨论", "我們在這裏繼續討論")
    assert (nlp.tokenizer.criterion, nlp.meta["license"]) == ("ud", "CC0")
    nlp.tokenizer.add_words(["岚小桔"])
    assert "岚小桔" not in other.tokenizer.user_words


def test_the_terms_are_carried_and_those_of_an_earlier_tokenizer_go(other, pipelines):
    nlp, theirs = spacy.blank("zh"), pipelines["native"].meta
    nlp.meta.update(license="MIT", sources=[{"name": "Mine"}], requirements=["y"])
    install(nlp, source=other)
    assert nlp.meta["license"] == "MIT; tokenizer (zh_other): CC0"
    assert nlp.meta["sources"] == [{"name": "Mine"}, {"name": "Other"}]
    install(nlp)
    assert nlp.meta["license"] == f"MIT; tokenizer (zh_mcws_open): {theirs['license']}"
    assert nlp.meta["sources"] == [{"name": "Mine"}, *theirs.get("sources", [])]
    assert [each.split(">")[0] for each in nlp.meta["requirements"]] == ["y", "x", "spacy-mcws"]


def test_the_source_of_a_config_brings_its_terms(pipelines):
    tokenizer = {"@tokenizers": "spacy-mcws.Tokenizer.v1", "criterion": "ctb"}
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})
    nlp.config["initialize"]["tokenizer"] = {"source": "zh_mcws_open"}
    nlp.initialize()
    for key in ("license", "sources"):
        assert nlp.meta[key] == pipelines["native"].meta[key]


@pytest.mark.parametrize(
    ("name", "own", "expected"), [("zh_mcws_open", "ud", "ud"), ("zh_mcws_pku", "msr", "pku")]
)
def test_a_config_with_no_criterion(name, own, expected, tmp_path):
    spacy.load(name, config={"nlp.tokenizer.criterion": own}).to_disk(tmp_path / "source")
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy-mcws.Tokenizer.v1"}}}
    nlp = spacy.blank("zh", config=config)
    nlp.config["initialize"]["tokenizer"] = {"source": str(tmp_path / "source")}
    nlp.initialize()
    nlp.to_disk(tmp_path / "saved")
    assert nlp.tokenizer.criterion == spacy.load(tmp_path / "saved").tokenizer.criterion == expected


def test_what_the_user_added_is_kept(load, other, tmp_path):
    nlp = load(criterion="cantonese")
    old = nlp.tokenizer
    old.add_words(["岚小桔"])
    old.add_words(["和服"], force=False)
    old.add_special_case("图书馆", [{"ORTH": "图书"}, {"ORTH": "馆"}])
    old.add_patterns([r"#[^#\s]+#"])
    old.normalizer.add_phrases({"软件": "軟体"})
    old.normalizer.add_glossary({"工单": "案件"})
    install(nlp, source=other).to_disk(tmp_path)
    assert nlp.meta["license"] == "tagger (zh_mcws_open): CC BY-SA 4.0; tokenizer (zh_other): CC0"
    for new in (nlp.tokenizer, spacy.load(tmp_path).tokenizer):
        assert new is not old
        assert new.user_words == old.user_words | {"继续讨论": True}
        assert new.cut("#早上好#去图书馆") == ["#早上好#", "去", "图书", "馆"]
        assert (new.normalizer.phrases, new.normalizer.glossary) == (
            {"软件": "軟体"},
            {"工单": "案件"},
        )
        assert (new.criterion, new.normalizer.region) == ("cantonese", "tw")


def test_a_setting_that_is_given_wins_and_the_others_stay(load):
    nlp = load()
    nlp.tokenizer.normalizer.region = "hk"
    normalizer = install(nlp, normalizer={"mode": "replace"}).tokenizer.normalizer
    assert (normalizer.mode, normalizer.region) == ("replace", "hk")


@pytest.mark.parametrize("factory", ["entity_ruler", "span_ruler"])
def test_a_rulers_phrases_are_cut_again(factory):
    nlp = spacy.blank("zh")
    ruler = nlp.add_pipe(factory)
    patterns = [
        {"label": "END", "pattern": [{"TEXT": "。"}]},
        {"label": "CITY", "pattern": "上海", "id": "sh"},
    ]
    ruler.add_patterns(patterns)
    doc = install(nlp)("我们昨天来到上海。")
    found = doc.ents or doc.spans["ruler"]
    assert [(span.text, span.id_) for span in found] == [("上海", "sh"), ("。", "")]
    assert ruler.patterns == patterns


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"source": "zh_mcws_nowhere"}, "neither an installed pipeline"),
        ({"source": spacy.blank("zh")}, "does not have a spacy-mcws tokenizer"),
        ({"criterion": "pkuu"}, "criterion"),
    ],
)
def test_a_failed_install_leaves_the_pipeline_alone(settings, cause):
    nlp = spacy.blank("zh")
    with pytest.raises(McwsError, match=cause):
        install(nlp, **settings)
    assert (words(nlp("我们")), nlp.meta["license"]) == (["我", "们"], "")


def test_a_multilingual_pipeline(tmp_path):
    install(spacy.blank("xx")).to_disk(tmp_path)
    assert words(spacy.load(tmp_path)("我们讨论")) == ["我们", "讨论"]


@pytest.mark.slow
def test_zh_core_web_sm_keeps_our_tokenizer_in_a_new_process(tmp_path):
    pytest.importorskip("zh_core_web_sm")
    nlp = install(spacy.load("zh_core_web_sm"))
    nlp.tokenizer.add_words(["岚小桔饮料", "云栖谷"], force=True)
    nlp.to_disk(tmp_path)
    script = """
import sys, spacy
nlp = spacy.load(sys.argv[1])
assert nlp.meta["license"].startswith("MIT; tokenizer (zh_mcws_open): CC BY-SA")
assert any(each.startswith("spacy-mcws") for each in nlp.meta["requirements"])
doc = nlp("我昨天在上海买了岚小桔饮料。姚明去了云栖谷。")
assert {"姚明", "云栖谷", "岚小桔饮料"} <= {token.text for token in doc}
assert {("我", "nsubj"), ("岚小桔饮料", "dobj")} <= {(t.text, t.dep_) for t in doc}
assert {("姚明", "PERSON"), ("上海", "GPE")} <= {(e.text, e.label_) for e in doc.ents}, doc.ents
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
