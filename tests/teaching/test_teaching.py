import itertools
from collections import Counter

import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.pipeline.torch_engine import TorchEngine
from spacy_mcws.segmenter import Segmenter
from spacy_mcws.teaching.held_out import HeldOut
from spacy_mcws.teaching.selection import select
from spacy_mcws.teaching.steps import check_labelled
from spacy_mcws.teaching.teacher import Teacher
from spacy_mcws.text.alphabet import Alphabet
from spacy_mcws.training.corpora import Corpus
from spacy_mcws.training.labelled import RAW, Passage, read_labelled, write_labelled
from spacy_mcws.training.learner import gold_tags
from spacy_mcws.training.sampling import lessons, with_labelled

IDENTITY = Alphabet(*[np.zeros((0, 2), dtype=np.uint32)] * 2)
SECRET = "这个问题我们已经讨论了12次还没有结论"


@pytest.mark.parametrize(
    ("text", "is_leak"),
    [
        (SECRET, True),
        ("他說：這個問題我們已經討論了１２次還沒有結論。", True),
        (SECRET[2:17], True),
        ("谢谢大家", True),
        (SECRET[2:16], False),
        ("最后谢谢大家的支持", False),
    ],
)
def test_the_check_finds_held_out_text_in_either_script(tmp_path, text, is_leak):
    corpus = tmp_path / "corpora/one"
    corpus.mkdir(parents=True)
    for part, lines in {"train": "甲\n乙", "dev": "谢谢 大家", "test": " ".join(SECRET)}.items():
        (corpus / f"{part}.txt").write_text(lines, "utf-8")
    labelled = tmp_path / "labelled.jsonl"
    write_labelled(labelled, [(Passage(line, RAW, 0), {}) for line in ("没有问题", text)])
    if is_leak:
        with pytest.raises(McwsError, match="line 2: this is dev or test text"):
            check_labelled(tmp_path, labelled)
    else:
        assert check_labelled(tmp_path, labelled) == 2


def test_selection_leaves_out_held_out_text_and_keeps_the_folds(tmp_path):
    (tmp_path / "tw_some.txt").write_text(f"今天的天气非常好。{SECRET}。\n太短。", "utf-8")
    corpus = Corpus("one", [[SECRET], *(["第", f"{n}"] for n in range(1, 10))], [], [], [])
    passages = select([corpus], tmp_path, HeldOut([SECRET], IDENTITY), n_chars=1000, seed=0)
    expected = {Passage(f"第{n}", "one", n) for n in range(1, 10)}
    assert set(passages) == {*expected, Passage("今天的天气非常好。", RAW, 0)}
    assert len(select([corpus], tmp_path, HeldOut([SECRET], IDENTITY), n_chars=8, seed=0)) == 4


def test_the_teacher_takes_the_cut_with_the_best_summed_score(random_model):
    models = [random_model(variant) for variant in ("model-1", "model-2")]
    members = [Segmenter(model, TorchEngine(model)) for model in models]
    rng = np.random.default_rng(0)
    for member in members:
        member._transitions = list(rng.normal(0, 0.1, (2, 4, 4)).astype(np.float32))

    def cuts_of(text):
        for gaps in itertools.product(("", " "), repeat=len(text) - 1):
            yield "".join(map(str.__add__, text, (*gaps, ""))).split()

    def total(words, index):
        tags = gold_tags(words)
        return sum(
            m.engine.emit(["".join(words)], [index], None)[0][0, range(len(tags)), tags].sum()
            + m._transitions[index][tags[:-1], tags[1:]].sum()
            for m in members
        )

    texts = ["".join(rng.choice(list("天地人山水日月"), 5)) for _ in range(8)]
    for text, cuts in zip(texts, Teacher(members).label(texts), strict=True):
        for index, name in enumerate(("one", "two")):
            assert cuts[name] == max(cuts_of(text), key=lambda words: total(words, index))


def test_labelled_lessons_come_at_their_share_and_never_stand_in_for_gold(tmp_path):
    cuts = {"one": ["天地"], "two": ["天", "地"]}
    write_labelled(tmp_path / "file", [(Passage("天地", "one", 7), cuts)])
    gold = lessons({"one": [["山水"]]}, batch_chars=10, seed=0)
    labelled = read_labelled(tmp_path / "file")
    stream = with_labelled(gold, labelled, share=0.25, batch_chars=10, seed=0)
    seen = Counter(
        (lesson.criterion, lesson.source, *lesson.folds, *lesson.passages[0])
        for lesson in itertools.islice(stream, 1000)
    )
    assert set(seen) == {("one", None, 0, "山水"), ("two", "one", 7, "天", "地")}
    assert 200 < seen["two", "one", 7, "天", "地"] < 300
