import pickle

import pytest

from spacy_mcws import McwsError
from spacy_mcws.model import sources
from spacy_mcws.model.sources import default_source, tokenizer_folder, tokenizer_settings
from spacy_mcws.native.load_cutter import load_cutter

BLOCK = '[nlp]\n[nlp.tokenizer]\n@tokenizers = "spacy-mcws.Tokenizer.v1"\n'


def test_the_default_is_the_first_that_is_installed(monkeypatch):
    monkeypatch.setenv("MCWS_MODEL", "zh_mcws_pku")
    assert tokenizer_folder() == tokenizer_folder("zh_mcws_pku")
    monkeypatch.setenv("MCWS_MODEL", "absent")
    with pytest.raises(McwsError, match="from MCWS_MODEL"):
        tokenizer_folder()
    monkeypatch.delenv("MCWS_MODEL")
    assert default_source() == "zh_mcws_open"
    monkeypatch.setattr(sources, "_DEFAULT_SOURCES", ("zh_mcws_absent", "zh_mcws_open"))
    assert tokenizer_folder() == tokenizer_folder("zh_mcws_open")
    assert load_cutter().criterion == tokenizer_settings("zh_mcws_open")["criterion"]
    monkeypatch.setattr(sources, "_DEFAULT_SOURCES", ("zh_mcws_absent",))
    with pytest.raises(McwsError, match="pip install"):
        load_cutter()


@pytest.mark.parametrize("source", ["zh_mcws_absent", "numpy", "a.b", ""])
def test_what_is_no_pipeline(source):
    with pytest.raises(McwsError, match="neither"):
        tokenizer_folder(source)


@pytest.mark.parametrize(
    "config",
    [
        BLOCK + 'criterion = "as"\n[nlp.tokenizer.normalizer]\nregion = "hk"',
        BLOCK + 'criterion = ${vars.c}\nnormalizer = {"region": "hk"}\n[vars]\nc = "as"',
    ],
)
def test_settings(tmp_path, config):
    (tmp_path / "config.cfg").write_text(config, encoding="utf-8")
    expected = {"criterion": "as", "engine": "auto", "normalizer": {"region": "hk"}}
    assert tokenizer_settings(tmp_path) == expected


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (BLOCK.replace("spacy-mcws", "spacy"), "does not have a spacy-mcws tokenizer"),
        ("no section", "Cannot read"),
        (BLOCK, "no file user_words.json"),
    ],
)
def test_a_folder_that_is_not_ours(tmp_path, config, cause):
    (tmp_path / "config.cfg").write_text(config, encoding="utf-8")
    with pytest.raises(McwsError, match=cause):
        load_cutter(tmp_path)


def test_a_cutter_is_pickled_with_its_words(cutter):
    cutter.words.add(["买了岚小桔"])
    assert pickle.loads(pickle.dumps(cutter)).cut("我买了岚小桔") == ["我", "买了岚小桔"]


def test_a_run_of_one_character_is_not_one_word(shipped):
    assert max(map(len, shipped.cut("哈" * 3000))) <= 24
