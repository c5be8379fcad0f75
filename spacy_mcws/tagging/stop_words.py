"""Words that say nothing of a topic, though their tags may be those of content words."""

from collections.abc import Iterable

from ..files.dictionaries import read_entry
from ..files.layouts import HAN
from ..files.lists import read_rows

_LIGHT_VERBS = """
进行 加以 予以 给予 作为 成为 具有 存在 出现 发生 使用 采用 利用 通过 经过 根据 基于 针对 关于
得到 得出 达到 做出 作出 提出 给出 指出 表示 表明 认为 觉得 知道 看到 发现 包括 属于 需要 可以 可能
能够 应该 应当 必须 没有 开始 继续 说 讲 称 做 用 使 让 要 会 能 可 应 想 来 去 到 为 有 是 无
"""
_VAGUE = """
东西 事情 时候 地方 方面 情况 样子 部分 本文 本人 大家 一些 一下 有关 相关 不同 主要 一定 一般 其他
"""
_ENGLISH = """
a about all also an and any are as at be been but by can could did do does for from had has have
he her his how i if in into is it its may more my no not of on one or our she should so some such
than that the their them then there these they this to was we were what when which who will with
would you your
"""
STOP_WORDS = frozenset((_LIGHT_VERBS + _VAGUE + _ENGLISH).split())


def read_stop_words(lines: Iterable[str], name: str | None) -> list[str]:
    """As a dictionary's words, but a mark stands as it is. With no name, no line is refused."""
    lines = list(lines)
    words = [line.strip() for line in lines]
    for row in read_rows(lines, name):
        if entry := read_entry(row):
            words.append(entry.word)
        elif name and HAN.search(row.line) and row.line[0] != "，":  # published lists have ，也
            raise row.refusal(name, "one word")
    return words
