"""`mcws_parser`, noun chunks and lemmas, with the weights of zh_mcws_open."""

import gc
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy import displacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin

from spacy_mcws import McwsError
from spacy_mcws.files.formats import Annotated
from spacy_mcws.pipeline.noun_chunks import noun_chunks
from spacy_mcws.pipeline.records import PASSES
from spacy_mcws.tagging.loading import load_parser
from spacy_mcws.tagging.tagger import Tagger

PLAIN = "我的朋友买了一本书。"
TEXTS = [PLAIN, " 他说：“这里很好。”  我们在 Python 里写程序\n\n第二段", "\n", "", "好"]


def tree(doc):
    return [(token.head.i, token.dep_, token.lemma_) for token in doc]


def test_a_plain_sentence(tagged):
    doc = tagged(PLAIN)
    assert {(t.text, t.dep_) for t in doc if t.head.text == "买"} >= {
        ("朋友", "nsubj"),
        ("买", "ROOT"),
        ("书", "dobj"),
    }
    assert [chunk.text for chunk in doc.noun_chunks] == ["我的朋友", "一本书"]
    assert [token.lemma_ for token in doc] == [token.text for token in doc]
    assert {token.dep_ for token in doc} <= set(tagged.pipe_labels["mcws_parser"])
    assert [row[:2] for row in tree(tagged("我的朋友買了一本書。"))] == [r[:2] for r in tree(doc)]


@pytest.mark.parametrize("text", [*TEXTS, "我们研究问题" * 700])
def test_each_sentence_is_one_tree(tagged, text):
    doc, unparsed = tagged(text), tagged(text, disable=["mcws_parser"])
    assert [(s.start, s.end) for s in doc.sents] == [(s.start, s.end) for s in unparsed.sents]
    for sentence in doc.sents:
        (root,) = [token for token in sentence if token.dep_ == "ROOT"]
        assert list(root.subtree) == list(sentence)
        assert not any(token.head.is_space for token in sentence) or not text.strip()


def test_it_reuses_the_taggers_pass_and_keeps_none(tagged, monkeypatch):
    calls, tag = [], Tagger.tag
    monkeypatch.setattr(Tagger, "tag", lambda *a, **k: calls.append(a) or tag(*a, **k))
    doc = tagged(PLAIN)
    assert len(calls) == 1 and doc not in PASSES
    n_waiting = len(PASSES)
    tagged(PLAIN, disable=["mcws_parser"])
    gc.collect()
    assert len(PASSES) <= n_waiting


@pytest.mark.parametrize(
    "left_out", [["mcws_senter"], ["mcws_tagger"], ["mcws_senter", "mcws_tagger"]]
)
def test_it_waits_for_both_other_components(tagged, left_out):
    doc = tagged(PLAIN, disable=left_out)
    assert not doc.has_annotation("DEP")
    assert doc.has_annotation("SENT_START") == ("mcws_senter" not in left_out)
    with pytest.raises(ValueError, match="E029"):
        list(doc.noun_chunks)


def test_it_stands_alone_in_another_pipeline_and_is_saved(tagged, tmp_path):
    nlp = spacy.blank("zh")
    nlp.add_pipe("mcws_parser", config={"source": "zh_mcws_open"})
    nlp.to_disk(tmp_path)
    expected = tagged(PLAIN)
    for each in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        words = [token.text for token in expected]
        assert tree(each(Doc(each.vocab, words, [False] * len(words)))) == tree(expected)
    (tmp_path / "mcws_parser/parser.safetensors").unlink()
    with pytest.raises(McwsError, match="is missing"):
        spacy.load(tmp_path)


def test_a_doc_that_was_saved_or_retokenized_before_it_is_parsed(tagged):
    parse, doc = tagged.get_pipe("mcws_parser"), tagged(PLAIN, disable=["mcws_parser"])
    assert tree(parse(Doc(tagged.vocab).from_bytes(doc.to_bytes()))) == tree(tagged(PLAIN))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    words = [token.text for token in doc]
    assert tree(parse(doc)) == tree(tagged(Doc(tagged.vocab, words, [False] * len(words))))


