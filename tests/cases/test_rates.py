"""A file's floor is how many of its rows must hold. benchmarks/cases.py prints those that fail."""

import json
import runpy
from functools import cache
from pathlib import Path

import pytest
import spacy

from spacy_mcws.text._gaps import CUT, JOIN
from spacy_mcws.text.rules import constrain

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CASES = runpy.run_path(str(ROOT / "benchmarks/cases.py"))
FLOORS = {
    ("zh_mcws_open", "spans"): 22,
    ("zh_mcws_open", "spans-everyday"): 27,
    ("zh_mcws_open", "spans-today"): 9,
    ("zh_mcws_open", "tags"): 33,
    ("zh_mcws_open", "tags-today"): 31,
    ("zh_mcws_pku", "spans"): 22,
    ("zh_mcws_pku", "spans-everyday"): 12,
    ("zh_mcws_pku", "spans-today"): 5,
}
FOR_THE_MODEL = ("overlap", "name-boundary", "product-title")
RULE_ROWS = [row for row in CASES["read_rows"](HERE / "spans.tsv") if row[0] not in FOR_THE_MODEL]

load = cache(spacy.load)


@pytest.mark.parametrize(("pipeline", "name"), FLOORS)
def test_a_file_reaches_its_floor_and_about_its_published_rate(pipeline, name):
    rows = CASES["read_rows"](HERE / f"{name}.tsv")
    failed = CASES["failures"](load(pipeline), rows)
    assert len(rows) - len(failed) >= FLOORS[pipeline, name], failed
    published = json.loads((ROOT / "docs/results/cases.json").read_bytes())[name][pipeline]
    assert len(rows) - len(failed) == pytest.approx(published / 100 * len(rows), abs=1.1)


def test_every_file_has_a_floor():
    files = [(p, path.stem) for p, pattern in CASES["FILES"].items() for path in HERE.glob(pattern)]
    assert set(files) == set(FLOORS)


@pytest.mark.parametrize(("kind", "sentence", "spans"), RULE_ROWS)
def test_the_rules_leave_the_model_no_choice(kind, sentence, spans):
    gaps = constrain(sentence)
    for demand, _, text in (span.partition(":") for span in spans):
        start = sentence.index(text)
        first, *inside, last = gaps[start : start + len(text) + 1]
        assert first == last == CUT
        assert demand == "edges" or set(inside) <= {JOIN}


@pytest.mark.parametrize("pipeline", CASES["FILES"])
def test_every_criterion_keeps_the_rules(pipeline):
    nlp = spacy.load(pipeline)
    for criterion in nlp.tokenizer.criteria:
        nlp.tokenizer.criterion = criterion
        assert CASES["failures"](nlp, RULE_ROWS) == []


def test_both_scripts_get_the_same_tags_and_entities():
    def labels(doc):
        return [(token.idx, token.tag_, token.ent_iob_, token.ent_type_) for token in doc]

    nlp = load("zh_mcws_open")
    for doc in nlp.pipe(sentence for _, sentence, _ in CASES["read_rows"](HERE / "tags.tsv")):
        # Taiwan's 計畫 is another spelling, 计画, and not 计划 in another script.
        assert labels(nlp(doc._.traditional.replace("計畫", "計劃"))) == labels(doc)
