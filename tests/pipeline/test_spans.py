"""The rows of spans.tsv and spans-everyday.tsv, which are model-labelled.

`token:X` says that X is one token, and `edges:X` that there is a boundary at each end of X.
"""

import csv
from functools import cache
from itertools import accumulate
from pathlib import Path

import pytest
import spacy

from spacy_mcws.text._gaps import CUT, JOIN
from spacy_mcws.text.rules import constrain

# The rows that the committed weights get wrong. Each is strict, so mending one fails it too.
IN_BOTH = [
    "overlap-一方",
    "overlap-马",
    "name-boundary-保证",
    "everyday-brand-after-a-verb-饿了么",
    "everyday-brand-after-a-verb-饿了么-again",
    "everyday-false-name-章",
    "everyday-overlap-决定",
    "everyday-overlap-同事",
    "everyday-overlap-水",
    "everyday-time-word-before-会-明晚",
    "everyday-overlap-尚未",
]
KNOWN_FAILURES = {
    "zh_mcws_pku": [
        *IN_BOTH,
        "everyday-Cantonese-我哋",
        "everyday-Latin-title-before-a-name-CFO",
        "everyday-brand-after-a-verb-美团",
        "everyday-brand-after-a-verb-拼多多",
        "everyday-name-that-starts-with-a-function-word-应雪",
        "everyday-time-word-before-会-今晚",
        "everyday-address-B栋",
        "everyday-name-that-starts-with-a-function-word-马小燕",
        "everyday-name-that-starts-with-a-function-word-于海燕",
        "everyday-name-that-starts-with-a-function-word-向小雨",
        "everyday-overlap-才",
        "everyday-overlap-才-again",
    ],
    "zh_mcws_open": [
        *IN_BOTH,
        "everyday-brand-after-a-verb-闲鱼",
        "everyday-title-after-a-place-书记",
    ],
}
FOR_THE_MODEL = ("overlap", "name-boundary", "product-title")


def read_rows(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    named = {}
    for row in rows:
        name = f"{row['kind']}-{row['spans'].split()[0].partition(':')[2]}".replace(" ", "-")
        named[f"{name}-again" if name in named else name] = row
    assert len(named) == len(rows)
    return named


ROWS = read_rows("spans.tsv")
RULE_ROWS = [name for name, row in ROWS.items() if row["kind"] not in FOR_THE_MODEL]
ROWS |= {f"everyday-{name}": row for name, row in read_rows("spans-everyday.tsv").items()}


@cache
def tokenizer_of(pipeline):
    pytest.importorskip(pipeline)
    return spacy.load(pipeline).tokenizer


def demands(row):
    """Each gap that the row speaks of, and what it must be."""
    gaps = {}
    for span in row["spans"].split():
        kind, _, text = span.partition(":")
        start = row["sentence"].index(text)
        if kind == "token":
            gaps |= dict.fromkeys(range(start + 1, start + len(text)), JOIN)
        gaps |= {start: CUT, start + len(text): CUT}
    return gaps


def holds(row, words):
    cuts = set(accumulate(map(len, words), initial=0))
    return all((gap in cuts) == (wanted == CUT) for gap, wanted in demands(row).items())


@pytest.mark.parametrize("name", RULE_ROWS)
def test_the_rules_leave_the_model_no_choice(name):
    gaps, wanted = constrain(ROWS[name]["sentence"]), demands(ROWS[name])
    assert {gap: gaps[gap] for gap in wanted} == wanted


@pytest.mark.parametrize("pipeline", KNOWN_FAILURES)
def test_every_criterion_keeps_the_rules(pipeline):
    tokenizer = tokenizer_of(pipeline)
    for criterion in tokenizer.criteria:
        for name in RULE_ROWS:
            assert holds(ROWS[name], tokenizer.cut(ROWS[name]["sentence"], criterion)), name


@pytest.mark.parametrize(
    ("pipeline", "name"),
    [
        pytest.param(
            pipeline,
            name,
            marks=pytest.mark.xfail(name in failing, reason="the weights", strict=True),
        )
        for pipeline, failing in KNOWN_FAILURES.items()
        for name in ROWS
        if name not in RULE_ROWS
    ],
)
def test_the_default_criterion(pipeline, name):
    words = tokenizer_of(pipeline).cut(ROWS[name]["sentence"])
    assert holds(ROWS[name], words), f"{name}: {' '.join(words)}"


@pytest.mark.xfail(reason="the weights", strict=True)
def test_a_short_name_leaves_the_next_word_alone():
    assert tokenizer_of("zh_mcws_open").cut("张伟明天从上海出发，去北京大学开会。")[:2] == [
        "张伟",
        "明天",
    ]
