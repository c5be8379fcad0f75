import pytest

from spacy_mcws.native.load_cutter import load_cutter


@pytest.fixture(scope="session", params=["zh_mcws_pku", "zh_mcws_open"])
def shipped(request):
    return load_cutter(request.param)


@pytest.fixture
def cutter(shipped):
    return shipped.copy()
