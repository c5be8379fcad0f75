import pytest
import spacy
from spacy.cli.package import package

from spacy_mcws.training.commands.model_card import describe, license_of, write_card
from spacy_mcws.training.data.manifest import DataSource, Manifest

APACHE = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"
MIT = "Permission is hereby granted"


@pytest.fixture(scope="module")
def manifest(root):
    return Manifest.read(root / "assets/sources.yml")


@pytest.fixture
def write(root, manifest, tmp_path):
    def write(*names):
        sources = manifest.admit(names, commercial=False)
        fields = {"gives": "words", "criterion": "ctb", "scores": "| F1 |"}
        write_card(tmp_path, root / "configs/model_card.md", "zh_x", sources, **fields)
        return {p.name: p.read_text("utf-8") for p in tmp_path.iterdir() if p.is_file()}

    return write


def test_one_source_that_is_not_allowed_makes_the_weights_research_only(manifest):
    allowed = [source for source in manifest.sources.values() if source.commercial]
    assert license_of(allowed) == "CC BY-SA 4.0"
    for other in manifest.admit([*manifest.sources, "unlisted"], commercial=False):
        assert license_of([*allowed, other]).startswith("Research") != other.commercial
    assert license_of([]).startswith("Research")


def test_every_source_has_a_row_with_its_terms_and_its_check(manifest):
    rows = describe(list(manifest.sources.values())).split("\n")
    for name, source in manifest.sources.items():
        [row] = [row for row in rows if f"`{name}`" in row]
        _, credit, terms, commercial, checked, note = row[2:-2].split(" | ")
        assert source.credit in credit and source.license in terms and note == source.note
        assert commercial == ("yes" if source.commercial else "no")
        assert checked == (source.checked or "unchecked")


def test_a_credit_cannot_break_the_table():
    row = describe([DataSource("a", "one | two\nthree", "MIT")]).split("\n")[-1]
    assert row == r"| `a` | one \| two three | MIT | no | unchecked |  |"


@pytest.mark.parametrize(("name", "is_open"), [("open-corpora/gcdt", True), ("corpora/pku", False)])
def test_the_card_and_the_licence_state_the_same_terms(write, name, is_open):
    files = write("cc-cedict", name)
    for text in (files["README.md"], files["LICENSE"]):
        assert ("weights are under CC BY-SA 4.0" in text) == is_open
        assert ("weights are for research only" in text) != is_open


def test_notices_and_licence_texts_go_with_the_sources_that_ask_for_them(write):
    text = write("opencc", "jieba", "lexicons/thuocl_it", "lexicons/thuocl_law")["LICENSES_SOURCES"]
    for part in (APACHE, MIT, "Copyright (c) 2013 Sun Junyi", "2018 THUNLP", "developed by OpenCC"):
        assert text.count(part) == 1
    text = write("cc-cedict")["LICENSES_SOURCES"]
    assert "creativecommons.org/licenses/by-sa/4.0" in text
    assert APACHE not in text and MIT not in text


def test_the_three_files_reach_the_installed_package(write, tmp_path, tmp_path_factory):
    spacy.blank("zh").to_disk(tmp_path)
    files, out = write("opencc"), tmp_path_factory.mktemp("package")
    package(tmp_path, out, name="x", version="1", create_sdist=False)
    for name in ("README.md", "LICENSE", "LICENSES_SOURCES"):
        assert (out / "zh_x-1/zh_x/zh_x-1" / name).read_text("utf-8") == files[name]
