import json
from pathlib import Path

LINES = "机器学习改变了医疗，机器学习也改变了教育。\n\n鳄鱼在河里。\n"


def test_a_line_for_each_line(mcws):
    assert mcws("keywords -n 1", LINES) == "机器学习\n\n鳄鱼\n"


def test_a_whole_file_with_weights_and_stop_words(mcws):
    Path("stop.txt").write_text("機器學習\n", "utf-8")
    record = json.loads(mcws("keywords --whole --jsonl --stop-words stop.txt", LINES))
    weights = {keyword["text"]: keyword["weight"] for keyword in record["keywords"]}
    assert min(weights["鳄鱼"], weights["医疗"]) > 0
    assert "机器学习" not in weights
