import pytest
import spacy


@pytest.fixture(scope="session")
def tagged():
    """The whole pipeline, which many tests share: do not change it."""
    return spacy.load("zh_mcws_open")
