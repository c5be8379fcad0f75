from dataclasses import replace

import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.text.vocabulary import bigram_table
from spacy_mcws.training.segmenter.start import with_embeddings_of


def test_a_narrow_network_takes_the_tables_of_a_wide_one_and_nothing_else(random_model):
    narrow, wide = random_model(shared_width=4), random_model(shared_width=16)
    started = with_embeddings_of(narrow, wide).weights.arrays
    taken = {k for k, array in narrow.weights.arrays.items() if (array != started[k]).any()}
    assert taken == {"embed.chars.weight", "embed.bigrams.weight"}
    assert all(np.array_equal(started[name], wide.weights.arrays[name]) for name in taken)


def test_tables_with_other_rows_are_refused(random_model):
    model = random_model()
    other = replace(model, vocabulary=replace(model.vocabulary, bigrams=bigram_table(["山水"])))
    with pytest.raises(McwsError, match="did not start from these embeddings"):
        with_embeddings_of(model, other)
