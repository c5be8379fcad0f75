from dataclasses import replace

import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.pipeline.torch_engine import TorchEngine
from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.segmenter.embeddings import Embeddings
from spacy_mcws.training.segmenter.start import extended_model

CORPORA = [Corpus(name, [["天地", "人"]] * 2, [], [], []) for name in ("one", "two")]
CHARS = "天地人山水日月"


@pytest.fixture(autouse=True)
def no_dictionaries(monkeypatch):
    monkeypatch.setattr("spacy_mcws.training.segmenter.lexicon_words.dictionary_words", dict)


def embeddings_for(model):
    bigrams = [first + second for first in CHARS for second in CHARS] + ["月亮"]
    vectors = np.random.default_rng(0).normal(size=(len(bigrams), 4)).astype(np.float32)
    empty = Embeddings.empty(model.vocabulary.alphabet)
    return replace(empty, bigrams=bigrams, bigram_vectors=vectors)


def test_new_word_lists_change_no_score_until_they_are_learned(random_model):
    model = random_model("crossed")
    plain, listed = (
        extended_model(model, CORPORA, embeddings_for(model), lists)
        for lists in ({}, {"terms": ["地人山"]})
    )
    before, after = (each.vocabulary.featurizer(CHARS)[2] for each in (plain, listed))
    assert (before != after).any()
    same_lexicon = replace(model, vocabulary=plain.vocabulary)
    scores = [TorchEngine(m).emit([CHARS], [0, 1], None)[0] for m in (same_lexicon, listed)]
    np.testing.assert_allclose(*scores, atol=1e-6)


def test_a_new_bigram_gets_a_row_and_the_old_ones_keep_theirs(random_model):
    model = random_model()
    extended = extended_model(model, CORPORA, embeddings_for(model), {})
    before, after = (m.vocabulary.featurizer("日月亮")[1].tolist() for m in (model, extended))
    assert after == [*before[:2], model.weights.architecture.n_bigrams, before[3]]


def test_other_criteria_are_refused(random_model):
    model = random_model()
    with pytest.raises(McwsError, match="one, two"):
        extended_model(model, CORPORA[:1], embeddings_for(model), {})
