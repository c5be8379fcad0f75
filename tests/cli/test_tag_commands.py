import json
import subprocess
import sys
from pathlib import Path

import pytest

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
    }


def test_tag_gives_a_block_of_conllu_for_each_sentence(mcws):
    first, second, _ = (
        block.split("\n") for block in mcws("tag --format conllu", LINE).split("\n\n")
    )
    assert (first[0], second[0]) == ("# text = 王小明在北京 工作。", "# text = 你好！")
    assert first[1] == "1\t王小明\t_\tPROPN\tNR\t_\t_\t_\t_\tNE=B-PERSON|SpaceAfter=No"
    assert first[3] == "3\t北京\t_\tPROPN\tNR\t_\t_\t_\t_\tNE=B-GPE"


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
