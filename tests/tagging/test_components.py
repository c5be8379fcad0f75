import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_mcws
from spacy_mcws import McwsError
from spacy_mcws.files.storage import pack
from spacy_mcws.tagging import loading, tagger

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
    config = tmp_path / "saved/config.cfg"
    config.write_text(config.read_text("utf-8").replace("zh_mcws_open", "absent"), "utf-8")
    monkeypatch.setattr(loading, "_FALLBACK", "zh_mcws_absent")
    monkeypatch.setenv("MCWS_MODEL", "zh_mcws_absent")
    loaded = spacy.load(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    for copy in (pickle.loads(pickle.dumps(loaded)), loaded.from_bytes(nlp.to_bytes())):
        assert analysis(copy(TEXT)) == expected


def test_cutting_does_not_build_the_tagger(monkeypatch):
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


def sentences(doc):
    return [sentence.text for sentence in doc.sents]


def test_the_first_to_set_sentences_decides_unless_a_later_one_overwrites(own):
    own.add_pipe("sentencizer")
    assert sentences(own("我看完了。《三体》很好看。")) == ["我看完了。", "《三体》很好看。"]
    own.add_pipe("sentencizer", "first", config={"punct_chars": ["；"]}, first=True)
    assert sentences(own("好。走吧；行。")) == ["好。走吧；", "行。"]
    own.replace_pipe("mcws_senter", "mcws_senter", config={"overwrite": True})
    assert sentences(own("好。走吧；行。")) == ["好。", "走吧；行。"]


def test_a_later_component_that_is_disabled_takes_nothing_away(own, tagged):
    own.add_pipe("sentencizer")
    own.add_pipe("ner")
    (doc,) = own.pipe([TEXT], disable=["sentencizer", "ner"])
    assert analysis(doc) == analysis(tagged(TEXT))


def test_what_the_tagger_does_not_write_is_left_to_a_users_own(own):
    own.replace_pipe("mcws_tagger", "mcws_tagger", config={"writes": ["pos"]})
    own.add_pipe("tagger").add_label("MINE")
    own.add_pipe("ner").add_label("MINE")
    own.initialize()
    doc = own(TEXT)
    assert {token.tag_ for token in doc} | {ent.label_ for ent in doc.ents} == {"MINE"}
    assert doc[0].pos_ == "PROPN"
    assert own.get_pipe("mcws_tagger").score([Example(doc, doc)]) == {"pos_acc": 1}
    with pytest.raises(McwsError, match="tag, pos, ents"):
        own.add_pipe("mcws_tagger", "other", config={"writes": ["ner"]})


def test_overwrite_replaces_tags_and_entities(own, tagged):
    own.replace_pipe("mcws_tagger", "mcws_tagger", config={"overwrite": True})
    ruler = own.add_pipe("entity_ruler", before="mcws_tagger")
    ruler.add_patterns([{"label": "JOB", "pattern": "北京工作", "id": "work"}])
    doc = own.make_doc(TEXT)
    doc[0].tag_, doc[0].pos_ = "VV", "VERB"
    assert analysis(own(doc)) == analysis(tagged(TEXT))
    assert not any(token.ent_id for token in doc)


def test_a_failing_batch_goes_to_the_error_handler(own):
    failed = []
    own.get_pipe("mcws_senter").predict = None
    own.set_error_handler(lambda name, pipe, docs, error: failed.append((name, len(docs))))
    assert list(own.pipe([TEXT] * 3, batch_size=2)) == []
    assert failed == [("mcws_senter", 2), ("mcws_senter", 1)]


def test_a_sourced_tagger_serves_its_new_pipeline_and_brings_its_terms(tagged, tmp_path):
    nlp = spacy_mcws.install(spacy.blank("zh"), source=tagged)
    nlp.tokenizer.add_words(["岚小桔"], tag="PRODUCT")
    nlp.add_pipe("mcws_tagger", source=tagged)
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path)):
        assert ("岚小桔", "PRODUCT") in entities(each("我买了岚小桔"))
    assert tagged.meta["license"] in (tmp_path / "mcws_tagger/terms.json").read_text("utf-8")


