import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.training.data.corpora import Corpus, read_corpora, read_text_corpora, write_corpora
from spacy_mcws.training.data.held_out import held_out_text
from spacy_mcws.training.segmenter.labels import RAW, Labels, Passage, write_labels


def write(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")


def test_folders_become_corpora_without_test_lines(tmp_path):
    leaked = "这 一 句 很 长 而且 也 出现 在 测试 集 里面"
    one, two = tmp_path / "corpora/one", tmp_path / "corpora/two"
    write(one / "train.wordpos", "甲_X", "乙_X 丙丁_X", leaked.replace(" ", "_X ") + "_X", "好_X")
    write(two / "test.txt", leaked, "好")
    tests = held_out_text(tmp_path, ["test"])
    (corpus,) = read_text_corpora([one], tests, {"one": "ctb"})
    assert corpus == Corpus("one", [["甲"], ["乙", "丙丁"]], [["好"]], [], [], "ctb")
    with pytest.raises(McwsError, match=r"two needs a file train\.txt"):
        read_text_corpora([two], tests)


def test_docbins_give_back_the_words(tmp_path):
    # spaCy gives symbols such as X an id of their own in place of a hash.
    corpus = Corpus("one", [["X", "光"], ["NOUN"]], [["好"]], [["再", "见"]], ["再见"], "ctb")
    write_corpora([corpus], tmp_path)
    assert read_corpora(tmp_path) == [corpus]


def test_a_label_is_saved_as_one_byte(tmp_path):
    probs = np.random.default_rng(0).random((6, 2))
    passages = [Passage("天地山水", "one", 7), Passage("日月", RAW, 0)]
    write_labels(tmp_path / "labels", ["one", "two"], passages, [probs[:5], probs[5:]])
    labels = Labels.from_disk(tmp_path / "labels")
    assert (labels.passages, labels.levels.nbytes) == (passages, 12)
    np.testing.assert_allclose(labels.probs(1), probs[4:], atol=0.5 / 255)
