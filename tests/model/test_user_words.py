import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from spacy_mcws import McwsError
from spacy_mcws.text.user_words import UserWords

FORCES = ["auto", True, False]


def split(*parts):
    return "".join(parts), [{"ORTH": part} for part in parts]


def invented(n):
    return [f"鑫{chr(0x4E00 + i // 500)}{chr(0x6000 + i % 500)}" for i in range(n)]


@pytest.mark.parametrize(
    ("word", "across", "alone"),
    [
        ("台中", "舞台中央", "他住在台中"),
        ("和服", "产品和服务", "她穿着和服"),
        ("好用", "他爱好用毛笔写字", "这支笔很好用"),
        ("民生", "提高人民生活水平", "我们关注民生"),
        ("开会", "打开会议记录", "明天上午开会"),
    ],
)
def test_a_word_is_taken_only_where_it_can_be_one(cutter, word, across, alone):
    before = cutter.cut(across)
    cutter.words.add([word])
    assert cutter.cut(across) == before
    assert word in cutter.cut(alone)
    cutter.words.add([word], force=True)
    assert word in cutter.cut(across)


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("岚小桔", "我买了岚小桔饮料"),
        ("云上有间", "他们去云上有间吃饭"),
        ("机器学习", "他在研究机器学习的方法"),
        ("姚明", "姚明来了"),
        ("Redmi Note", "新买的Redmi Note很轻"),
        ("玛丽·居里", "玛丽·居里发现了镭"),
        ("mg/dL", "血糖是95 mg/dL"),
    ],
)
@pytest.mark.parametrize("force", ["auto", True])
def test_a_new_word_is_one_token(cutter, word, text, force):
    cutter.words.add([word], force)
    assert word in cutter.cut(text)


def test_the_context_splits_a_word_that_the_model_knows(cutter):
    cutter.words.add(["个人", "机器学习"])
    assert "个人" not in cutter.cut("他一个人住")
    assert {"个人", "机器学习"} <= set(cutter.cut("我个人喜欢机器学习"))


def test_tags_are_found_as_words_match_and_are_saved(cutter):
    cutter.words.add(["云栖谷 5 ns\n", "岚小桔\n"])
    cutter.words.add(["Redmi Note"], tag="PRODUCT")
    cutter.words.add(["云栖谷"], force=True)
    cutter.words = UserWords.from_bytes(cutter.words.to_bytes())
    assert cutter.copy().words.tags == {"云栖谷": "ns", "Redmi Note": "PRODUCT"}
    tokens = ["雲棲谷", "ｒｅｄｍｉ note", "岚小桔"]
    assert list(map(cutter.user_tag, tokens)) == ["ns", "PRODUCT", None]
    cutter.remove_words(tokens[:2])
    assert (cutter.words.words, cutter.words.tags) == ({"岚小桔": "auto"}, {})


def test_one_more_special_case_rebuilds_no_table(cutter):
    for word in invented(100):
        cutter.words.add_special_case(*split(word[0], word[1:]))
    before = cutter.words.tables(cutter.segmenter.alphabet).special
    cutter.words.add_special_case(*split("饮", "料"))
    assert cutter.words.tables(cutter.segmenter.alphabet).special is before
    assert cutter.cut("我买了饮料")[-2:] == ["饮", "料"]


@pytest.mark.slow
def test_a_whole_dictionary_does_no_harm(cutter):
    jieba = pytest.importorskip("jieba")
    cutter.words.add(Path(jieba.__file__).with_name("dict.txt"))
    assert "未结" not in cutter.cut("结婚的和尚未结婚的")
    assert cutter.cut("研究生命的起源") == ["研究", "生命", "的", "起源"]


@pytest.mark.parametrize("force", ["auto", True])
def test_the_longest_match_wins_and_latin_words_stay_whole(cutter, force):
    cutter.words.add(["in", "北京", "北京大学"], force)
    assert cutter.cut("Linux进入北京大学") == ["Linux", "进入", "北京大学"]


