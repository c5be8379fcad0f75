"""The tagger learns from its user's gold, and keeps what the gold does not speak of."""

import pickle
import subprocess
import sys
from itertools import product

import pytest
import spacy
import srsly
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_mcws import McwsError
from spacy_mcws.cli.adapt import adapt
from spacy_mcws.files.formats import Annotated
from spacy_mcws.tagging.loading import load_tagger

pytest.importorskip("torch")
pytestmark = pytest.mark.slow

FRAMES = ["医生让我吃{}。", "{}一天吃几次？", "家里的{}过期了。", "请问{}有副作用吗？"]
DRUGS = ["阿莫西林", "布洛芬", "红霉素", "阿司匹林", "胰岛素", "青霉素"]
GOLD = [
    {"text": frame.format(drug), "entities": [[at := frame.index("{"), at + len(drug), "DRUG"]]}
    for frame, drug in product(FRAMES, DRUGS)
]
TEXT, KEPT = "王小明在北京，医生让他吃链霉素。", [("王小明", "PERSON"), ("北京", "GPE")]


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def examples(nlp):
    return [Example.from_dict(nlp.make_doc(r["text"]), {"entities": r["entities"]}) for r in GOLD]


def test_adapt_learns_a_label_with_torch_alone(tmp_path):
    srsly.write_jsonl(tmp_path / "gold.jsonl", GOLD)
    hide = "import sys; sys.modules.update(dict.fromkeys(['gensim', 'jieba', 'scipy', 'sklearn']))"
    script = f"{hide}; from spacy_mcws.cli.app import main; main()"
    command = [sys.executable, "-c", script, "adapt", "gold.jsonl", "-o", "new", "--steps", "80"]
    report = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert "| entities | 0.00 |" in report and "New labels: DRUG." in report
    nlp = spacy.load(tmp_path / "new")
    assert entities(nlp(TEXT)) == [*KEPT, ("链霉素", "DRUG")]
    assert "DRUG" in nlp.get_pipe("mcws_tagger").labels
    assert nlp.meta["sources"][-1] == {"name": "adapted:tagger", "license": "unknown"}


def test_gold_with_nothing_for_the_tagger_is_refused(tmp_path):
    (tmp_path / "gold.txt").write_text("今天 天气 很 好\n我们 去 公园\n", "utf-8")
    with pytest.raises(McwsError, match="give a --name"):
        adapt(["-o", str(tmp_path / "new"), str(tmp_path / "gold.txt")])
    assert not (tmp_path / "new").exists()


def test_update_changes_what_is_found_and_saved():
    nlp = spacy.load("zh_mcws_open")
    losses = [nlp.update(examples(nlp))["mcws_tagger"] for _ in range(60)]
    assert losses[-1] < losses[0] / 2
    saved = spacy.load("zh_mcws_open").from_bytes(nlp.to_bytes())
    for each in (nlp, saved, pickle.loads(pickle.dumps(nlp))):
        assert entities(each(TEXT)) == [*KEPT, ("链霉素", "DRUG")]


def test_examples_with_nothing_that_it_writes_leave_it_alone():
    nlp = spacy.load("zh_mcws_open", config={"components.mcws_tagger.writes": ["tag"]})
    before = nlp.get_pipe("mcws_tagger").to_bytes()
    nlp.update(examples(nlp))
    assert nlp.get_pipe("mcws_tagger").to_bytes() == before


def test_spacy_train_teaches_it(root, tmp_path):
    docs = [example.reference for example in examples(spacy.load("zh_mcws_open"))]
    DocBin(docs=docs).to_disk(tmp_path / "gold.spacy")
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "gold.spacy"))
    steps = {"training.max_steps": 60, "training.eval_frequency": 60}
    train(root / "configs/teach.cfg", tmp_path, overrides=paths | steps)
    assert entities(spacy.load(tmp_path / "model-best")(TEXT)) == [*KEPT, ("链霉素", "DRUG")]


def test_tags_are_learned_from_new_ones_and_universal_ones():
    from spacy_mcws.training.tagger.learner import Learner

    old = load_tagger("zh_mcws_open")
    gold = [
        Annotated(f"他吃了{d}", ["他", "吃", "了", d], ["PN", "VV", "AS", "MED"]) for d in DRUGS
    ]
    gold.append(Annotated("大家都来", ["大家", "都", "来"], upos=["PROPN", "ADV", "VERB"]))
    new = Learner(old).fit(gold, 60)
    assert new.tags == (*old.tags, "MED") and new.universal["MED"] in ("NOUN", "PROPN")
    assert new.tag(["他", "吃", "了", "链霉素"]).tags == ["PN", "VV", "AS", "MED"]
    assert new.tag(["大家", "都", "来"]).tags == ["NR", "AD", "VV"]
    words = ["王小明", "在", "北京", "工作"]
    assert new.tag(words) == old.tag(words)


def test_a_token_of_unknown_entity_keeps_its_answer_and_loc_is_any_place():
    nlp = spacy.load("zh_mcws_open")
    words, labels = ["王小明", "和", "李华", "在", "北京"], [None, "O", "B-per", "O", "B-LOC"]
    gold = Doc(nlp.vocab, words, [False] * 5, ents=labels)
    for _ in range(20):
        nlp.update([Example(nlp.make_doc(gold.text), gold)])
    assert entities(nlp(gold.text)) == [("王小明", "PERSON"), ("李华", "PERSON"), ("北京", "GPE")]
