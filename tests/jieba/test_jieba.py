"""Each program runs on jieba and on ours. The texts are ones that any good segmenter cuts alike."""

import inspect
import io
import multiprocessing
import pickle
from types import GeneratorType

import numpy as np
import pytest

import spacy_mcws.jieba as ours

TEXT = "我们继续讨论问题，  Python很好\r\n"


@pytest.fixture(scope="module")
def real():
    module = pytest.importorskip("jieba")
    module.setLogLevel(60)
    module.initialize()
    return module


@pytest.fixture
def both(real):
    """A new tokenizer of each kind. jieba's takes a second to load, so its tables are copied."""
    theirs = real.Tokenizer()
    theirs.FREQ, theirs.total, theirs.initialized = dict(real.dt.FREQ), real.dt.total, True
    yield theirs, ours.Tokenizer()
    real.finalseg.Force_Split_Words.clear()


def described(value):
    return (GeneratorType, list(value)) if inspect.isgenerator(value) else (type(value), value)


@pytest.mark.parametrize(
    "program",
    [
        lambda j: j.cut(TEXT),
        lambda j: j.cut(TEXT.encode(), HMM=False),
        lambda j: j.lcut("我们讨论问题".encode("gbk")),
        lambda j: j.lcut("我们讨论问题".encode("gbk") + b"\xff"),
        lambda j: j.lcut("我们\ud83d讨论\udc80\udc80"),
        lambda j: j.lcut_for_search("我们\ud83d讨论"),
        lambda j: j.lcut(np.str_("我们讨论问题")),
        lambda j: j.tokenize(np.str_("我们讨论"), mode="search"),
        lambda j: j.lcut(""),
        lambda j: j.lcut("我们讨论问题", cut_all=True),
        lambda j: j.cut_for_search("我们讨论问题", HMM=False),
        lambda j: j.tokenize(TEXT),
        lambda j: {("图书", 3, 5), ("去", 2, 3)} <= set(j.tokenize("我们去图书馆", mode="search")),
        lambda j: type(j.lcut_for_search("我们去图书馆")),
        lambda j: {"图书", "图书馆"} <= set(j.lcut_for_search("我们去图书馆")),
        lambda j: j.initialize(),
        lambda j: j.setLogLevel(60),
    ],
)
def test_cutting(real, program):
    assert described(program(ours)) == described(program(real))


@pytest.mark.parametrize(
    ("text", "word"), [("这个质量不好", "不好"), ("把书还给他", "还给"), ("我听不懂", "听不懂")]
)
def test_words_are_of_jiebas_size_unless_ctb_is_asked_for(text, word):
    assert word in ours.lcut(text)
    assert word not in ours.Tokenizer(criterion="ctb").lcut(text)


