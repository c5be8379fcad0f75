import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
import spacy

from spacy_mcws import McwsError
from spacy_mcws.cli.options import expand_wildcards
from spacy_mcws.model import sources

LINES = ["姚明进入总决赛", "", " 打开 Google  Maps 导航👍🏽", "头发干了"]
TEXT = "\n".join(LINES)


def test_segment_agrees_with_the_pipeline(mcws, default_nlp):
    docs = list(default_nlp.pipe(LINES))
    plain = mcws("segment", TEXT).splitlines()
    assert plain == [" ".join(t.text for t in doc if not t.is_space) for doc in docs]
    records = map(json.loads, mcws("segment --jsonl", TEXT).splitlines())
    for record, doc in zip(records, docs, strict=True):
        tokens = [(t.text, t.idx, t.idx + len(t)) for t in doc if not t.is_space]
        assert record["text"] == doc.text
        assert [(t["text"], t["start"], t["end"]) for t in record["tokens"]] == tokens


def test_search_gives_the_tokenizers_terms(mcws, default_nlp):
    line = "个人信息保护法 get_user_id"
    terms = default_nlp.tokenizer.search(line)
    assert mcws("segment --search", line).split() == [word for word, _, _ in terms]
    tokens = json.loads(mcws("segment --search --jsonl", line))["tokens"]
    assert [tuple(token.values()) for token in tokens] == terms
    assert ("user", 12, 16) in terms


def test_the_torch_engine_can_be_chosen(mcws):
    pytest.importorskip("torch")
    assert mcws("segment --engine torch", "我们继续讨论") == "我们 继续 讨论\n"


@pytest.mark.parametrize("name", ["zh_mcws_pku", "zh_mcws_open"])
def test_each_command_works_with_one_pipeline_alone(mcws, monkeypatch, name):
    pytest.importorskip(name)
    find_spec = sources.find_spec
    monkeypatch.setattr(
        sources, "find_spec", lambda other: find_spec(other) if other == name else None
    )
    tokenizer = spacy.load(name).tokenizer
    assert mcws("segment", "姚明来了").split() == tokenizer.cut("姚明来了")
    assert mcws("convert", "头发\n") == "頭髮\n"
    assert mcws("compare", "我们") == "1: 我们\n"
    assert tuple(json.loads(mcws("evaluate --json", "我们 继续 讨论"))) == tokenizer.criteria


def test_a_saved_pipeline_brings_its_criterion_and_its_words(mcws, tmp_path):
    nlp = spacy.load("zh_mcws_pku", config={"nlp.tokenizer.criterion": "ctb"})
    nlp.tokenizer.add_words(["来了"], force=True)
    nlp.to_disk(tmp_path / "mine")
    assert mcws("segment -m mine", "姚明来了") == "姚明 来了\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_bom_crlf_and_an_encoding_change_nothing(mcws, encoding):
    text = "\ufeff" * (encoding != "utf-16") + "\r\n".join(LINES) + "\r\n"
    Path("in").write_bytes(text.encode(encoding))
    assert mcws(f"segment in --encoding {encoding}") == mcws("segment", TEXT)


def test_user_words_do_no_harm_unless_they_are_forced(mcws):
    Path("words").write_text("Google Maps 9 nz\n和服\n", "utf-8")
    text = "打开Google Maps\n产品和服务"
    assert mcws("segment --user-words words --separator /", text).splitlines() == [
        "打开/Google Maps",
        "产品/和/服务",
    ]
    assert "产品 和服 务" in mcws("segment --forced-words words", text)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8-sig"])
def test_a_dictionary_is_in_the_named_encoding_or_in_that_of_its_bom(mcws, encoding):
    Path("words").write_text("继续讨论 5 v\n", encoding)
    found = mcws(
        "segment --forced-words words --encoding gb18030", "我们继续讨论".encode("gb18030")
    )
    assert found == "我们 继续讨论\n"


def test_patterns_keep_their_matches_whole(mcws):
    found = mcws(
        r"segment --pattern '#[^#\s]+#' --pattern '《.+?》'", "#今天天气好#我在读《我的祖国》"
    )
    assert {"#今天天气好#", "《我的祖国》"} <= set(found.split())


