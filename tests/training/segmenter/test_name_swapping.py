import numpy as np
import pytest

from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.data.dictionaries import folding_alphabet
from spacy_mcws.training.segmenter.labels import likely_words, word_ends
from spacy_mcws.training.segmenter.name_swapping import NameSwapper
from spacy_mcws.training.segmenter.word_lists import proper_nouns

SENTENCES = {"whole": ["记者", "张学友", "报道"], "apart": ["记者", "李", "连杰", "报道"]}


@pytest.fixture(scope="module")
def swapper():
    corpora = [Corpus(name, [words], [], [], []) for name, words in SENTENCES.items()]
    return NameSwapper(corpora, folding_alphabet(), {})


def swaps(swapper, criterion, words):
    rng, cuts = np.random.default_rng(0), word_ends(words)[:, None]
    swapped = (swapper.swap([criterion], "".join(words), cuts, 1, rng) for _ in range(2000))
    return [likely_words(text, probs[:, 0]) for text, probs in swapped]


@pytest.mark.parametrize("criterion", SENTENCES)
def test_only_the_name_changes_and_it_is_cut_as_before(swapper, criterion):
    swapped = swaps(swapper, criterion, SENTENCES[criterion])
    assert {(each[0], each[-1]) for each in swapped} == {("记者", "报道")}
    assert {len(each) for each in swapped} == {len(SENTENCES[criterion])}
    assert all(len(each[1]) == 1 for each in swapped) == (criterion == "apart")
    names = {"".join(each[1:-1]) for each in swapped}
    assert {"张学友", "李连杰"} <= names and "于" in {name[0] for name in names}


def test_made_up_names_often_have_two_characters_as_real_ones_do(swapper):
    names = {each[1] for each in swaps(swapper, "whole", SENTENCES["whole"])}
    assert 0.3 < sum(len(name) == 2 for name in names) / len(names) < 0.5


def test_a_name_for_a_pronoun_is_cut_by_each_criterion_and_other_gaps_keep_their_labels(swapper):
    rng, probs = np.random.default_rng(0), np.array([[0.1, 0.2], [0.9, 0.8], [0.7, 0.6], [1, 1]])
    swapped = [swapper.swap(["whole", "apart"], "通知他吧", probs, 1, rng) for _ in range(100)]
    assert len(dict(swapped)) > 10
    for text, new in swapped:
        assert text.startswith("通知") and text.endswith("吧") and len(new) == len(text)
        assert np.array_equal(new[[0, 1, -2, -1]], probs)
        assert new[2:-2].tolist() == [[0, 1], [0, 0]][: len(text) - 4]


def test_a_proper_noun_becomes_another_and_stays_whole(swapper):
    swapped = swaps(swapper, "apart", ["去", "伦敦", "开会"])
    assert {(each[0], len(each[1]), *each[2:]) for each in swapped} == {("去", 2, "开会")}
    assert len({each[1] for each in swapped}) > 100


def test_proper_nouns_are_only_those_that_criteria_agree_on():
    names = {"伦敦", "肯德基", "李白", "昌平区", "北京大学", "苹果"}
    assert names.intersection(proper_nouns()) == {"伦敦", "肯德基"}


def test_a_listed_name_is_swapped_in_unless_it_is_an_ordinary_word():
    assert {"岚小桔", "苹果"}.intersection(proper_nouns(["岚小桔", "苹果"])) == {"岚小桔"}
