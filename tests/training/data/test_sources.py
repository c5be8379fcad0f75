"""The manifest: what it must list, and what it must not let through."""

import csv
import re

import pytest

from spacy_mcws.errors import McwsError
from spacy_mcws.training.data.manifest import DataSource, Manifest

FOLDERS = ("corpora", "open-corpora", "domains", "text", "simplified/*", "lexicons")
FOLDERS += ("tags", "entities", "sentences", "keywords", "translations", "treebanks")


@pytest.fixture(scope="module")
def manifest(root):
    return Manifest.read(root / "assets/sources.yml")


def test_every_source_in_the_data_folder_is_listed(manifest, shared):
    found = manifest.find(shared, [f"{folder}/*" for folder in FOLDERS], commercial=False)
    in_folders = {n for n, s in manifest.sources.items() if not (s.supplied_by or s.made_from)}
    assert set(found) == in_folders


def test_the_pins_are_those_of_the_data_folder(manifest, shared):
    tables = list(shared.glob("*/SOURCES.tsv"))
    assert tables
    for table in tables:
        for row in csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t"):
            name = row.get("name") or row["file"].removesuffix(".txt.xz")
            source = manifest.sources[f"{table.parent.name}/{name}"]
            if re.fullmatch("[0-9a-f]{40}", row["commit"]):  # the others are packages, or several
                assert (source.repository, source.commit) == (row["repository"], row["commit"])
            assert row.get("use") != "score" or not source.commercial


def test_nothing_for_research_or_scoring_is_allowed(manifest):
    prefixes = ("corpora/", "simplified/research/", "domains/", "zh_mcws_pku")
    assert not [n for n, s in manifest.sources.items() if s.commercial and n.startswith(prefixes)]


def test_an_allowed_source_was_checked_or_says_what_is_uncertain(manifest):
    for source in manifest.sources.values():
        assert not source.commercial or source.checked or source.note, source.name
        assert source.license != "MIT" or source.notice.startswith("Copyright"), source.name
        assert set(source.made_from) <= set(manifest.sources)


def test_a_source_is_no_freer_than_what_it_was_made_from(tmp_path):
    sources = [
        DataSource("list", "me", "MIT", commercial=True, made_from=("model",)),
        DataSource("model", "me", "MIT", commercial=True, made_from=("list", "news")),
        DataSource("news", "them", "research only"),
    ]
    manifest = Manifest(tmp_path, sources)
    assert manifest.admit(["list"], commercial=False) == sources
    with pytest.raises(McwsError, match="cannot learn from news"):
        manifest.admit(["list"], commercial=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: {credit: me, license: MIT, commercial: 'false'}", "a: commercial: .* boolean"),
        ("a: {credit: me, license: CC BY-NC 4.0, commercial: true}", "a: .*licence is CC BY-NC"),
        ("a: {credit: me, license: MIT, comercial: true}", "a: comercial"),
        ("a: {credit: me}", "a: license: Field required"),
        ("a: {credit: me, license: MIT, fetch: {format: lines}}", "a: .*40 digits of a commit"),
        ("a: {credit: me, license: MIT}\na: {credit: you, license: MIT}", "duplicate key"),
        ("a: MIT", "fields indented"),
        ("", "fields indented"),
    ],
)
def test_a_mistake_in_the_manifest_is_named(tmp_path, text, cause):
    (tmp_path / "sources.yml").write_text(text, "utf-8")
    with pytest.raises(McwsError, match=cause):
        Manifest.read(tmp_path / "sources.yml")


def test_no_does_not_mean_yes(tmp_path):
    (tmp_path / "sources.yml").write_text("a: {credit: me, license: MIT, commercial: no}", "utf-8")
    with pytest.raises(McwsError):
        Manifest.read(tmp_path / "sources.yml").admit(["a"], commercial=True)
