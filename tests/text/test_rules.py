import pytest

from spacy_mcws.text._gaps import CUT, FREE, JOIN
from spacy_mcws.text.rules import constrain


@pytest.mark.parametrize(
    "marked",
    [
        "看|https://a.org/x_(y)|。",
        "见·(|http://a.org/b|)·和",
        "见|http://a.org/b|.·然",
        "上|www.example.cn/a?b=1|查",
        "上|example.com|查",
        "寄|a_b@mail.example.org|.",
        "共·1,234,567.5·元",
        "第·1·,·2·,·3·章",
        "版·3.11.7·的",
        "涨·３．７５·％",
        "喝·café·和·Москва·的",
        "用·MP·3·听",
        "好|1️⃣|👍🏽|🇸🇬|🇹🇼|吧",
        "葛\U000e0100·城",
        "好| |\t\r\n|的",
        "好| \u0301·的",
    ],
)
def test_constraints(marked):
    """In `marked`, | is a forced cut, · a free gap, and no mark a forced join."""
    text, expected = "", [CUT]
    for char in marked:
        if char in "|·":
            expected[-1] = CUT if char == "|" else FREE
        else:
            text += char
            expected.append(JOIN)
    assert list(constrain(text)) == [*expected[:-1], CUT]