def test_an_earlier_parse_stays(tagged):
    doc = Doc(tagged.vocab, ["我", "来"], heads=[0, 0], deps=["ROOT", "mine"])
    assert [token.dep_ for token in tagged(doc)] == ["ROOT", "mine"]


@pytest.mark.slow
def test_processes_threads_and_docbin_give_the_same(tagged):
    expected = [(tree(doc), [*map(str, doc.noun_chunks)]) for doc in map(tagged, TEXTS)]
    saved = DocBin(docs=map(tagged, TEXTS), store_user_data=True).to_bytes()
    with ThreadPoolExecutor(3) as pool:
        threaded = list(pool.map(tagged, TEXTS))
    loaded = DocBin().from_bytes(saved).get_docs(tagged.vocab)
    for docs in (tagged.pipe(TEXTS, n_process=2), threaded, loaded):
        assert [(tree(doc), [*map(str, doc.noun_chunks)]) for doc in docs] == expected


def test_an_unrelated_tagger_is_refused(root):
    saved = root / "tests/releases/0.3/pipeline"
    other = Tagger((saved / "mcws_tagger/tagger.safetensors").read_bytes())
    states = other.tag(["我"], with_states=True).states
    with pytest.raises(McwsError, match="from one pipeline"):
        load_parser("zh_mcws_open").parse(["我"], [], other, states)
    with pytest.raises(McwsError, match="no parser beside it"):
        load_parser(saved)


@pytest.mark.slow
def test_it_works_behind_a_taught_tagger(tagged):
    pytest.importorskip("torch")
    from spacy_mcws.training.tagger.learner import Learner

    gold = [Annotated("我爱吃烤鸭", ["我", "爱", "吃", "烤鸭"], entities=[(3, 5, "DISH")])]
    taught = Learner(tagged.get_pipe("mcws_tagger").tagger).fit(gold, 3)
    doc = tagged(PLAIN)
    words = [token.text for token in doc]
    states = taught.tag(words, with_states=True).states
    heads, _ = load_parser("zh_mcws_open").parse(words, [], taught, states)
    assert heads == [token.head.i for token in doc]


def test_a_noun_chunk_is_flat_and_splits_no_name():
    rows = """昨天 NOUN 5 nmod:tmod O
        来 VERB 3 acl O
        的 PART 1 mark O
        老师 NOUN 5 nsubj O
        也 ADV 5 advmod O
        读 VERB 5 ROOT O
        战争 NOUN 8 conj B-WORK_OF_ART
        与 CCONJ 8 cc I-WORK_OF_ART
        和平 NOUN 11 conj I-WORK_OF_ART
        和 CCONJ 11 cc O
        新 ADJ 11 amod O
        报纸 NOUN 5 dobj O"""
    words, pos, heads, deps, ents = map(list, zip(*map(str.split, rows.splitlines()), strict=True))
    vocab = spacy.blank("zh").vocab
    doc = Doc(vocab, words, pos=pos, heads=[*map(int, heads)], deps=deps, ents=ents)
    chunks = ["".join(words[start:end]) for start, end, _ in noun_chunks(doc)]
    assert chunks == ["老师", "战争与和平", "新报纸"]


def test_spacys_matcher_and_displacy(tagged):
    matcher, doc = DependencyMatcher(tagged.vocab), tagged(PLAIN)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "买"}}
    thing = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "thing", "RIGHT_ATTRS": {"DEP": "dobj"}}
    matcher.add("bought", [[verb, thing]])
    assert [doc[found[1]].text for _, found in matcher(doc)] == ["书"]
    assert ">nsubj<" in displacy.render(doc, jupyter=False)


def test_textacys_triples(tagged):
    extract = pytest.importorskip("textacy.extract")
    (triple,) = extract.subject_verb_object_triples(tagged(PLAIN))
    assert [[token.text for token in part] for part in triple] == [["朋友"], ["买"], ["书"]]
