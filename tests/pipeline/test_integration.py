import pytest
import spacy
from spacy import displacy
from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import Doc, DocBin

import spacy_mcws

TEXT = "姚明进入总决赛，我们继续讨论问题。"


def words(doc):
    return [token.text for token in doc]


def test_pipe_sends_batches_to_an_engine_that_gains_from_them(nlp, monkeypatch):
    engine, sizes = nlp.tokenizer.segmenter.engine, []
    emit = engine.emit
    monkeypatch.setattr(
        engine, "emit", lambda texts, *a: sizes.append(len(texts)) or emit(texts, *a)
    )
    assert len(list(nlp.pipe([TEXT] * 10, batch_size=4))) == 10
    pairs = list(nlp.pipe(((TEXT, n) for n in range(3)), as_tuples=True))
    assert [context for _, context in pairs] == [0, 1, 2]
    assert sizes == ([4, 4, 2, 3] if nlp.tokenizer.engine == "torch" else [])


def test_pipe_passes_docs_through(nlp):
    ready = Doc(nlp.vocab, ["姚明进"])
    first, second, third = nlp.pipe([TEXT, ready, TEXT])
    assert second is ready
    assert words(first) == words(third) == words(nlp(TEXT))


def test_live_settings_are_saved_and_an_override_still_wins(load, tmp_path):
    nlp = load()
    nlp.tokenizer.criterion = "ud"
    nlp.tokenizer.normalizer.region = "hk"
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path).tokenizer
    assert (saved.criterion, saved.normalizer.region) == ("ud", "hk")
    assert (
        spacy.load(tmp_path, config={"nlp.tokenizer.criterion": "ctb"}).tokenizer.criterion == "ctb"
    )


def test_the_three_modes_cut_alike(load, pipelines):
    starts = [token.idx for token in pipelines["native"](TEXT)]
    replaced, plain = (load(**{"normalizer.mode": mode})(TEXT) for mode in ("replace", "off"))
    assert [t.idx for t in replaced] == [t.idx for t in plain] == starts
    assert (replaced.text, replaced._.original) == ("姚明進入總決賽，我們繼續討論問題。", TEXT)


def test_a_memory_zone_frees_new_words_safely(nlp):
    if not hasattr(nlp, "memory_zone"):
        pytest.skip("this spaCy has no memory zones")
    for _ in range(2):
        with nlp.memory_zone():
            assert nlp("魑魅 Xyzzy魍魉").text == "魑魅 Xyzzy魍魉"
        assert "Xyzzy" not in nlp.vocab.strings


def test_all_criteria_as_span_groups_from_one_pass(nlp, monkeypatch):
    tokenizer, text = nlp.tokenizer, f" {TEXT} 再见  "
    expected = {
        name: [w for w in tokenizer.cut(text, name) if w.strip()] for name in tokenizer.criteria
    }
    engine, calls = tokenizer.segmenter.engine, []
    emit = engine.emit
    monkeypatch.setattr(engine, "emit", lambda *arguments: calls.append(1) or emit(*arguments))
    doc = tokenizer.compare(text)
    (doc,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert {
        n: [s.text for s in group if s.text.strip()] for n, group in doc.spans.items()
    } == expected
    assert (doc.text, len(calls)) == (text, 1)
    assert list(tokenizer.compare("", ["ctb"]).spans) == ["ctb"]


def test_matchers_rulers_docbin_and_displacy():
    nlp = spacy_mcws.install(spacy.blank("zh"), criterion="ctb")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "姚明"}])
    (doc,) = DocBin(docs=[nlp(TEXT)], store_user_data=True).get_docs(nlp.vocab)
    matcher, phrases = Matcher(nlp.vocab), PhraseMatcher(nlp.vocab)
    matcher.add("GO_ON", [[{"TEXT": "继续"}, {}]])
    phrases.add("TALK", [nlp.make_doc("讨论问题")])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["继续讨论"]
    assert [span._.traditional for span in phrases(doc, as_spans=True)] == ["討論問題"]
    assert "PERSON" in displacy.render(doc, style="ent")


@pytest.mark.slow
def test_the_config_recipe_trains_a_tagger_on_our_tokens(root, pipelines, tmp_path):
    from spacy.cli.train import train

    gold = Doc(
        pipelines["native"].vocab, ["姚明", "进入", "决赛"], [False] * 3, tags=["NR", "VV", "NN"]
    )
    DocBin(docs=[gold] * 4).to_disk(tmp_path / "gold.spacy")
    overrides = {f"paths.{part}": str(tmp_path / "gold.spacy") for part in ("train", "dev")}
    train(root / "configs/tagger.cfg", tmp_path, overrides=overrides | {"training.max_steps": 20})
    doc = spacy.load(tmp_path / "model-last")(gold.text)
    assert [(t.text, t.tag_) for t in doc] == [(t.text, t.tag_) for t in gold]
