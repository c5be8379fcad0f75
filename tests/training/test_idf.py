import pytest

from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.training import idf as counting
from spacy_mcws.training.data.held_out import HeldOut

HELD_OUT = "企鹅在很冷的地方生活，它们不会飞。"


def test_words_count_in_either_script_and_held_out_text_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(counting, "jieba_entries", lambda: [("记者", 1, "n"), ("了", 999, "u")])
    paths = [tmp_path / f"{number}.txt" for number in range(3)]
    for path, text in zip(paths, ["我们讨论鳄鱼", "我們討論", HELD_OUT], strict=True):
        path.write_text(text, "utf-8")
    cutter = load_cutter("zh_mcws_open")
    idf = counting.count_idf(cutter, paths, ["讨论问题"], HeldOut([HELD_OUT]))
    both, one, jiebas, term, held_out = idf.look_up(
        ["讨论", "鳄鱼", "记者", "讨论问题", "企鹅"], -1
    )
    assert both < one < idf.default
    assert jiebas < idf.default == pytest.approx(term)
    assert held_out == -1
