"""What differs from one platform or way of installing to the next. Every wheel passes this."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import spacy_mcws

ROOT = Path(__file__).parents[1]
PIPELINES = sorted(setup.parent.name for setup in ROOT.glob("pipelines/*/setup.py"))
TEXT, WORDS = "我们继续讨论问题\n", "我们 继续 讨论 问题\n"


def mcws(*arguments, text="", **environment):
    # Where there is no console script, as under Wine, the module does the same.
    script = shutil.which("mcws", path=sysconfig.get_path("scripts"))
    command = [script] if script else [sys.executable, "-m", "spacy_mcws"]
    result = subprocess.run(
        [*command, *arguments],
        input=text.encode(),
        capture_output=True,
        env=os.environ | environment,
    )
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    return result.stdout.decode()


def test_every_file_that_the_library_reads_is_installed():
    compiled = {".pyx", ".pxd", ".c", ".h", ".pyc", ".so", ".pyd"}
    source, installed = ROOT / "spacy_mcws", Path(spacy_mcws.__file__).parent
    files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    assert files
    assert not [f for f in files if f.suffix not in compiled and not (installed / f).exists()]


@pytest.mark.parametrize("name", PIPELINES)
def test_a_pipeline_loads_without_a_warning_or_torch(name, hide_torch):
    code = f"""
import spacy
assert [token.text for token in spacy.load({name!r})({TEXT.strip()!a})] == {WORDS.split()!a}
"""
    command = [sys.executable, "-W", "error::UserWarning", "-c", hide_torch + code]
    result = subprocess.run(command, input=b"", capture_output=True)
    assert result.returncode == 0, result.stderr.decode(errors="replace")


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_pipes_are_utf8_whatever_the_code_page(code_page):
    assert mcws("segment", text=TEXT, PYTHONIOENCODING=code_page) == WORDS
    assert mcws("convert", text="头发\r\n", PYTHONIOENCODING=code_page) == "頭髮\r\n"


def test_workers_replace_a_file_with_a_chinese_name(tmp_path):
    source, output = tmp_path / "原文 1.txt", tmp_path / "分词.txt"
    source.write_bytes(TEXT.encode() * 3000)
    output.write_bytes(b"old")
    mcws("segment", source, "--n-process", "2", "--output", output)
    assert output.read_bytes() == WORDS.encode() * 3000
    assert set(tmp_path.iterdir()) == {source, output}


def test_a_loaded_pipeline_can_be_saved_over_its_own_folder(tmp_path):
    """Windows refuses to replace a file that is open or mapped."""
    import spacy

    folder = tmp_path / "分词器"
    spacy.load(PIPELINES[0]).to_disk(folder)
    nlp = spacy.load(folder)
    assert [token.text for token in nlp(TEXT.strip())] == WORDS.split()
    nlp.tokenizer.add_words(["讨论问题"], force=True)
    nlp.to_disk(folder)
    assert spacy.load(folder)(TEXT.strip())[-1].text == "讨论问题"


def test_a_checkout_that_was_never_compiled_does_not_hide_the_package(tmp_path):
    sources = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(ROOT / "spacy_mcws", tmp_path / "spacy_mcws", ignore=sources)
    code = "import spacy_mcws.jieba as jieba; assert jieba.lcut('ok go') == ['ok', ' ', 'go']"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