@pytest.mark.parametrize("force", ["auto", True])
def test_a_word_matches_in_either_script_width_and_case(cutter, force):
    cutter.words.add(["买了5G手机"], force)
    assert cutter.cut("他買了５Ｇ手機") == ["他", "買了５Ｇ手機"]
    assert cutter.cut("他买了5g手机") == ["他", "买了5g手机"]
    assert len(cutter.cut("他买了4G手机")) > 2


def test_context_overrules_a_hint_that_it_takes_elsewhere(cutter):
    cutter.words.add(["和服", "岚小桔"], force=False)
    assert cutter.cut("产品和服务") == ["产品", "和", "服务"]
    assert "岚小桔" in cutter.cut("我买了岚小桔饮料")


def test_removal_and_a_change_of_force(cutter):
    text, before = "我买了饮料", cutter.cut("我买了饮料")
    for undo in (cutter.words.add, cutter.words.remove):
        cutter.words.add(["了饮"], force=True)
        assert "了饮" in cutter.cut(text)
        undo(["了饮"])
        assert cutter.cut(text) == before


@pytest.mark.parametrize("force", FORCES)
def test_one_more_word_rebuilds_no_table(cutter, force):
    cutter.words.add(invented(2000), force)
    before = cutter.words.tables(cutter.segmenter.alphabet)
    cutter.words.add(["岚小桔"], force)
    assert cutter.words.tables(cutter.segmenter.alphabet) == before  # of the very same tables
    assert "岚小桔" in cutter.cut("我买了岚小桔饮料")


def test_no_word_is_lost_as_the_table_grows_under_threads_that_cut(cutter):
    done = threading.Event()

    def keep_cutting():
        while not done.is_set():
            assert "".join(cutter.cut("我买了饮料")) == "我买了饮料"

    with ThreadPoolExecutor(2) as pool:
        cutting = [pool.submit(keep_cutting) for _ in range(2)]
        try:
            for word in invented(150):
                cutter.words.add([f"的{word}了"], force=True)
                assert f"的{word}了" in cutter.cut(f"他的{word}了吗")
        finally:
            done.set()
    for thread in cutting:
        thread.result()


def test_bad_words_add_nothing():
    words = UserWords()
    for bad, force, error, cause in [
        ("岚小桔", True, TypeError, "list"),
        (["好的", None], True, TypeError, "NoneType"),
        (["好的", "长" * 101], True, McwsError, "longer than 100"),
        (["好的"], "yes", McwsError, "force"),
    ]:
        with pytest.raises(error, match=cause):
            words.add(bad, force)
    assert words.words == {}


def test_words_saved_in_format_1_keep_their_force(cutter):
    saved = {"version": 1, "forced": ["台中"], "hints": ["和服"]}
    cutter.words = UserWords.from_bytes(json.dumps(saved).encode())
    assert cutter.words.words == {"台中": True, "和服": False}
    assert cutter.cut("舞台中央") == ["舞", "台中", "央"]
    with pytest.raises(McwsError, match="Upgrade"):
        UserWords.from_bytes(b'{"version": 4}')
    with pytest.raises(McwsError, match="corrupt"):
        UserWords.from_bytes(b'{"version": 2}')


def test_a_special_case_applies_where_its_string_is_a_word(cutter):
    before = cutter.cut("工人工资")
    cutter.words.add_special_case(*split("人", "工"))
    cutter.words.add_special_case(*split("图", "书", "馆"))
    cutter.words.add_special_case(*split("gim", "me"))
    assert cutter.cut("工人工资") == before
    assert cutter.cut("他在圖書館") == ["他", "在", "圖", "書", "館"]
    assert cutter.cut("gimme Gimme gimmee") == ["gim", "me", " ", "Gimme", " ", "gimmee"]
    cutter.words.remove_special_case("gimme")
    assert cutter.cut("gimme") == ["gimme"]


@pytest.mark.parametrize("force", FORCES)
def test_a_special_case_splits_a_users_word(cutter, force):
    cutter.words.add_special_case(*split("人工", "智能"))
    cutter.words.add(["人工智能"], force)
    assert cutter.cut("研究人工智能") == ["研究", "人工", "智能"]


