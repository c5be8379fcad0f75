"""The accuracy of each pipeline's converter."""

from pathlib import Path

import pytest

from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.evaluation.conversion import Metric, read_set, read_sets
from spacy_mcws.files.storage import read_files

HERE = Path(__file__).parent
FLOORS = {"zh_mcws_pku": 98.1, "zh_mcws_open": 98.1}
LINES = (HERE / "cases.tsv").read_text("utf-8").splitlines()
CASES = {expected: text for text, expected in (line.split("\t") for line in LINES)}
# The cases that the shipped weights get wrong. Each is strict, so mending one fails it too.
KNOWN_FAILURES = {"zh_mcws_pku": [], "zh_mcws_open": ["蛋捲", "干貝粥"]}


@pytest.fixture(scope="module", params=FLOORS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def convert(name):
    (folder,) = HERE.parents[1].glob(f"pipelines/{name}/{name}/{name}-*/tokenizer/normalizer")
    normalizer = TextNormalizer()
    normalizer.use_converter(read_files(folder))
    return lambda lines, region="tw": [normalizer.convert(line, region) for line in lines]


@pytest.mark.parametrize("expected", CASES)
def test_a_reported_kind_of_fault(name, convert, expected, request):
    if expected in KNOWN_FAILURES[name]:
        request.applymarker(pytest.mark.xfail(reason="the weights", strict=True))
    assert convert([CASES[expected]]) == [expected]


def test_everyday_dev_set(convert, shared):
    sentences = read_set(HERE / "everyday.dev.tsv", "tw")
    variants = Metric.read(shared).variants
    pairs = zip(convert(sentences.simplified), sentences.traditional, strict=True)
    n_right = sum(guess.translate(variants) == gold.translate(variants) for guess, gold in pairs)
    assert n_right >= 0.9 * len(sentences.simplified)


def test_the_test_sets(name, convert, shared):
    scores = Metric.read(shared).score(convert, read_sets(shared, "test"))
    assert scores["pooled"]["ambiguous"] >= FLOORS[name]
    assert scores["pooled"]["traditional_unchanged"] >= 99.98
