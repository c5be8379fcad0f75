import numpy as np
import pytest

from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.data.dictionaries import folding_alphabet
from spacy_mcws.training.segmenter.name_swapping import NameSwapper

SENTENCES = {"whole": ["记者", "张学友", "报道"], "apart": ["记者", "李", "连杰", "报道"]}


@pytest.fixture(scope="module")
def swapper():
    corpora = [Corpus(name, [words], [], [], []) for name, words in SENTENCES.items()]
    return NameSwapper(corpora, folding_alphabet())


@pytest.mark.parametrize("criterion", SENTENCES)
def test_only_the_name_changes_and_it_is_cut_as_before(swapper, criterion):
    words, rng = SENTENCES[criterion], np.random.default_rng(0)
    swapped = [swapper.swap(criterion, words, 1, rng) for _ in range(2000)]
    assert {tuple(map(len, each)) for each in swapped} == {tuple(map(len, words))}
    assert {(each[0], each[-1]) for each in swapped} == {("记者", "报道")}
    names = {"".join(each[1:-1]) for each in swapped}
    assert {"张学友", "李连杰"} <= names and "于" in {name[0] for name in names}
