"""The rows of tags.tsv, which are model-labelled.

A row wants `word/UPOS`, `LABEL:X` (X is that entity) or `none:X` (no name overlaps X).
"""

import csv
from pathlib import Path

import pytest

from spacy_mcws.tagging.labels import NAMES

# The rows that the committed weights get wrong. Each is strict, so mending one fails it too.
KNOWN_FAILURES = [
    "name that is also a word-高峰昨天",
    "company with brackets-澜舟（苏",
    "company with brackets-发票抬头",
    "title after a place-朝阳区委",
    "Latin in Chinese-请把PP",
    "noun or verb-这把锁生",
]

with Path(__file__).with_name("tags.tsv").open(encoding="utf-8") as file:
    ROWS = {
        f"{row['kind']}-{row['sentence'][:4]}": row for row in csv.DictReader(file, delimiter="\t")
    }


def holds(doc, wanted):
    label, is_entity, text = wanted.partition(":")
    if not is_entity:
        return any(f"{token.text}/{token.pos_}" == wanted for token in doc)
    if label != "none":
        return any((ent.label_, ent.text) == (label, text) for ent in doc.ents)
    start = doc.text.index(text)
    names = [ent for ent in doc.ents if ent.label_ in NAMES]
    return not any(ent.start_char < start + len(text) and start < ent.end_char for ent in names)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            n, marks=pytest.mark.xfail(n in KNOWN_FAILURES, reason="the weights", strict=True)
        )
        for n in ROWS
    ],
)
def test_row(tagged, name):
    doc = tagged(ROWS[name]["sentence"])
    assert [wanted for wanted in ROWS[name]["wanted"].split() if not holds(doc, wanted)] == []


def test_both_scripts_get_the_same_tags_and_entities(tagged):
    def labels(text):
        return [(token.idx, token.tag_, token.ent_iob_, token.ent_type_) for token in tagged(text)]

    for row in ROWS.values():
        assert labels(tagged(row["sentence"])._.traditional) == labels(row["sentence"])
