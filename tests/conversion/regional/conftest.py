import copy

import pytest

from spacy_mcws.conversion.load_normalizer import load_normalizer


@pytest.fixture(scope="session")
def loaded():
    """The installed pipeline's normalizer, which many tests share: do not change it."""
    return load_normalizer()


@pytest.fixture
def n(loaded):
    return copy.copy(loaded)
