from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.data.held_out import HeldOut
from spacy_mcws.training.data.written import parse_marked
from spacy_mcws.training.segmenter.jieba_criterion import joined
from spacy_mcws.training.segmenter.labels import RAW, Passage
from spacy_mcws.training.segmenter.selection import (
    corpus_passages,
    most_useful_first,
    raw_passages,
    written_passages,
)

SECRET = "这个问题我们已经讨论了12次还没有结论"


def raw(*texts):
    return [Passage(text, RAW, 0) for text in texts]


def test_held_out_text_is_left_out_and_partitions_are_kept():
    corpus = Corpus("one", [[SECRET], *(["第", f"{n}"] for n in range(1, 10))], [], [], [])
    passages = corpus_passages([corpus], 1000, HeldOut([SECRET]), seed=0)
    assert set(passages) == {Passage(f"第{n}", "one", n) for n in range(1, 10)}


def test_raw_text_is_chinese_and_comes_in_short_passages(tmp_path):
    long = "".join(f"这是第{n}个不算短的分句，" for n in range(20))
    lines = [f"今天的天气非常好。{SECRET}。", "太短。", "请运行这一个命令:kubectl.apply(f)", long]
    (tmp_path / "some.txt").write_text("\n".join(lines), "utf-8")
    passages = raw_passages([tmp_path / "some.txt"], 1000, HeldOut([SECRET]), seed=0)
    first, *rest = (p.text for p in sorted(passages, key=lambda passage: passage.partition))
    assert first == "今天的天气非常好。"
    assert "".join(rest) == long
    assert all(len(text) <= 64 and text.endswith("，") for text in rest)


def test_what_repeats_chosen_text_comes_last():
    repeats = raw(*(f"本条例自公布之日起施行{char}" for char in "甲乙丙丁"))
    others = raw("今天的天气非常好", "我们下午去图书馆")
    ranked = list(most_useful_first(repeats + others))
    assert sorted(ranked) == sorted(repeats + others)
    assert ranked[0] in repeats and ranked[-1] in repeats


def test_written_passages_know_where_their_names_begin_and_end():
    lines = ["[王|PERSON]总[今天|DATE]不在公司里。我们请[李强|PERSON]去[苏州|GPE]开会。", SECRET]
    found = written_passages([[parse_marked(line, "") for line in lines]], HeldOut([SECRET]), 3)
    assert {(p.text, p.file): edges for p, edges in found.items()} == {
        ("王总今天不在公司里。", 3): [],
        ("我们请李强去苏州开会。", 3): [3, 5, 6, 8],
    }


def test_words_are_joined_along_the_likeliest_path_and_none_is_split():
    counts = {"不": 50, "不好": 30, "好": 50, "好看": 5, "看": 50, "张伟": 9}
    assert joined(["张伟民", "不", "好", "看"], counts, 10) == ["张伟民", "不好", "看"]
