"""spaCy, the commands, jieba's calls, Ray and the scorer say the same of the same texts."""

import json
from unittest.mock import Mock

import pytest
import spacy
from click.testing import CliRunner

import spacy_mcws
from spacy_mcws.analysis import KEYWORDS, SENTENCES, TAGS, TREES, Analyzer
from spacy_mcws.cli.app import app
from spacy_mcws.jieba import Tokenizer, analyse
from spacy_mcws.jieba.flags import flags
from spacy_mcws.jieba.posseg import POSTokenizer

WORDS = ["清华 n", "双十一", "岚小桔 PRODUCT", "云栖谷 ns", "小暖 nr", "盒饭社 nt", "躺平 VV"]
TEXTS = [
    "北京清华大学的团队研究机器学习。他们在清华开会！",
    "大家都在谈双十一，双十一很受欢迎。",
    "小暖在雲棲谷   买了嵐小桔 2 瓶，盒饭社也想躺平。",
    "",
    " The GPU 很贵 ",
]
LINES = "\n".join(TEXTS)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    nlp, folder = spacy.load("zh_mcws_open"), tmp_path_factory.mktemp("front-ends")
    (folder / "words.txt").write_text("\n".join(w.replace(" ", " 5 ") for w in WORDS), "utf-8")
    nlp.tokenizer.add_words(folder / "words.txt")
    nlp.to_disk(folder / "pipeline")
    return nlp, folder


@pytest.fixture(scope="module")
def records(saved):
    analyzer = Analyzer.load([SENTENCES, TAGS, TREES, KEYWORDS], saved[0].tokenizer.cutter, None)
    return list(analyzer.analyze(TEXTS))


def tokens(record):
    return [
        row for row in zip(record.words, record.tags, record.pos, strict=True) if row[0].strip()
    ]


def arcs(record):
    """With each head's offset in the text."""
    rows = zip(record.words, record.heads, record.deps, strict=True)
    return [(len("".join(record.words[:head])), dep) for word, head, dep in rows if word.strip()]


def weighted(record):
    return [(keyword.text, keyword.weight) for keyword in record.keywords]


def mcws(saved, *arguments, stdin=LINES):
    options = ["-m", "zh_mcws_open", "--user-words", str(saved[1] / "words.txt")]
    result = CliRunner().invoke(app, [*arguments, *options], input=stdin, catch_exceptions=False)
    return result.stdout


def test_the_users_words_have_their_effect(records):
    assert "双十一" in dict(weighted(records[1]))
    third = records[2]
    assert {(third.text[start:end], kind) for start, end, kind in third.entity_spans} >= {
        ("小暖", "PERSON"),
        ("雲棲谷", "GPE"),
        ("嵐小桔", "PRODUCT"),
        ("盒饭社", "ORG"),
    }
    assert ("躺平", "VV", "VERB") in tokens(third)


def test_only_what_is_wanted_is_computed(saved):
    analyzer = Analyzer.load([SENTENCES], saved[0].tokenizer.cutter, None)
    (record,) = analyzer.analyze(TEXTS[:1])
    assert len(record.sentences) == 2
    assert not (analyzer.tagger or analyzer.idf or record.tags or record.keywords)


def test_spacy(saved, records):
    nlp = saved[0]
    for docs in (map(nlp, TEXTS), nlp.pipe(TEXTS)):
        for doc, record in zip(docs, records, strict=True):
            assert [(t.text, t.tag_, t.pos_) for t in doc if not t.is_space] == tokens(record)
            assert [(e.start_char, e.end_char, e.label_) for e in doc.ents] == record.entity_spans
            assert [s.start_char for s in doc.sents][1:] == [a for a, _ in record.sentences[1:]]
            assert [(t.head.idx, t.dep_) for t in doc if not t.is_space] == arcs(record)
            for each in (doc, doc[:], nlp.make_doc(doc.text)):
                assert spacy_mcws.keywords(each, n=None) == weighted(record)


def test_the_commands(saved, records):
    tagged = map(json.loads, mcws(saved, "tag", "--format", "jsonl").splitlines())
    ranked = map(json.loads, mcws(saved, "keywords", "--jsonl", "-n", "99").splitlines())
    for line, keywords, record in zip(tagged, ranked, records, strict=True):
        assert [(t["text"], t["tag"], t["pos"]) for t in line["tokens"]] == tokens(record)
        assert list(map(tuple, line["entities"])) == record.entity_spans
        starts = [token["start"] for token in line["tokens"]]
        assert [(starts[t["head"]], t["dep"]) for t in line["tokens"]] == arcs(record)
        expected = [{"text": text, "weight": round(weight, 5)} for text, weight in weighted(record)]
        assert keywords["keywords"] == expected


def test_jieba(saved, records):
    tokenizer = Tokenizer(saved[1] / "words.txt", model="zh_mcws_open", criterion="ctb")
    extractor = analyse.TFIDF()
    extractor.tokenizer, fold = tokenizer, tokenizer.cutter.segmenter.alphabet.canonicalize
    for text, record in zip(TEXTS, records, strict=True):
        assert extractor.extract_tags(text, None, withWeight=True) == weighted(record)
        plain = flags(list(map(fold, record.words)), record.tagger_tags, record.entities)
        expected = [
            (w, record.user_words.get(at) or plain[at]) for at, w in enumerate(record.words)
        ]
        found = [tuple(pair) for pair in POSTokenizer(tokenizer).cut(text) if pair.word.strip()]
        assert found == [pair for pair in expected if pair[0].strip()]


def test_ray(saved, records, local_ray):
    pytest.importorskip("ray")
    import pyarrow

    from spacy_mcws.ray_data import segment_dataset

    dataset = Mock()
    segment_dataset(dataset, n_workers=1, model=saved[1] / "pipeline", tags=True, parse=True)
    (worker,), settings = dataset.map_batches.call_args
    rows = worker(*settings["fn_constructor_args"])(pyarrow.table({"text": TEXTS})).to_pylist()
    for row, record in zip(rows, records, strict=True):
        assert (row["words"], row["tags"], row["pos"]) == (record.words, record.tags, record.pos)
        assert (row["heads"], row["deps"]) == (record.heads, record.deps)
        assert [tuple(entity.values()) for entity in row["entities"]] == record.entity_spans


def test_the_scorer(saved, records):
    gold = [{"text": r.text, "entities": r.entity_spans} for r in records if r.words]
    output = mcws(saved, "evaluate", "-c", "ctb", "--json", stdin="\n".join(map(json.dumps, gold)))
    assert json.loads(output)["ctb"]["entities"]["f1"] == 100


def test_the_scorer_reads_the_trees_that_the_command_writes(saved):
    gold = mcws(saved, "tag", "--format", "conllu", stdin="王小明喜欢打篮球。\n我们在北京工作。")
    scores = json.loads(mcws(saved, "evaluate", "-c", "ctb", "--json", stdin=gold))["ctb"]
    assert scores["arcs"]["f1"] == scores["labelled_arcs"]["f1"] == 100
    relabelled = gold.replace("\tnsubj\t", "\tdobj\t")
    scores = json.loads(mcws(saved, "evaluate", "-c", "ctb", "--json", stdin=relabelled))["ctb"]
    assert scores["arcs"]["f1"] == 100 > scores["labelled_arcs"]["f1"]