@pytest.mark.parametrize(
    ("string", "tokens", "cause"),
    [
        ("人工", [{"ORTH": "人"}], "join back"),
        ("人工", [{"ORTH": ""}, {"ORTH": "人工"}], "join back"),
        ("人工", ["人", "工"], "dict"),
        ("人工", [{"ORTH": "人工", "POS": "NOUN"}], "NORM"),
        (*split("e", "\u0301"), "grapheme"),
        ("", [], "1 to 100"),
    ],
)
def test_bad_special_cases(string, tokens, cause):
    with pytest.raises(McwsError, match=cause):
        UserWords().add_special_case(string, tokens)


@pytest.mark.parametrize(
    ("patterns", "text", "token"),
    [
        ([r"@\w+", r"#[^#\s]+#"], "看#今天天气#吧 @小王的猫 好", "#今天天气#"),
        ([r"@\w+", r"#[^#\s]+#"], "看#今天天气#吧 @小王的猫 好", "@小王的猫"),
        ([r"@\w+"], "写信给bob@example.com吧", "bob@example.com"),
        ([r"《\p{Han}+》"], "我读《我们的未来》", "《我们的未来》"),
        (["我们继续", "续讨论"], "我们继续讨论问题", "我们继续讨论"),
        ([re.compile("sku [0-9]+", re.I)], "货号SKU 123到了", "SKU 123"),
        (["x*", "喜欢e"], "喜欢e\u0301吗", "喜欢e\u0301"),
    ],
)
def test_a_match_of_a_pattern_is_never_split(cutter, patterns, text, token):
    cutter.words.add_patterns(patterns)
    cutter.words.add(["天天"], force=True)
    assert token in cutter.cut(text)
    cutter.words.remove_patterns(patterns)
    assert cutter.words.patterns == []


def test_bad_patterns_add_nothing():
    words = UserWords()
    with pytest.raises(McwsError, match=r"\(a is not a regular expression"):
        words.add_patterns(["a", "(a"])
    with pytest.raises(TypeError, match="list"):
        words.add_patterns(r"@\w+")
    assert words.patterns == []


def test_a_subclass_of_str_is_text(cutter):
    text, word, tag = np.array(["我买了岚小桔饮料", "岚小桔", "nz"])
    cutter.words.add([word], tag=tag)
    cutter.words.add_special_case(np.str_("饮料"), [{"ORTH": c} for c in np.array(["饮", "料"])])
    cutter.words.add_patterns(np.array(["我买"]))
    assert cutter.cut(text) == next(cutter.cut_many([text])) == ["我买", "了", word, "饮", "料"]
    assert (word, 3, 6) in cutter.search(text)
    assert cutter.user_tag(word) == "nz"


def test_changes_between_calls_cut_as_a_new_table_does(cutter):
    random = Random(0)
    strings = ["人工", "人工智能", "智能", "研究", "发展", "發展", "智能发展", "AI", "ai"]
    text = "研究人工智能发展，AI 人工 智能 發展"
    for _ in range(300):
        string, step = random.choice(strings), random.randrange(4)
        if step == 0:
            at = random.randrange(1, len(string))
            cutter.words.add_special_case(string, [{"ORTH": string[:at]}, {"ORTH": string[at:]}])
        elif step == 1:
            cutter.words.remove_special_case(string)
        elif step == 2:
            cutter.words.add([string], random.choice(["auto", True, False]))
        else:
            cutter.remove_words([string])
        assert cutter.search(text) == cutter.copy().search(text)


def test_removing_builds_no_table_again(cutter):
    cutter.words.add(["岚小桔", "云栖谷"])
    for string in ("人工", "智能"):
        cutter.words.add_special_case(string, [{"ORTH": char} for char in string])
    before = cutter.words.tables(cutter.segmenter.alphabet)
    cutter.remove_words(["岚小桔"])
    cutter.words.remove_special_case("人工")
    after = cutter.words.tables(cutter.segmenter.alphabet)
    assert after.auto is before.auto and after.special is before.special
    assert not after.auto.occurs_in("岚小桔") and not after.special.occurs_in("人工")
