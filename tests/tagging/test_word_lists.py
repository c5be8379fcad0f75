"""Users' stop words and IDFs follow the rule of the other lists."""

from pathlib import Path

import pytest

from spacy_mcws import McwsError
from spacy_mcws.tagging.idf import read_idf
from spacy_mcws.tagging.stop_words import read_stop_words


@pytest.mark.parametrize("line", ['"医疗"', "医疗,", "- 医疗", "\u200b医疗", "医疗\t5", " 医疗 "])
def test_stop_words(line):
    marks = ['"', ",", "#", "——", "1.", "'s", "a b", "，也"]
    assert {"医疗", *marks} <= set(read_stop_words([line, *marks], "f"))


def test_a_line_of_several_stop_words_is_refused_unless_jieba_reads_it():
    with pytest.raises(McwsError, match="f, line 2: expected one word"):
        read_stop_words(["的", "医疗,教育"], "f")
    assert "的" in read_stop_words(["的", "医疗,教育"], None)


def test_idfs(tmp_path):
    lines = ["word,weight", "医疗 20.5", '"教育",3', "big data\t2e1", "2,4-d 7", "文化, 1", "的\t0"]
    (tmp_path / "f").write_text("\n".join(lines), "utf-16")
    words = ["医疗", "教育", "big data", "2,4-d", "文化", "的"]
    assert read_idf(tmp_path / "f").look_up(words, -1) == [20.5, 3, 20, 7, 1, 0]


@pytest.mark.parametrize(
    "line", ["医疗\t20,5", "医疗 20,5", "医疗,20,5", "医疗;20,5", "医疗", "医疗: 2", "医疗\t2,500"]
)
def test_an_idf_that_is_no_number_is_named(tmp_path, line):
    (tmp_path / "f").write_text(line, "utf-8")
    with pytest.raises(McwsError, match="f, line 1: expected a word and its IDF"):
        read_idf(tmp_path / "f")


@pytest.mark.slow
def test_jiebas_own_idfs():
    path = Path(pytest.importorskip("jieba").__file__).parent / "analyse/idf.txt"
    assert read_idf(path).look_up(["劳动防护"], -1) == [pytest.approx(13.9, abs=0.01)]