def test_changing_words(both, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("岚小桔 5000 nz\n图书馆 0\n", encoding="utf-8")

    def program(j):
        yield j.add_word("讨论问题", 100000, "n"), j.lcut("我们讨论问题")
        yield j.del_word("讨论问题"), j.lcut("我们讨论问题")
        yield type(j.suggest_freq(("我", "们"))), j.lcut("我们讨论")
        yield type(j.suggest_freq(("我", "们"), tune=True)), j.lcut("我们讨论", HMM=False)
        yield type(j.suggest_freq("我们", True)), j.lcut("我们讨论")
        yield j.load_userdict(str(path)), list(j.tokenize("岚小桔在图书馆"))
        yield j.load_userdict(io.BytesIO("图书馆 9000".encode())), j.lcut("在图书馆")

    theirs, mine = both
    assert list(program(mine)) == list(program(theirs))
    assert ours.lcut("我们讨论问题") == ["我们", "讨论", "问题"]


def test_bytes_have_no_offsets(both):
    for tokenizer in both:
        with pytest.raises(ValueError, match="str|unicode"):  # noqa: RUF043
            list(tokenizer.tokenize(b"abc"))


def test_names_are_whole_unless_a_criterion_is_given():
    assert ours.lcut("姚明来了")[0] == "姚明"
    assert ours.Tokenizer(model="zh_mcws_pku", criterion="pku").lcut("姚明来了")[0] == "姚"


def test_a_pool_gets_the_words_and_not_the_model():
    tokenizer = ours.Tokenizer(io.StringIO("讨论问题"))
    assert max(len(pickle.dumps(f)) for f in (ours.lcut, tokenizer.lcut)) < 1000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(tokenizer.lcut, ["我们讨论问题"] * 2) == [["我们", "讨论问题"]] * 2
        assert pool.map(ours.lcut, ["我们讨论问题"]) == [["我们", "讨论", "问题"]]


def test_unpickled_tokenizers_do_not_share_changes():
    saved = pickle.dumps(ours.Tokenizer(io.StringIO("讨论问题")))
    first, second = pickle.loads(saved), pickle.loads(saved)
    first.del_word("讨论问题")
    assert second.lcut("讨论问题") == ["讨论问题"]
    assert pickle.loads(pickle.dumps(first)).lcut("讨论问题") == ["讨论", "问题"]


def test_scikit_learn():
    text = pytest.importorskip("sklearn.feature_extraction.text")
    tokenizer = ours.Tokenizer(io.StringIO("5G手机"))
    vectorizer = text.TfidfVectorizer(tokenizer=tokenizer.lcut, token_pattern=None)
    saved = pickle.dumps(vectorizer.fit(["我们讨论5G手机"]))
    assert len(saved) < 5000
    assert set(pickle.loads(saved).vocabulary_) == {"我们", "讨论", "5g手机"}
    assert pickle.loads(saved).transform(["5G手机"]).nnz == 1


def test_a_list_is_read_as_a_dictionarys_lines(both):
    def program(j):
        j.load_userdict(["岚小桔 5 n", "#话题 3", "Qrz 7"])
        return (
            j.lcut("岚小桔"),
            j.user_word_tag_tab,
            [j.FREQ[w] for w in ("岚小桔", "#话题", "Qrz")],
        )

    theirs, mine = both
    assert program(mine) == program(theirs)
    assert mine.lcut("看#话题") == ["看", "#话题"]


def test_the_table_of_counts(both):
    def program(j):
        yield j.FREQ["我们"] >= 300, "图书馆" in j.FREQ, j.FREQ.get("讨论岚桔"), j.total
        j.add_word("讨论岚桔", 5000)
        yield j.FREQ["讨论岚桔"], j.lcut("讨论岚桔")
        del j.FREQ["讨论岚桔"]
        yield "讨论岚桔" in j.FREQ, j.lcut("讨论岚桔")[0]
        j.del_word("图书馆")
        yield j.FREQ["图书馆"]

    theirs, mine = both
    assert list(program(mine)) == list(program(theirs))


def test_set_up_as_programs_do_it(tmp_path):
    tokenizer = ours.Tokenizer()
    tokenizer.tmp_dir = str(tmp_path)
    assert not tokenizer.initialized
    tokenizer.check_initialized()
    assert tokenizer.initialized
    with tokenizer.get_dict_file() as default:
        tokenizer.set_dictionary(default.name)
    (tmp_path / "words.txt").write_text("岚小桔 5 n", "utf-8")
    tokenizer.set_dictionary(tmp_path / "words.txt")
    with tokenizer.get_dict_file() as own:
        assert own.read().decode() == "岚小桔 5 n"
    assert ours.re_han_default.split("我们，ok") == ["", "我们", "，", "ok", ""]
    assert (ours.get_FREQ("讨论岚桔"), ours.get_FREQ("讨论岚桔", 0)) == (None, 0)


@pytest.mark.parametrize(
    "line",
    [
        *["1,2-二氯乙烷 5 nz", "2,4-D 3", "雪山  狐狸\t16", "Windows 10", "腾讯 qq", '"苹果 7'],
        *["苹果,香蕉 5", "# 注释 5", "word freq", "长" * 101 + " 5", "长" * 101 + " 0"],
    ],
)
def test_any_line_of_a_dictionary_is_read_as_jieba_reads_it(real, both, line):
    word, count, _ = real.re_userdict.match(line).groups()
    theirs, mine = both
    for tokenizer in both:
        tokenizer.load_userdict([line])
    assert word in mine.FREQ and (not count or mine.FREQ[word] == theirs.FREQ[word])
    assert mine.user_word_tag_tab == theirs.user_word_tag_tab


@pytest.mark.parametrize("line", ["岚小桔饮料\t5", "岚小桔饮料,5,n", "岚小桔饮料 nz 5"])
def test_a_line_in_another_layout_gives_its_word_too(line):
    assert ours.Tokenizer([line]).lcut("岚小桔饮料") == ["岚小桔饮料"]
