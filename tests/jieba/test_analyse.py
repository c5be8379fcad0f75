import pytest

from spacy_mcws import McwsError
from spacy_mcws.jieba import Tokenizer, analyse
from spacy_mcws.jieba.posseg import POSTokenizer, pair

TEXT = (
    "机器学习正在改变医疗。王小明在上海用机器学习分析了3000份病历，发现机器学习能帮助医生阅读病历。"
)
EXTRACTORS = pytest.mark.parametrize("make", [analyse.TFIDF, analyse.TextRank])


@EXTRACTORS
def test_the_shapes_are_jiebas(make):
    extract = make().extract_tags
    weighted = extract(TEXT.encode(), topK=None, withWeight=True)
    assert weighted == sorted(weighted, key=lambda item: -item[1])
    assert extract(TEXT, 2) == [word for word, _ in weighted[:2]]
    assert "机器学习" in extract(TEXT, 2)
    assert extract(TEXT, allowPOS=["ns"], withFlag=True) == [pair("上海", "ns")]
    assert extract(TEXT, allowPOS=["m"]) == ["3000"]
    assert all(isinstance(word, str) for word in extract(TEXT, allowPOS=(), withFlag=True))
    assert extract("") == extract("，。 的") == []


@EXTRACTORS
def test_stop_words_from_a_file_in_the_other_script(make, tmp_path):
    (tmp_path / "stop.txt").write_bytes("\ufeff機器學習 \r\n\r\n病歷\r\n".encode())
    extractor = make()
    extractor.set_stop_words(str(tmp_path / "stop.txt"))
    assert not {"机器学习", "机器", "病历"} & set(extractor.extract_tags(TEXT))
    assert {"机器学习", "病历"} <= set(make().extract_tags(TEXT))


def test_a_users_tag_can_be_asked_for():
    extractor = analyse.TFIDF()
    extractor.postokenizer = POSTokenizer(Tokenizer(["病历 5 record"]))
    assert extractor.extract_tags(TEXT, allowPOS=["record"]) == ["病历"]


@EXTRACTORS
def test_vn_is_a_verb_that_serves_as_a_noun(make):
    extract = make().extract_tags
    assert {"研究", "工作"} & set(extract("研究工作很重要", allowPOS=["vn"]))
    found = extract("经济的发展离不开政府的管理", allowPOS=["vn"], withFlag=True)
    assert set(found) == {pair("发展", "vn"), pair("管理", "vn")}


def test_an_idf_of_the_users_own(tmp_path):
    path = tmp_path / "idf.txt"
    path.write_bytes("\ufeff醫生\t900\r\n\r\n病历 1.5\r\n， 0.1\r\n".encode())
    assert "医生" in analyse.TFIDF(path).extract_tags(TEXT, 1)[0]
    assert "医生" not in analyse.extract_tags(TEXT, 1)[0]
    for content, message in [("医生 9\n病历", "line 2"), ("\n", "no words")]:
        path.write_text(content, "utf-8")
        with pytest.raises(McwsError, match=message):
            analyse.TFIDF(path)