@pytest.mark.parametrize("char", "\x0b\x0c\x1c\x85\u2028\u2029")
def test_a_line_in_is_a_line_out(mcws, char):
    (line,) = mcws("segment --jsonl", f"我们{char}讨论").splitlines()
    assert json.loads(line)["text"] == f"我们{char}讨论"
    assert mcws("segment", f"我们{char}讨论") == "我们 讨论\n"


def test_compare_names_who_cuts_how(mcws):
    found = mcws("compare -m zh_mcws_pku -c pku -c ctb", "姚明来了")
    assert "    姚|明 (pku)   姚明 (ctb)" in found.splitlines()


def test_markup_in_a_text_stays_text_in_the_page(mcws):
    text = '姚明<script>alert("x")</script>&amp;<img src=a>'
    tags, data = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = data.append
    parser.feed(mcws("compare -m zh_mcws_pku --html", text))
    assert "mark" in tags and not {"script", "img", "link"} & set(tags)
    assert text.replace(" ", "") in "".join("".join(data).split())


@pytest.mark.parametrize("known", ["我们 讨论\n", "我们\n讨论\n"], ids=["gold", "word list"])
def test_evaluate(invoke, known):
    Path("train").write_text(known, "utf-8")
    result = invoke("evaluate -c ctb --json --train train", "我们/r 继续/v 讨论问题/v\n")
    expected = {"precision": 50, "recall": 66.667, "f1": 57.143, "oov_recall": 50}
    assert json.loads(result.stdout) == {"ctb": expected}
    assert "Read stdin in the format word/tag: 1 sentence, 3 words." in result.stderr


def test_the_report_says_what_was_read(mcws):
    report = mcws("evaluate -c ctb", "分词测试语料\n我们|继续|讨论\n他们|也|来|了\n").splitlines()
    assert report[0] == (
        "Read stdin in the format word|word: 2 sentences, 7 words. Skipped line 1 as a title."
    )


@pytest.mark.parametrize("options", ["", "--jsonl", "--separator /", "--separator ' | '"])
@pytest.mark.parametrize("name", ["gold.txt", "gold.txt.xz"])
def test_evaluate_reads_what_segment_writes(mcws, options, name):
    mcws(f"segment -c ctb {options} -o {name}", "我们继续讨论问题。\n\n他昨天在图书馆借了三本书。")
    assert json.loads(mcws(f"evaluate {name} -c ctb --json"))["ctb"]["f1"] == 100


def test_evaluate_counts_errors_by_kind(mcws):
    Path("train").write_text("我们 讨论\n", "utf-8")
    command, gold = "evaluate -c ctb --errors --train train", "我们 继续 讨论问题\n"
    example = "讨论问题 → 讨论 问题"
    assert f"| ctb | unseen words | 1 | {example} |" in mcws(command, gold)
    errors = json.loads(mcws(f"{command} --json", gold))["ctb"]["errors"]
    assert errors == {"unseen words": {"count": 1, "examples": [example]}}


@pytest.mark.parametrize(
    ("command", "stdin", "cause"),
    [
        ("segment absent", "", "absent is not a file"),
        ("segment --user-words absent", "好", "absent is not a file"),
        ("segment --encoding klingon", "好", "Unknown encoding"),
        ("segment --engine steam", "好", "Unknown engine 'steam'"),
        ("segment --pattern (", "好", "expression"),
        ("segment -m nowhere", "", "neither an installed pipeline"),
        ("segment - -", "好", "stdin can be read only once"),
        ("segment -o .", "好", "is a folder"),
        pytest.param("segment -o out", "好\n" + "a" * 1_000_001, "line 2: longer than", id="long"),
        ("compare -c pkuu", "好", "Choose one of"),
        ("evaluate", "\n", "No sentences in stdin"),
        ("evaluate -o out", "我们继续讨论问题。", "not segmented"),
        ("evaluate --errors", "好 的", "needs --train"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(mcws, tmp_path, command, stdin, cause):
    with pytest.raises(McwsError, match=cause):
        mcws(command, stdin)
    assert not list(tmp_path.iterdir())


def test_wildcards_are_expanded_as_a_shell_would():
    for name in ("b.txt", "a.txt", "[a].txt"):
        Path(name).touch()
    found = expand_wildcards(list(map(Path, ["?.txt", "[a].txt", "-", "*.md"])))
    assert list(map(str, found)) == ["a.txt", "b.txt", "[a].txt", "-", "*.md"]
