import random

import pytest

from spacy_mcws.training.data.held_out import HeldOut, held_out_text
from spacy_mcws.training.data.sampling import draw_evenly

SECRET = "这个问题我们已经讨论了12次还没有结论"


@pytest.mark.parametrize(
    "path",
    ["corpora/a/test.txt", "open-corpora/a/dev.txt", "domains/a.txt", "conversion/a.dev.tsv"],
)
def test_held_out_text_is_found_in_either_script(tmp_path, path):
    (tmp_path / path).parent.mkdir(parents=True)
    lines = [f"{SECRET}\t{SECRET}", "谢谢大家\t謝謝大家"]
    gold = ["这个 问题 我们 已经 讨论 了 12 次 还 没有 结论", "谢谢 大家"]
    (tmp_path / path).write_text("\n".join(lines if path.endswith("tsv") else gold), "utf-8")
    held_out = held_out_text(tmp_path)
    leaks = [SECRET, "他說：這個問題我們已經討論了１２次還沒有結論。", SECRET[2:17], "谢谢大家"]
    texts = [*leaks, SECRET[2:16], "最后谢谢大家的支持"]
    assert [text for text in texts if text in held_out] == leaks


def test_a_small_source_is_drawn_whole_and_the_others_share_the_rest():
    sources = [["大" * 10] * 500, ["小" * 10] * 5, ["中" * 10] * 100]
    drawn = "".join(draw_evenly(sources, 650, HeldOut([]), random.Random(0)))
    assert [drawn.count(char) for char in "大小中"] == [300, 50, 300]
