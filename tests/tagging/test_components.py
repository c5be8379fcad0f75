import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy import displacy
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_mcws import McwsError
from spacy_mcws.files.storage import pack
from spacy_mcws.tagging import tagger

TEXT = "王小明去年在北京工作。 他很喜欢 Python！"


def analysis(doc):
    return [(t.text, t.is_sent_start, t.tag_, t.pos_, t.ent_iob_, t.ent_type_) for t in doc]


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.fixture
def own(tagged):
    """A pipeline to change, with the same tokenizer."""
    nlp = spacy.blank("zh", vocab=tagged.vocab)
    nlp.tokenizer = tagged.tokenizer
    for name in tagged.pipe_names:
        nlp.add_pipe(name)
    yield nlp
    nlp.tokenizer.remove_words(nlp.tokenizer.user_words)


def test_one_call_gives_sentences_tags_and_entities(tagged):
    doc = tagged(TEXT)
    assert [sentence.text for sentence in doc.sents] == [
        "王小明去年在北京工作。",
        "他很喜欢 Python！",
    ]
    assert entities(doc)[:3] == [("王小明", "PERSON"), ("去年", "DATE"), ("北京", "GPE")]
    assert [(t.tag_, t.pos_) for t in doc[:3]] == [("NR", "PROPN"), ("NT", "NOUN"), ("P", "ADP")]
    assert "PERSON" in displacy.render(doc, "ent")


@pytest.mark.parametrize("text", ["", " ", "\n\n", "。", "\0", "👍🏽", "a" * 5000, "“" * 3000])
def test_odd_texts_are_fully_annotated(tagged, text):
    doc = tagged(text)
    assert "".join(sentence.text_with_ws for sentence in doc.sents) == text
    assert all(token.tag_ and token.pos_ and token.ent_iob_ for token in doc)


def test_a_long_text_is_read_in_pieces_that_end_with_sentences(tagged):
    names = [ent for ent in entities(tagged("王小明去年在北京工作。" * 500)) if ent[1] != "DATE"]
    assert names == [("王小明", "PERSON"), ("北京", "GPE")] * 500


def test_threads_processes_and_docbin_change_nothing(tagged):
    texts = [TEXT[start:] for start in range(8)]
    expected = [analysis(tagged(text)) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(analysis, pool.map(tagged, texts))) == expected
    docs = DocBin(docs=tagged.pipe(texts, n_process=2, batch_size=2))
    restored = DocBin().from_bytes(docs.to_bytes()).get_docs(spacy.blank("zh").vocab)
    assert list(map(analysis, restored)) == expected


def test_another_pipeline_gets_the_weights_and_saves_them(tmp_path, monkeypatch):
    nlp = spacy.blank("zh")
    nlp.add_pipe("mcws_senter")
    nlp.add_pipe("mcws_tagger", config={"source": "zh_mcws_open"})
    expected = analysis(nlp(TEXT))
    assert ("王小明", "PERSON") in entities(nlp(TEXT))
    nlp.to_disk(tmp_path / "saved")
    monkeypatch.setattr("spacy_mcws.pipeline.tagger_component.tagger_file", None)
    loaded = spacy.load(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    for copy in (pickle.loads(pickle.dumps(loaded)), loaded.from_bytes(nlp.to_bytes())):
        assert analysis(copy(TEXT)) == expected


def test_cutting_does_not_read_the_tagger(monkeypatch):
    monkeypatch.setattr("spacy_mcws.pipeline.tagger_component.Tagger", None)
    assert spacy.load("zh_mcws_open").make_doc(TEXT).text == TEXT


def test_a_users_tag_wins_and_sets_the_universal_tag_if_it_has_one(own):
    own.tokenizer.add_words(["小明"], force=True, tag="VV")
    own.tokenizer.add_words(["北京"], tag="ns")
    found = {token.text: (token.tag_, token.pos_) for token in own(TEXT)}
    assert (found["小明"], found["北京"]) == (("VV", "VERB"), ("ns", "PROPN"))


def test_an_earlier_entity_stays_with_its_id(own):
    ruler = own.add_pipe("entity_ruler", before="mcws_tagger")
    ruler.add_patterns([{"label": "JOB", "pattern": "北京工作", "id": "work"}])
    doc = own(TEXT)
    assert entities(doc)[:3] == [("王小明", "PERSON"), ("去年", "DATE"), ("北京工作", "JOB")]
    assert doc.ents[2].id_ == "work"


@pytest.mark.parametrize("first", [True, None])
def test_a_users_own_sentencizer_decides(own, first):
    own.add_pipe("sentencizer", config={"punct_chars": ["；"]}, first=first)
    assert [sentence.text for sentence in own("好。走吧；行。").sents] == ["好。走吧；", "行。"]


def test_a_users_own_tagger_and_ner_decide(own):
    own.add_pipe("tagger").add_label("MINE")
    own.add_pipe("ner").add_label("MINE")
    own.initialize()
    doc = own(TEXT)
    assert {token.tag_ for token in doc} | {ent.label_ for ent in doc.ents} == {"MINE"}
    with own.select_pipes(disable=["tagger", "ner"]):
        assert entities(own(TEXT))[0] == ("王小明", "PERSON")


def test_spacy_evaluates_both_components(tagged):
    gold = tagged(TEXT)
    gold[0].tag_ = "VV"
    scores = tagged.evaluate([Example(tagged.make_doc(TEXT), gold)])
    assert scores["tag_acc"] == pytest.approx(1 - 1 / len(gold))
    assert scores["pos_acc"] == scores["ents_f"] == scores["sents_f"] == 1


def test_a_missing_tagger_says_what_to_install(monkeypatch):
    monkeypatch.setattr(tagger, "_FALLBACK", "zh_mcws_absent")
    with pytest.raises(McwsError, match="pip install"):
        tagger.load_tagger("zh_mcws_pku")


def test_a_file_from_a_later_release_asks_for_an_upgrade():
    with pytest.raises(McwsError, match="Upgrade"):
        tagger.Tagger(pack("tagger", tagger.FORMAT_VERSION + 1, {}, None))
