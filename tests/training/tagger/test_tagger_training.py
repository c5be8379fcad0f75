import json
import random

import numpy as np
import pytest
import spacy
import srsly
import torch

from spacy_mcws import McwsError
from spacy_mcws.model.saved import Model
from spacy_mcws.native.engine import NativeEngine
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.tagging._decoding import gaps_of
from spacy_mcws.tagging.labels import KINDS, TAGS
from spacy_mcws.tagging.tagger import TAGGER_FILE, Tagger
from spacy_mcws.training.commands import tagger as steps
from spacy_mcws.training.data.dictionaries import folding_alphabet
from spacy_mcws.training.segmenter.embeddings import Embeddings
from spacy_mcws.training.tagger import student, variation, vocabulary
from spacy_mcws.training.tagger.joining import join
from spacy_mcws.training.tagger.targets import GOLD_KINDS, Targets, entity_targets

NAMES, WORDS = ["王芳", "李强", "张伟", "刘洋"], ["今天", "喜欢", "学习", "朋友", "讨论", "问题"]
TEXT = "simplified/open/cn_tatoeba"


@pytest.fixture
def embeddings(monkeypatch):
    monkeypatch.setattr(vocabulary, "jieba_entries", lambda: [("朋友", 9, "n"), ("学习", 9, "v")])
    monkeypatch.setattr(vocabulary, "cedict_entries", list)
    monkeypatch.setattr(variation, "personal_names", lambda: (NAMES, {}))
    chars, rng = sorted(set("".join(NAMES + WORDS))), np.random.default_rng(0)
    vectors = [rng.normal(0, 0.4, (len(keys), 16)).astype(np.float32) for keys in (chars, WORDS)]
    return Embeddings(folding_alphabet(), chars, vectors[0], WORDS, vectors[1])


@pytest.fixture
def config(root, tiny_bert, tmp_path, monkeypatch):
    """A project whose spaCy pipeline is untrained, so only the gold knows the names."""
    monkeypatch.chdir(tmp_path)
    nlp = spacy.blank("zh")
    tagger = nlp.add_pipe("tagger")
    for tag in TAGS:
        tagger.add_label(tag)
    nlp.initialize()
    nlp.to_disk("untrained")
    rng, gold = random.Random(0), []
    for _ in range(150):
        words, at = rng.sample(WORDS, 4), rng.randrange(5)
        words.insert(at, rng.choice(NAMES))
        gold.append({"text": "".join(words), "entities": [[2 * at, 2 * at + 2, "PER"]]})
    for folder in ("data/names", "data/simplified/open", "assets", "embeddings"):
        (tmp_path / folder).mkdir(parents=True)
    srsly.write_jsonl("data/names/train.jsonl", gold)
    (tmp_path / f"data/{TEXT}.txt").write_text("\n".join(row["text"] for row in gold), "utf-8")
    terms = {"credit": "us", "license": "MIT", "commercial": True}
    names = ("untrained", "names", str(tiny_bert), TEXT)
    srsly.write_yaml("assets/sources.yml", {name: dict(terms) for name in names})
    config = spacy.util.load_config(root / "configs/open-tagger.cfg")
    config["data"] |= {"pipeline": "untrained", "names": "names", "text": {TEXT: 2000}}
    config["teacher"] |= {"bert": str(tiny_bert), "n_layers": 1, "n_frozen_layers": 0}
    config["teacher"] |= {"text_chars": 100, "batch_chars": 50, "head_learn_rate": 0.1}
    config["student"] |= {"width": 16, "batch_chars": 100, "learn_rate": 0.05, "gold_weight": 1}
    config.to_disk("tagger.cfg")
    return tmp_path / "tagger.cfg"


def test_the_steps_carry_the_golds_names_to_the_student(config, embeddings, tmp_path, monkeypatch):
    data, teacher, labels, more, out = map(tmp_path.joinpath, ["data", *"abcd"])
    vectors, segmenter = tmp_path / "embeddings/file", tmp_path / "embeddings"
    embeddings.to_disk(vectors)
    (segmenter / "sources.json").write_text("[]")
    cutter = load_cutter("zh_mcws_open")
    monkeypatch.setattr("spacy_mcws.native.load_cutter.load_cutter", lambda _: cutter)
    steps.teacher(config, data, teacher)
    steps.label(config, data, teacher, labels)
    steps.relabel(config, labels, segmenter, more)
    steps.student(config, labels, more, segmenter, vectors, out)
    tagger = Tagger((out / TAGGER_FILE).read_bytes())
    assert tagger.tag(["朋友", "喜欢", "李强", "学习"]).entities == [(2, 3, "PERSON")]
    assert {"untrained", "names", TEXT} < set(json.loads((out / "sources.json").read_text()))


def test_names_that_bar_commercial_use_are_refused(config, tmp_path):
    manifest = srsly.read_yaml("assets/sources.yml")
    manifest["names"]["commercial"] = False
    srsly.write_yaml("assets/sources.yml", manifest)
    with pytest.raises(McwsError, match="cannot learn from names"):
        steps.teacher(config, tmp_path / "data", tmp_path / "out")


def test_the_native_engine_scores_as_torch_does(root, embeddings):
    torch.manual_seed(0)
    settings = spacy.util.load_config(root / "configs/open-tagger.cfg")["student"]
    network = student.new_network(embeddings, student.Settings(**settings))
    for name, weights in network.named_parameters():
        if "weight_ih" in name:  # large enough for the cuts to matter
            torch.nn.init.normal_(weights, std=0.2)
    model = Model(vocabulary.build_vocabulary(embeddings), network.to_weights())
    found = []
    for words in (["王芳", "喜欢", "学习"], ["王", "芳喜欢学", "习"]):
        lesson = variation.Lesson("".join(words), None, bytearray(gaps_of(words)))
        expected = student.scores(network, model.vocabulary, [lesson], 0).detach().numpy()
        found.append(NativeEngine(model).score(lesson.text, gaps_of(words)))
        assert found[-1] == pytest.approx(expected, abs=0.03)
    assert found[0] != pytest.approx(found[1], abs=0.06)


def test_the_gold_says_where_a_place_is_and_the_pipeline_what_kind():
    tags = np.eye(len(TAGS))[[0] * 3]
    names = entity_targets(3, [(0, 1, "LOC"), (1, 2, "LOC")], GOLD_KINDS)
    targets = Targets(tags, entity_targets(3, [(0, 1, "FAC"), (2, 3, "DATE")], KINDS), names)
    expected = entity_targets(3, [(0, 1, "FAC"), (1, 2, "GPE"), (2, 3, "DATE")], KINDS)
    assert join(targets, targets, 0.5, 1) == pytest.approx(np.hstack([tags, expected]), abs=0.02)
