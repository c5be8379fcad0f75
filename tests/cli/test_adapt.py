import lzma
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from spacy_mcws import McwsError
from spacy_mcws.files.formats import Annotated
from spacy_mcws.model.sources import tokenizer_folder

pytest.importorskip("torch")

# This criterion joins 的 to the word before it, as no built-in one does.
OWNERS, THINGS = ["我", "你", "他们", "老师", "朋友", "学校"], ["书", "问题", "电脑", "计划"]
GOLD = [f"这 是 {owner}的 {thing} 。" for owner in OWNERS for thing in THINGS]


def f1_scores(report):
    rows = re.findall(r"^\| (\w+) \| [\d.]+ \| [\d.]+ \| ([\d.]+) ", report, re.MULTILINE)
    return {name: float(f1) for name, f1 in rows}


def test_a_criterion_is_learned_and_all_else_is_kept(invoke, default_nlp):
    Path("gold.xz").write_bytes(lzma.compress("\n".join(GOLD).encode()))
    result = invoke("adapt gold.xz --name mine --output new")
    base_f1, new_f1 = f1_scores(result.stdout).values()
    assert new_f1 > base_f1
    assert "Held-out sentences: 4." in result.stdout and "20 sentences to train" in result.stderr
    assert "\r" not in result.stderr_bytes.decode().replace("\r\n", "\n")

    nlp = spacy.load("new")
    before, after = default_nlp.tokenizer, nlp.tokenizer
    assert (after.criterion, after.criteria) == ("mine", (*before.criteria, "mine"))
    assert "妈妈的" in after.cut("那是妈妈的杯子。")
    texts = [line.replace(" ", "") for line in GOLD]
    assert after.cutter.segment(texts, before.criteria) == before.cutter.segment(
        texts, before.criteria
    )
    assert nlp.meta["license"] == default_nlp.meta["license"]
    own = {"name": "adapted:mine", "license": "unknown"}
    assert nlp.meta["sources"] == [*default_nlp.meta.get("sources", ()), own]
    card = tokenizer_folder().parent / "README.md"
    assert Path("new/README.md").read_bytes() == card.read_bytes()


def test_training_that_does_harm_leaves_a_copy_of_the_base(mcws):
    texts = [f"那是{owner}的{thing}吗？" for owner in OWNERS for thing in THINGS]
    Path("dev").write_text(mcws("segment -c ctb", "\n".join(texts)), "utf-8")
    report = mcws("adapt --name mine -o new --dev dev --base ctb --steps 40", "\n".join(GOLD))
    assert f1_scores(report) == {"ctb": 100, "mine": 100}
    assert "mine is a copy of ctb" in report
    text = "\n".join(GOLD).replace(" ", "")
    assert mcws("segment -m new", text) == mcws("segment -c ctb", text)


@pytest.mark.parametrize(
    ("f1s", "share"),
    [
        ((89, 88, 87, 90), 0),
        ((89, 88, 87, 90.1), 0.25),
        ((91, 91.2, 91.1, 90.5), 0.5),
        ((91, 92, 92.1, 90.5), 0.75),
        ((100, 100, 100, 95), 1),
    ],
)
def test_the_weights_move_only_as_far_as_the_scores_justify(f1s, share):
    from spacy_mcws.training.segmenter.adapt import choose_share

    assert choose_share(dict(zip((0.5, 0.75, 1, 0.25), f1s, strict=True)), 90, 1000) == share


def test_no_text_is_both_trained_and_scored_on():
    from spacy_mcws.training.segmenter.adapt import split

    gold = [Annotated(line) for line in GOLD]
    train, held_out = split(gold * 2, [], seed=0)
    assert sorted(train + held_out) == sorted(gold * 2)
    assert held_out and not any(words in train for words in held_out)
    assert split(gold, gold[:3], seed=0) == (gold[3:], gold[:3])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--name ctb -o new", "already has a criterion"),
        ("--name a/b -o new", "cannot name a criterion"),
        ("--name mine -o ..", "not an empty folder"),
        ("--name mine -o -", "cannot go to stdout"),
        ("--name mine -o new --base absent", "Unknown criterion"),
        ("--name mine -o new", "No sentence is left to train on"),
        ("-o new --base ctb", "Give that a --name"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(mcws, tmp_path, options, cause):
    with pytest.raises(McwsError, match=cause):
        mcws(f"adapt {options}", "好 的")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_adapting_imports_nothing_of_the_extra_train_but_torch():
    modules = "spacy_mcws.training.segmenter.adapt, spacy_mcws.training.tagger.learner"
    others = {"gensim", "huggingface_hub", "jieba", "scipy", "sklearn", "transformers"}
    script = f"import sys, {modules}; assert not {others} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", script], check=True)
