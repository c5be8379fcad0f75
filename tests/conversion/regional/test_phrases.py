import json
import pickle
from itertools import accumulate

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.conversion import phrases
from spacy_mcws.conversion._scanning import CharMap, Matcher
from spacy_mcws.conversion.matching import Boundaries, leftmost_longest
from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.conversion.phrases import Entries
from spacy_mcws.errors import McwsError
from spacy_mcws.model.sources import default_source


def test_phrases_win_until_removed(n):
    plain = n.convert("王后发的头发")
    n.add_phrases({"王后发": "王厚發", "头发": "头发"})
    for region in ("tw", "hk"):
        assert n.convert("王后发的头发", region) == "王厚發的头发"
    assert n.alternatives("王后发的头发") == []
    n.remove_phrases(["王后发", "头发", "从未"])
    assert n.convert("王后发的头发") == plain
    assert n.phrases == {}


@pytest.mark.parametrize("has_segmenter", [True, False])
def test_a_phrase_does_not_win_across_a_word_boundary(n, has_segmenter):
    if not has_segmenter:
        n.cut = None
    n.add_phrases({"头发": "頭髮", "程序": "程式", "计划": "計劃"})
    assert n.convert("他在开头发言") == "他在開頭發言"
    assert n.convert("工程序列") == "工程序列"
    assert n.convert("这个程序的计划书") == "這個程式的計劃書"


@given(st.text("发后]^-\\", max_size=12), st.sets(st.text("发后]^-\\", min_size=1, max_size=3)))
def test_matches_are_leftmost_then_longest(text, keys):
    expected, start = [], 0
    while start < len(text):
        length = max((len(key) for key in keys if text.startswith(key, start)), default=0)
        expected += [(start, start + length)] if length else []
        start += length or 1
    assert list(leftmost_longest(Matcher(keys).spans(text), lambda start, end: True)) == expected


@given(st.text("发a𠮷\0"), st.dictionaries(st.sampled_from("发a𠮷"), st.sampled_from("b髮𠮷")))
def test_a_char_map_is_str_translate(text, forms):
    assert CharMap(forms).translate(text) == text.translate(str.maketrans(forms))
    assert CharMap(forms).count(text) == sum(char in forms for char in text)


CHANGES = st.dictionaries(st.text("ab", min_size=1, max_size=3), st.sampled_from(["x", "y", None]))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(-2, 0), CHANGES)))
def test_each_version_of_the_entries_stays_as_a_dict_would(steps):
    def found(entries):
        return list(entries.find("abaabbbaaa", lambda start, end: True))

    versions = [(Entries({}), {})] * 2
    for parent, changes in steps:
        entries, plain = versions[parent]
        found(entries)
        versions.append((entries | changes, {k: v for k, v in (plain | changes).items() if v}))
    for entries, plain in versions:
        assert entries == plain and len(entries) == len(plain)
        assert found(entries) == found(Entries(plain))


def test_adding_and_removing_one_at_a_time_indexes_few_others(n, monkeypatch):
    added = []

    class Counting(Matcher):
        def add(self, key):
            added.append(key)
            super().add(key)

    monkeypatch.setattr(phrases, "Matcher", Counting)
    chars = [char for char in map(chr, range(0x5000, 0x5200)) if n.simplify(char) == char][:256]
    for char in chars:
        n.add_phrases({f"{char}发": f"{char}髮"})
        n.add_glossary({f"{char}件": "x"})
        assert n.localize(f"{char}发").endswith("髮")
    for char in chars:
        n.remove_phrases([f"{char}发"])
        n.remove_glossary([f"{char}件"])
        assert n.localize(f"{char}件").endswith("件")
    assert 2 * 256 <= len(added) < 2 * 256 * 6


def test_boundaries_are_those_of_the_whole_text_though_it_is_cut_in_blocks():
    def cut(text):
        assert len(text) < 1000
        return [word for word in text.replace("了", "了 ").split(" ") if word]

    lines = ["走了看见了他了" * 300, "", "来了吗"]
    text = "\r\n".join(lines)
    words = [word for line in lines for word in [*line.replace("了", "了 ").split(), "\r", "\n"]]
    boundaries = Boundaries(text, cut)
    found = [offset for offset in range(len(text) + 1) if offset in boundaries]
    assert found == list(accumulate(map(len, words[:-2]), initial=0))


def test_entries_and_settings_are_saved_with_the_pipeline(tmp_path):
    nlp = spacy.load(default_source())
    n = nlp.tokenizer.normalizer
    n.add_phrases({"计划": "計劃"})
    n.add_glossary({"软件": "軟體程式"}, region="tw")
    n.forms, n.prefer = "standard", ["佈"]
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path).tokenizer.normalizer, pickle.loads(pickle.dumps(n))):
        assert copy.localize("在台北公布软件的计划") == "在臺北公佈軟體程式的計劃"
        assert copy.localize("软件", "hk") == "軟件"
    (tmp_path / "tokenizer" / "normalizer" / "phrases.json").unlink()
    with pytest.raises(McwsError, match=r"no file phrases\.json"):
        spacy.load(tmp_path)


def test_a_missing_glossary_is_refused(n):
    files = n.to_files()
    del files["glossary.json"]
    with pytest.raises(McwsError, match=r"no file glossary\.json"):
        TextNormalizer().from_files(files)


def test_what_the_first_release_saved_converts_and_says_what_it_cannot_do(n):
    old = TextNormalizer()
    model = n.to_files()["converter.safetensors"]
    old.from_files({"converter.safetensors": model, "phrases.json": '{"计划": "計劃"}'.encode()})
    assert (old.forms, old.convert("平台的计划")) == ("standard", "平臺的計劃")
    for method in (old.simplify, old.localize):
        with pytest.raises(McwsError, match=f"`{method.__name__}` needs the regional tables"):
            method("软件")
    old.forms = "common"
    with pytest.raises(McwsError, match="needs the regional tables"):
        old.convert("平台")
    old.use_converter(n.to_files())
    assert old.convert("平台的计划") == "平台的計劃"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"软件": "軟體們"}, "same length"),
        ({"": ""}, "same length"),
        ({"a股": "A股"}, "only a Han"),
    ],
)
def test_a_bad_phrase_changes_nothing(n, bad, message):
    with pytest.raises(McwsError, match=message):
        n.add_phrases({"头": "頭", **bad})
    assert n.phrases == {}


def test_wrong_types(n):
    with pytest.raises(TypeError, match="mapping"):
        n.add_phrases(["計劃"])
    with pytest.raises(TypeError, match="list of phrases"):
        n.remove_phrases("计划")


def test_a_large_table_is_parsed_only_when_it_is_needed(n):
    files = n.to_files()
    damaged = json.loads(files["regional.json"]) | {"senses": "{"}
    n.use_converter(files | {"regional.json": json.dumps(damaged).encode()})
    assert n.convert("头发") == "頭髮"
    with pytest.raises(McwsError, match=r"regional\.json is .*corrupt"):
        n.localize("软件")


@pytest.mark.parametrize("name", ["phrases.json", "glossary.json", "regional.json"])
@pytest.mark.parametrize("data", [b"", b"[]", b'{"a": 1}', b"\xff"])
def test_a_corrupt_file(name, data):
    files = {"phrases.json": b"{}", "glossary.json": b"{}", name: data}
    with pytest.raises(McwsError, match=f"{name} is .*corrupt"):
        TextNormalizer().from_files(files)
