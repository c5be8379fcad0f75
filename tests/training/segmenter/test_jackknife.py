import numpy as np

from spacy_mcws.text.alphabet import Alphabet
from spacy_mcws.text.lexicon import criterion_bit, words_with_bit
from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.segmenter.jackknife import corpus_tables, mined_tables, own_words
from spacy_mcws.training.segmenter.labels import RAW, Labels, Passage
from spacy_mcws.training.segmenter.lexicon_words import mined_words

IDENTITY = Alphabet(*[np.zeros((0, 2), dtype=np.uint32)] * 2)
BIT = criterion_bit(3)


def test_a_word_is_hidden_only_from_the_one_partition_that_has_it():
    corpus = Corpus("one", [["到处", f"独{n}"] for n in range(10)], [["开发"]], [["测试"]], [])
    words = own_words(corpus, IDENTITY)
    assert set(words) == {"到处", *(f"独{n}" for n in range(10))}
    for partition, table in enumerate(corpus_tables(corpus, BIT, IDENTITY)):
        assert words_with_bit(table, words, IDENTITY.keys, BIT) == {f"独{partition}"}


def test_a_larger_word_list_keeps_about_half_of_the_dev_only_words():
    dev_only = [f"新{n}" for n in range(10_000)]
    corpus = Corpus("one", [["旧词"]], [dev_only], [], ["旧词", "别的", *dev_only])
    words = set(own_words(corpus, IDENTITY))
    assert {"旧词", "别的"} <= words
    assert 5300 < len(words & set(dev_only)) < 5700


def test_words_are_mined_from_raw_text_and_jackknifed():
    passages = [
        Passage("到处山水", RAW, 0),
        Passage("到处日月", RAW, 1),
        Passage("语料文本", "one", 0),
    ]
    levels = np.array([[20], [240], [20], [255]] * 3, dtype=np.uint8)
    mined = mined_words(Labels(["one"], passages, levels), IDENTITY)
    words = set().union(*mined)
    assert words == {"到处", "山水", "日月"}
    tables = mined_tables(mined, BIT, IDENTITY)[:2]
    assert [words_with_bit(t, list(words), IDENTITY.keys, BIT) for t in tables] == [
        {"山水"},
        {"日月"},
    ]