def test_a_users_tags_travel_on_the_doc(own, tagged):
    own.tokenizer.add_words(["岚小桔"], tag="PRODUCT")
    made = [own.make_doc("你好。"), own.make_doc("我 买了岚小桔")]
    saved = DocBin(docs=[Doc.from_docs(made)], store_user_data=True).to_bytes()
    (doc,) = DocBin(store_user_data=True).from_bytes(saved).get_docs(tagged.vocab)
    for each in (doc[3:].as_doc(copy_user_data=True), pickle.loads(pickle.dumps(doc))):
        assert ("岚小桔", "PRODUCT") in entities(tagged(each))


def test_a_rulers_entity_wins_over_a_users_word(own):
    own.tokenizer.add_words(["北京"], tag="ns")
    ruler = own.add_pipe("entity_ruler", before="mcws_tagger")
    ruler.add_patterns([{"label": "JOB", "pattern": "北京工作"}])
    assert ("北京工作", "JOB") in entities(own(TEXT))


@pytest.mark.parametrize("kind", ["entity_ruler", "span_ruler"])
def test_a_rulers_phrases_follow_the_tokenizer(kind):
    nlp, text = spacy.load("zh_mcws_open", exclude=["mcws_tagger"]), "他爱吃北京烤鸭"
    nlp.add_pipe(kind).add_patterns([{"label": "FOOD", "pattern": "北京烤鸭"}])
    changes = [
        lambda: nlp.tokenizer.add_words(["北京烤鸭"], force=True),
        lambda: nlp.tokenizer.remove_words(["北京烤鸭"]),
        lambda: nlp.tokenizer.add_patterns(["北京烤."]),
        lambda: nlp.tokenizer.add_special_case("北京烤鸭", [{"ORTH": "北"}, {"ORTH": "京烤鸭"}]),
    ]
    for change, run in zip(changes, [nlp, lambda text: next(nlp.pipe([text]))] * 2, strict=True):
        change()
        doc = run(text)
        assert [span.text for span in doc.ents or doc.spans["ruler"]] == ["北京烤鸭"]


def test_overwriting_the_saved_file_has_no_effect_and_losing_it_is_an_error(tagged, tmp_path):
    tagged.to_disk(tmp_path)
    nlp, path = spacy.load(tmp_path), tmp_path / "mcws_tagger" / tagger.TAGGER_FILE
    path.write_bytes(b"")
    assert analysis(nlp(TEXT)) == analysis(tagged(TEXT))
    shutil.rmtree(path.parent)
    with pytest.raises(McwsError, match="is missing"):
        spacy.load(tmp_path)


def test_the_taggers_terms_are_carried_and_outlast_a_change_of_tokenizer(tagged):
    license_, sources = tagged.meta["license"], tagged.meta["sources"]
    blank = spacy.blank("zh")
    blank.add_pipe("mcws_tagger")
    assert blank.meta["license"] == f"tagger (zh_mcws_open): {license_}"
    assert blank.meta["sources"] == sources
    for nlp in (blank, spacy.load("zh_mcws_open")):
        spacy_mcws.install(nlp, source="zh_mcws_pku")
        assert license_ in nlp.meta["license"] and "Research" in nlp.meta["license"]
        assert {s["name"] for s in sources} < {s["name"] for s in nlp.meta["sources"]}
        spacy_mcws.install(nlp, source="zh_mcws_open")
        assert "Research" not in nlp.meta["license"]
        assert sorted(map(str, nlp.meta["sources"])) == sorted(map(str, sources))


def test_spacy_evaluates_both_components(tagged):
    gold = tagged(TEXT)
    gold[0].tag_ = "VV"
    scores = tagged.evaluate([Example(tagged.make_doc(TEXT), gold)])
    assert scores["tag_acc"] == pytest.approx(1 - 1 / len(gold))
    assert scores["pos_acc"] == scores["ents_f"] == scores["sents_f"] == 1


def test_a_missing_tagger_says_what_to_install(monkeypatch):
    monkeypatch.setattr(loading, "_FALLBACK", "zh_mcws_absent")
    with pytest.raises(McwsError, match="pip install"):
        loading.load_tagger("zh_mcws_pku")


def test_a_file_from_a_later_release_asks_for_an_upgrade():
    with pytest.raises(McwsError, match="Upgrade"):
        tagger.Tagger(pack("tagger", tagger.FORMAT_VERSION + 1, {}, None))
