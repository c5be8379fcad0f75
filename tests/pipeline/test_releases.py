"""What versions 0.1 and 0.2 saved still opens.

Version 0.1 wrote all of saved_by_0.1: a pipeline with user words, phrases, the component and a
ruler; Docs that the pipeline made, the last in the mode "replace"; and what it read from them. The
three model files are left out for their size, and come from git's history. So do the
pipelines of 0.2, and saved_by_0.2.jsonl has what that version read with them.
"""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_mcws.pipeline.normalizer

SAVED = Path(__file__).with_name("saved_by_0.1")
EXPECTED = list(srsly.read_jsonl(SAVED / "docs.jsonl"))
IN_HISTORY = "2887bda:pipelines/zh_mcws_pku/zh_mcws_pku/zh_mcws_pku-0.1.0/tokenizer"


def summary(doc):
    return {
        "original": doc._.original,
        "words": [token.text for token in doc],
        "traditional": doc._.traditional,
        "ents": [entity.text for entity in doc.ents],
    }


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    if shutil.which("git") is None:
        pytest.skip("needs git")
    folder = shutil.copytree(SAVED / "pipeline", tmp_path_factory.mktemp("saved") / "pipeline")
    for name in ("weights", "vocabulary", "normalizer/converter"):
        command = ["git", "show", f"{IN_HISTORY}/{name}.safetensors"]
        shown = subprocess.run(command, cwd=root, capture_output=True)
        if shown.returncode:
            pytest.skip("needs the history back to version 0.1")
        (folder / f"tokenizer/{name}.safetensors").write_bytes(shown.stdout)
    shutil.copy(folder / "tokenizer/normalizer/converter.safetensors", folder / "mcws_normalizer")
    return folder


def test_docs():
    docs = DocBin().from_disk(SAVED / "docs.spacy").get_docs(Vocab())
    assert list(map(summary, docs)) == EXPECTED


def test_a_pipeline_cuts_and_converts_as_it_did_and_so_once_saved_again(folder, tmp_path):
    first = spacy.load(folder)
    first.to_disk(tmp_path)
    for nlp in (first, spacy.load(tmp_path)):
        docs = [nlp(row["original"]) for row in EXPECTED[:-1]]
        nlp.tokenizer.normalizer.mode = "replace"
        assert list(map(summary, [*docs, nlp(EXPECTED[-1]["original"])])) == EXPECTED


def test_install_gives_it_new_weights_and_keeps_the_users_entries(folder):
    tokenizer = spacy_mcws.install(spacy.load(folder)).tokenizer
    forced = dict.fromkeys(["岚小桔", "Redmi Note", "台中", "RTX"], True)
    assert tokenizer.user_words == forced | {"和服": False, "云栖谷": False}
    assert tokenizer.normalizer.phrases == {"软件": "軟体", "计划": "計畫"}
    assert (tokenizer.criterion, tokenizer.normalizer.region) == ("ctb", "hk")


@pytest.mark.parametrize("name", ["zh_mcws_open", "zh_mcws_pku"])
def test_a_pipeline_of_the_second_release_cuts_and_converts_as_it_did(name, root, tmp_path):
    tree = f"bfdbab5:pipelines/{name}/{name}/{name}-0.2.0"
    command = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", "-0", tree]
    archive = shutil.which("git") and subprocess.run(command, cwd=root, capture_output=True).stdout
    if not archive:
        pytest.skip("needs the history back to version 0.2")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    nlp = spacy.load(tmp_path)
    rows = [row for row in srsly.read_jsonl(SAVED.with_name("saved_by_0.2.jsonl")) if name in row]
    assert len(rows) > 20 and nlp.pipe_names == []
    assert [summary(nlp(row[name]["original"])) for row in rows] == [row[name] for row in rows]
