import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.conversion.phrases import Phrases
from spacy_mcws.errors import McwsError
from spacy_mcws.pipeline.normalizer import Normalizer


def test_phrases_win_until_removed(new_normalizer):
    normalizer = new_normalizer()
    plain = normalizer.convert("王后发的头发")
    normalizer.add_phrases({"王后发": "王厚發", "头发": "头发"})
    for region in ("tw", "hk"):
        assert normalizer.convert("王后发的头发", region) == "王厚發的头发"
    assert normalizer.alternatives("王后发的头发") == []
    normalizer.remove_phrases(["王后发", "头发", "从未"])
    assert normalizer.convert("王后发的头发") == plain
    assert normalizer.phrases == {}


def test_phrases_are_saved_and_settings_are_not(new_normalizer):
    saved = new_normalizer()
    saved.add_phrases({"计划": "計劃"})
    loaded = Normalizer(mode="off", region="hk")
    loaded.from_files(saved.to_files())
    assert (loaded.mode, loaded.region, loaded.phrases) == ("off", "hk", {"计划": "計劃"})
    assert loaded.convert("这里的计划", "tw") == "這裡的計劃"


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text("发后]^-\\", max_size=12), st.sets(st.text("发后]^-\\", min_size=1, max_size=3)))
def test_matches_are_leftmost_then_longest(text, keys):
    expected, start = [], 0
    while start < len(text):
        longest = max((key for key in keys if text.startswith(key, start)), key=len, default="")
        expected += [(start, longest)] if longest else []
        start += len(longest) or 1
    assert list(Phrases({key: key for key in keys}).find(text)) == expected


@pytest.mark.parametrize(
    ("phrases", "message"),
    [
        ({"软件": "軟體們"}, "same length"),
        ({"": ""}, "same length"),
        ({"a股": "A股"}, "only a Han"),
    ],
)
def test_a_bad_phrase_changes_nothing(phrases, message):
    normalizer = Normalizer()
    with pytest.raises(McwsError, match=message):
        normalizer.add_phrases({"头": "頭", **phrases})
    assert normalizer.phrases == {}


def test_wrong_types():
    with pytest.raises(TypeError, match="mapping"):
        Normalizer().add_phrases(["計劃"])
    with pytest.raises(TypeError, match="list of phrases"):
        Normalizer().remove_phrases("计划")


@pytest.mark.parametrize("data", [b"", b"[]", b'{"a": 1}', b"\xff"])
def test_a_corrupt_file(data):
    with pytest.raises(McwsError, match=r"phrases\.json is corrupt"):
        Normalizer().from_files({"phrases.json": data})
