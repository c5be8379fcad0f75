"""The shipped converter, through the normalizer."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.errors import McwsError
from spacy_mcws.pipeline.normalizer import Normalizer

QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=150)
TEXTS = st.text(
    st.sampled_from("头发干后里面台只了着们這個髮。，\n a1") | st.characters(codec="utf-8")
)
REGIONS = st.sampled_from(["tw", "hk"])


@pytest.mark.parametrize(
    ("text", "region", "expected"),
    [
        ("他的头发很长，发展很快", "tw", "他的頭髮很長，發展很快"),
        ("皇后走了三公里后累了", "tw", "皇后走了三公里後累了"),
        ("干部把衣服晒干", "hk", "幹部把衣服曬乾"),
        ("软件和鼠标", "tw", "軟件和鼠標"),
        ("他看着这里", "tw", "他看著這裡"),
        ("他看着这里", "hk", "他看着這裏"),
        ("台湾的台风", "tw", "台灣的颱風"),
        ("台湾的台风", "hk", "台灣的颱風"),
        ("", "tw", ""),
    ],
)
def test_converts(normalizer, text, region, expected):
    assert normalizer.convert(text, region) == expected


@pytest.mark.parametrize(
    "text",
    ["皇后", "公里", "台灣的于先生住在萬里", "他看着這裏", "她是家裡的老么。", "說完了。台北"],
)
def test_traditional_text_is_kept(normalizer, text):
    assert normalizer.convert(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("這個软件很好用，头发很长", "這個軟件很好用，頭髮很長"),
        ("他住在台北這個城市。后来去了台南", "他住在台北這個城市。後來去了台南"),
        ("我們以后再說", "我們以後再說"),
        ("請輸入“皇后”或者“以后”", "請輸入“皇后”或者“以後”"),
        ("這是什么", "這是什麼"),
        ("頭发", "頭髮"),
    ],
)
def test_mixed_text(normalizer, text, expected):
    assert normalizer.convert(text) == expected


@QUICK
@given(TEXTS, REGIONS)
def test_only_han_changes_and_one_for_one(normalizer, text, region):
    for before, after in zip(text, normalizer.convert(text, region), strict=True):
        assert before == after or regex.fullmatch(r"\p{Han}{2}", before + after)


def test_no_code_point_but_han_changes(normalizer):
    every = "".join(chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000)
    others = regex.sub(r"\p{Han}", "", every)
    assert normalizer.convert(others) == others


@QUICK
@given(TEXTS, TEXTS, st.sampled_from(["\n", "\r\n"]))
def test_lines_are_independent(normalizer, first, second, end):
    expected = normalizer.convert(first) + end + normalizer.convert(second)
    assert normalizer.convert(first + end + second) == expected


@QUICK
@given(TEXTS, REGIONS)
def test_alternatives_lead_with_the_output(normalizer, text, region):
    converted = normalizer.convert(text, region)
    for offset, candidates in normalizer.alternatives(text, region):
        forms, probs = zip(*candidates, strict=True)
        assert forms[0] == converted[offset]
        assert len(set(forms)) == len(forms) > 1
        assert list(probs) == sorted(probs, reverse=True)
        assert sum(probs) == pytest.approx(1)


def test_alternatives_are_the_ambiguous_positions(normalizer):
    (ambiguity,) = normalizer.alternatives("a\n她的头发很长")
    assert ambiguity.offset == 5
    assert [form for form, _ in ambiguity.candidates] == ["髮", "發"]


def test_region_is_the_default_of_a_call(new_normalizer):
    normalizer = new_normalizer(region="hk", mode="off")
    assert normalizer.convert("这里") == "這裏"
    assert normalizer.convert("这里", "tw") == "這裡"


def test_threads_agree(normalizer):
    texts = ["头发干了以后，皇后出发了。" * n for n in range(1, 200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(normalizer.convert, texts)) == list(map(normalizer.convert, texts))


def test_pickle(new_normalizer):
    normalizer = new_normalizer(region="hk", mode="replace")
    normalizer.add_phrases({"软件": "軟体"})
    copy = pickle.loads(pickle.dumps(normalizer))
    assert (copy.mode, copy.convert("这里的软件")) == ("replace", "這裏的軟体")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"mode": "on"}, "annotate, replace, off"),
        ({"region": "cn"}, "tw, hk"),
        ({"method": "best"}, "context, ngram, lstm"),
        ({"method": "ngram"}, "need `path`"),
        ({"path": "somewhere"}, "takes none"),
    ],
)
def test_bad_settings(config, message):
    with pytest.raises(McwsError, match=message):
        Normalizer(**config)


def test_bad_calls(normalizer):
    with pytest.raises(McwsError, match="tw, hk"):
        normalizer.convert("头", "")
    with pytest.raises(McwsError, match="tw, hk"):
        normalizer.region = "TW"
    with pytest.raises(TypeError, match="Decode"):
        normalizer.convert("头".encode())
    with pytest.raises(McwsError, match="surrogate"):
        normalizer.alternatives("头\ud800")


def test_no_model():
    assert list(Normalizer().to_files()) == ["phrases.json", "glossary.json"]
    with pytest.raises(McwsError, match="no model"):
        Normalizer().convert("头")


def test_converting_imports_no_heavy_library(pipeline_folder):
    script = """
import sys
from spacy_mcws.conversion.converter import ContextConverter
assert ContextConverter(open(sys.argv[1], "rb").read()).convert("\\u5934", "tw") == "\\u982d"
assert not {"spacy", "torch", "kenlm", "opencc", "jieba"} & set(sys.modules)
"""
    model = pipeline_folder / "tokenizer/normalizer/converter.safetensors"
    subprocess.run([sys.executable, "-c", script, model], check=True)
