import pickle

import pytest
import spacy

from spacy_mcws import McwsError


def test_a_word_is_one_token_and_is_saved(nlp, load, tmp_path):
    text = "我买了岚小桔饮料"
    nlp.tokenizer.add_words(["岚小桔", "买了"])
    nlp.tokenizer.add_words(["和服"], force=False)
    nlp.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        load().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ]
    for copy in [nlp, *copies]:
        assert [token.text for token in copy(text)] == ["我", "买了", "岚小桔", "饮料"]
        assert copy.tokenizer.user_words == {"岚小桔": True, "买了": True, "和服": False}


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("Redmi Note", "新买的Redmi Note很轻"),
        ("玛丽·居里", "玛丽·居里发现了镭"),
        ("mg/dL", "血糖是95 mg/dL"),
    ],
)
def test_words_with_spaces_and_punctuation(nlp, word, text):
    nlp.tokenizer.add_words([word])
    assert word in [token.text for token in nlp(text)]


@pytest.mark.parametrize("force", [True, False])
def test_an_absent_word_changes_nothing(nlp, force):
    before = nlp.tokenizer.cut("我住在第28层")
    nlp.tokenizer.add_words(["云栖谷"], force)
    assert nlp.tokenizer.cut("我住在第28层") == before


def test_the_longest_match_wins_and_latin_words_stay_whole(nlp):
    nlp.tokenizer.add_words(["in", "北京", "北京大学"])
    assert nlp.tokenizer.cut("Linux进入北京大学") == ["Linux", "进入", "北京大学"]


def test_context_overrules_a_hint(nlp):
    nlp.tokenizer.add_words(["和服"], force=False)
    assert nlp.tokenizer.cut("产品和服务") == ["产品", "和", "服务"]


def test_a_hint_joins_what_context_allows(nlp):
    text = "他在研究机器学习的方法"
    assert "机器学习" not in nlp.tokenizer.cut(text)
    nlp.tokenizer.add_words(["机器学习"], force=False)
    assert "机器学习" in nlp.tokenizer.cut(text)


def test_a_word_matches_in_either_script_and_width(nlp):
    nlp.tokenizer.add_words(["买了5G手机"])
    assert nlp.tokenizer.cut("他買了５Ｇ手機") == ["他", "買了５Ｇ手機"]
    assert len(nlp.tokenizer.cut("他买了4G手机")) > 2


def test_removal(nlp):
    before = nlp.tokenizer.cut("我买了饮料")
    nlp.tokenizer.add_words(["了饮"])
    assert "了饮" in nlp.tokenizer.cut("我买了饮料")
    nlp.tokenizer.remove_words(["了饮", "不存在"])
    assert nlp.tokenizer.cut("我买了饮料") == before


def test_a_jieba_dictionary(nlp, tmp_path):
    lines = ["\ufeff云计算 5", "", "创新办 3 i", "凯特琳 nz", "Edu Trust认证 2000", " 台中\t9\tns "]
    (tmp_path / "words").write_bytes("\r\n".join([*lines, "Redmi Note", "如果放 0"]).encode())
    nlp.tokenizer.add_words(tmp_path / "words")
    expected = ["云计算", "创新办", "凯特琳", "Edu Trust认证", "台中", "Redmi Note"]
    assert list(nlp.tokenizer.user_words) == expected


def test_bad_words_add_nothing(nlp, tmp_path):
    (tmp_path / "words").write_bytes(b"ok\n" + "云计算".encode("gb18030"))
    for words, error, cause in [
        ("岚小桔", TypeError, "list"),
        (["好的", None], TypeError, "NoneType"),
        (["好的", "长" * 101], McwsError, "longer than 100"),
        (tmp_path / "words", McwsError, "line 2: not in the encoding"),
    ]:
        with pytest.raises(error, match=cause):
            nlp.tokenizer.add_words(words)
    assert nlp.tokenizer.user_words == {}
