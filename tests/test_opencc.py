"""OpenCC's interface, beside the real one where that is installed."""

import inspect
import pickle
import re
import subprocess
import sys

import pytest

from spacy_mcws import McwsError
from spacy_mcws import opencc as ours
from spacy_mcws.opencc import OpenCC

SPELLINGS = {
    "s": "因为群众看着里面的著作，说台湾的面条好",
    "t": "因爲羣衆看着裏面的著作，說臺灣的麪條好",
    "tw": "因為群眾看著裡面的著作，說臺灣的麵條好",
    "hk": "因為羣眾看着裏面的著作，説台灣的麪條好",
}


@pytest.fixture(scope="module")
def real():
    return pytest.importorskip("opencc")


@pytest.mark.parametrize("config", ours.CONFIGS)
def test_a_config_goes_from_one_spelling_to_the_other(config):
    source, target = config.removesuffix(".json").removesuffix("p").split("2")
    assert OpenCC(config).convert(SPELLINGS[source]) == SPELLINGS[target]
    assert OpenCC(config).convert("") == ""
    with pytest.raises(TypeError):
        OpenCC(config).convert(None)


def test_those_spellings_are_openccs(real):
    for target in ("t", "tw", "hk"):
        assert real.OpenCC(f"s2{target}").convert(SPELLINGS["s"]) == SPELLINGS[target]


def test_only_a_config_with_p_swaps_words():
    written = [OpenCC(config).convert("鼠标") for config in ("s2t", "s2tw", "s2twp", "s2hkp")]
    assert written == ["鼠標", "鼠標", "滑鼠", "滑鼠"]
    assert [OpenCC(config).convert("滑鼠") for config in ("tw2s", "tw2sp")] == ["滑鼠", "鼠标"]


@pytest.mark.parametrize("config", ["t2tw", "t2hk"])
def test_each_character_gets_openccs_regional_form(config, real):
    characters = " ".join(map(chr, range(0x3400, 0xA000)))
    assert OpenCC(config).convert(characters) == real.OpenCC(config).convert(characters)


def test_names_and_signatures_are_openccs(real):
    assert set(real.__all__) <= set(ours.__all__)
    theirs = real.OpenCC()
    assert {name for name in dir(theirs) if name[0] != "_"} <= set(dir(OpenCC()))
    assert theirs.config.endswith(OpenCC().config)
    for name in ("__init__", "convert"):
        wanted, found = (
            inspect.signature(getattr(module.OpenCC, name)).parameters for module in (real, ours)
        )
        assert [n for n, p in found.items() if p.kind != p.KEYWORD_ONLY] == list(wanted)
        assert all(p.default in (p.empty, found[n].default) for n, p in wanted.items())


def test_the_manual_has_each_of_openccs_configs(real, root):
    honoured, left_out = (root / "docs/opencc.md").read_text("utf-8").split("## What is left out")
    first_cells = "".join(re.findall(r"(?m)^\|[^|]+", honoured))

    def configs(text):
        return {f"{name}.json" for name in re.findall(r"`(\w+2\w+)`", text)}

    assert configs(first_cells) == set(ours.CONFIGS)
    assert configs(left_out) == set(real.CONFIGS) ^ set(ours.CONFIGS)


def test_the_calls_of_the_reimplementation():
    converter = OpenCC(conversion="s2t")
    assert converter.convert(string="汉语") == "漢語"
    converter.set_conversion("t2s")
    assert pickle.loads(pickle.dumps(converter)).convert("漢語") == "汉语"


@pytest.mark.parametrize("config", ["t2jp", "jp2t.json", "mine.json", "own/t2s.json", "s2t"])
def test_what_cannot_be_honoured_is_refused_by_name(config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s2t.json").write_text("{}")
    with pytest.raises(McwsError, match=config):
        OpenCC(config)
    with pytest.raises(McwsError, match=r"tables\.zip"):
        OpenCC(resource_zip="tables.zip")


def test_it_takes_the_name_and_loads_no_segmenter():
    program = f"""
import sys, spacy_mcws.opencc
spacy_mcws.opencc.install_as_opencc()
import opencc
from opencc.opencc import OpenCC
assert opencc is spacy_mcws.opencc
assert OpenCC("t2s").convert({"乾隆的著作，瞭解"!a}) == {"乾隆的著作，了解"!a}
assert not {{"spacy", "thinc", "torch", "spacy_mcws.native"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_it_is_too_late_once_the_real_one_is_imported(real):
    with pytest.raises(McwsError, match="imported already"):
        ours.install_as_opencc()
    assert sys.modules["opencc"] is real
