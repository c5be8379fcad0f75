import json
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.training.converters import conllu_to_docs

LINE = "王小明在北京 工作。你好！"


@pytest.fixture(autouse=True)
def open_pipeline(monkeypatch):
    monkeypatch.setenv("MCWS_MODEL", "zh_mcws_open")


def test_tag_keeps_lines_and_uses_a_dictionarys_tags(mcws):
    Path("words.txt").write_text("北京 5 ns\n", "utf-8")
    assert mcws("tag --user-words words.txt", "他 在北京\n\n") == "他/PN 在/P 北京/ns\n\n"
    assert mcws("tag --format word/upos -m zh_mcws_pku", "在北京") == "在/ADP 北京/PROPN\n"


def test_tag_gives_offsets_in_json(mcws):
    record = json.loads(mcws("tag --format jsonl", LINE))
    assert record["entities"] == [[0, 3, "PERSON"], [4, 6, "GPE"]]
    assert record["tokens"][2] == {
        "text": "北京",
        "start": 4,
        "end": 6,
        "tag": "NR",
        "pos": "PROPN",
        "head": 3,
        "dep": "nmod:prep",
    }


def test_conllu_has_a_numbered_tree_for_each_sentence_which_spacy_reads(mcws):
    output = mcws("tag --format conllu --n-process 2", f"{LINE}\n" * 2000)
    first, *_, last, _ = (block.split("\n") for block in output.split("\n\n"))
    assert first[:2] == ["# sent_id = 1", "# text = 王小明在北京 工作。"]
    assert last[:2] == ["# sent_id = 4000", "# text = 你好！"]
    assert first[2] == "1\t王小明\t王小明\tPROPN\tNR\t_\t4\tnsubj\t_\tNE=B-PERSON|SpaceAfter=No"
    assert first[4] == "3\t北京\t北京\tPROPN\tNR\t_\t4\tnmod:prep\t_\tNE=B-GPE"
    (doc,) = conllu_to_docs(mcws("tag --format conllu", LINE), no_print=True)
    assert [sentence.text for sentence in doc.sents] == ["王小明在北京 工作。", "你好！"]
    assert [ent.text for ent in doc.ents] == ["王小明", "北京"]


def test_without_a_parser_all_words_hang_from_the_first(mcws, root):
    output = mcws(f"tag --format conllu -m '{root}/tests/releases/0.3/pipeline'", "王小明在北京")
    heads = [row.split("\t")[6] for row in output.splitlines() if "\t" in row]
    assert heads == ["0", *["1"] * (len(heads) - 1)]


@pytest.mark.parametrize("labels", ["per loc", "人名 地名", "Person gpe", "nr Location"])
def test_the_golds_labels_may_be_spelt_otherwise(mcws, labels):
    person, place = labels.split()
    gold = json.dumps({"text": "王小明在北京", "entities": [[0, 3, person], [4, 6, place]]})
    assert json.loads(mcws("evaluate -c ctb --json", gold))["ctb"]["entities"]["f1"] == 100


def test_a_label_that_the_tagger_lacks_is_named(mcws):
    gold = json.dumps({"text": "王小明吃药", "entities": [[0, 3, "PER"], [4, 5, "药品"]]})
    assert "has no label 药品," in mcws("evaluate -c ctb", gold)


def test_sentences_joins_wrapped_lines(mcws):
    text = "\ufeff标题\r\n\r\n报名的时间已经\r\n延长了。好的！\r\nWe like New\r\nYork, too.\r\n"
    assert (
        mcws("sentences", text) == "标题\n报名的时间已经延长了。\n好的！\nWe like New York, too.\n"
    )


@pytest.mark.parametrize(
    ("gold", "expected"),
    [
        ("在/P 北京/NN", {"tags": 50}),
        ("在/ADP 北京/PROPN", {"upos": 100}),
        ("在/p 北京/ns", {}),
        (
            '{"text": "王小明去年在北京", "entities": [[0, 3, "PER"], [6, 7, "LOC"]]}',
            {"entities": 50},
        ),
        ('{"sentences": ["好。", "走吧，", "快。", "行。"]}', {"sentences": 57.143}),
    ],
)
def test_evaluate_scores_what_the_gold_has(mcws, gold, expected):
    row = json.loads(mcws("evaluate -c ctb --json", gold))["ctb"]
    assert {job: row[job]["f1"] for job in row if isinstance(row[job], dict)} == expected


def test_neither_command_imports_spacy_or_torch():
    program = (
        "import sys; from spacy_mcws.cli.app import app;"
        "[app([name, 'in.txt'], standalone_mode=False) for name in ('tag', 'sentences')];"
        "assert not {'spacy', 'torch'} & set(sys.modules)"
    )
    Path("in.txt").write_text(LINE, "utf-8")
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
