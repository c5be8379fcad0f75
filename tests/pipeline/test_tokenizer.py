import gc
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from spacy.attrs import NORM, ORTH
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mcws.native.engine import NativeEngine
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.pipeline import tokenizer as tokenizer_module


def test_words_special_cases_and_patterns_are_saved(load, tmp_path):
    nlp, text = load(criterion="ctb"), "我买了岚小桔饮料#今天天气#图书馆"
    nlp.tokenizer.add_words(["岚小桔"])
    nlp.tokenizer.add_words(["买了"], force=True)
    nlp.tokenizer.add_words(["和服"], force=False)
    nlp.tokenizer.add_special_case("图书馆", [{ORTH: "图书", NORM: "书"}, {"orth": "馆"}])
    nlp.tokenizer.add_patterns([r"#[^#\s]+#"])
    nlp.to_disk(tmp_path)
    other = load()
    other.tokenizer.add_from(nlp.tokenizer)
    copies = [spacy.load(tmp_path), load().from_bytes(nlp.to_bytes())]
    expected = ["我", "买了", "岚小桔", "饮料", "#今天天气#", "图书", "馆"]
    for copy in [nlp, other, pickle.loads(pickle.dumps(nlp)), *copies]:
        doc = copy(text)
        assert [token.text for token in doc] == expected
        assert [token.norm_ for token in doc[-2:]] == ["书", "馆"]
        assert copy.tokenizer.user_words == {"岚小桔": "auto", "买了": True, "和服": False}
    cutter = load_cutter(tmp_path)
    assert (cutter.criterion, cutter.cut(text)) == ("ctb", expected)


def test_each_engine_takes_words_and_searches(nlp):
    nlp.tokenizer.add_words(["岚小桔", "台中"])
    assert nlp.tokenizer.cut("岚小桔在舞台中央") == ["岚小桔", "在", "舞台", "中央"]
    assert ("保护", 4, 6) in nlp.tokenizer.search("个人信息保护法")


def test_evaluate_scores_the_tokens(pipelines):
    nlp = pipelines["native"]
    gold = Doc(nlp.vocab, words=["我们", "继续", "讨论问题"], spaces=[False] * 3)
    scores = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    assert (scores["token_p"], scores["token_r"]) == pytest.approx((2 / 4, 2 / 3))
    assert scores["token_f"] == pytest.approx(4 / 7)


def test_the_span_groups_of_compare_outlive_the_name_of_their_doc(pipelines):
    tokenizer = pipelines["native"].tokenizer
    group = tokenizer.compare("姚明来了").spans["ctb"]
    gc.collect()
    assert [span.text for span in group] == tokenizer.cut("姚明来了", "ctb")
    assert "姚明" in {x.text for g in tokenizer.compare("姚明来了").spans.values() for x in g}


def test_a_gpu_that_torch_cannot_use_leaves_the_native_engine(load, monkeypatch):
    torch = pytest.importorskip("torch")
    cupy_ops = SimpleNamespace(name="cupy", device_type="gpu")
    monkeypatch.setattr(tokenizer_module, "get_current_ops", lambda: cupy_ops)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert isinstance(load().tokenizer.segmenter.engine, NativeEngine)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    devices = []
    monkeypatch.setattr(torch.nn.Module, "to", lambda self, device: devices.append(device))
    assert not isinstance(load().tokenizer.segmenter.engine, NativeEngine)
    assert devices == ["cuda"]


def test_a_subclass_of_str_is_text():
    nlp, text = spacy.load("zh_mcws_open"), np.str_("我们讨论软件")
    normalizer = nlp.tokenizer.normalizer
    assert nlp(text).text == next(nlp.pipe([text])).text == nlp.tokenizer.compare(text).text == text
    normalizer.add_glossary({np.str_("软件"): np.str_("程式集")})
    assert normalizer.localize(text) == "我們討論程式集"
    assert normalizer.simplify(np.str_(normalizer.convert(text))) == text


def test_a_word_counts_after_all_others_were_removed():
    cutter = load_cutter("zh_mcws_open")
    for word in ("们讨", "论问"):
        cutter.words.add([word], force=True)
        assert word in cutter.cut("我们讨论问题")
        cutter.remove_words([word])
        assert word not in cutter.cut("我们讨论问题")
