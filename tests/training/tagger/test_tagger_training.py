import random
import re
from dataclasses import fields

import numpy as np
import pytest
import spacy
import torch

from spacy_mcws import McwsError
from spacy_mcws.files.formats import Annotated
from spacy_mcws.model.saved import Model
from spacy_mcws.native.engine import NativeEngine
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.tagging._decoding import gaps_of
from spacy_mcws.tagging.labels import KINDS, TAGS
from spacy_mcws.training.data.dictionaries import folding_alphabet
from spacy_mcws.training.data.written import Written, parse_marked
from spacy_mcws.training.segmenter.embeddings import Embeddings
from spacy_mcws.training.tagger import numbers, student, variation, vocabulary
from spacy_mcws.training.tagger.cantonese import cantonese_lessons, penn_tags
from spacy_mcws.training.tagger.joining import join_entities
from spacy_mcws.training.tagger.lessons import Lesson, read
from spacy_mcws.training.tagger.targets import GOLD_KINDS, Labelled, entity_targets

NAMES, WORDS = ["王芳", "李强", "张伟", "刘洋"], ["今天", "喜欢", "学习", "朋友", "讨论", "aa"]


@pytest.fixture
def embeddings(monkeypatch):
    monkeypatch.setattr(vocabulary, "jieba_entries", lambda: [("朋友", 9, "n"), ("学习", 9, "v")])
    monkeypatch.setattr(vocabulary, "cedict_entries", list)
    chars, rng = sorted(set("".join(NAMES + WORDS))), np.random.default_rng(0)
    vectors = [rng.normal(0, 0.4, (len(keys), 16)).astype(np.float32) for keys in (chars, WORDS)]
    return Embeddings(folding_alphabet(), chars, vectors[0], WORDS, vectors[1])


def test_the_native_engine_scores_as_torch_does(root, embeddings):
    torch.manual_seed(0)
    block = spacy.util.load_config(root / "configs/open.cfg")["tagger"] | {"seed": 0}
    settings = student.Settings(**{f.name: block[f.name] for f in fields(student.Settings)})
    network = student.new_network(embeddings, ("ORG", "PERSON"), settings)
    for name, weights in network.named_parameters():
        if "weight_ih" in name or "lexicon" in name:  # large enough for cuts and lists to matter
            torch.nn.init.normal_(weights, std=0.2 if "weight_ih" in name else 0.5)
    found = []
    cuts = ["王芳", "喜欢", "学习"], ["王", "芳喜欢学", "习"]
    for words, people in [(cuts[0], NAMES), (cuts[1], NAMES), (cuts[0], [])]:
        known = vocabulary.build_vocabulary(embeddings, {"ORG": [], "PERSON": people})
        lesson = Lesson("".join(words), None, None, gaps_of(words))
        expected = network.head(0).scorer(read(network, known, [lesson])).detach().numpy()
        found.append(
            NativeEngine(Model(known, network.to_weights())).score(lesson.text, lesson.gaps)[0]
        )
        assert found[-1] == pytest.approx(expected, abs=0.03)
    assert all(found[0] != pytest.approx(other, abs=0.04) for other in found[1:])


def test_the_tagger_tells_letters_apart_and_starts_them_as_their_class(embeddings):
    own = vocabulary.for_tagging(embeddings, ["Ｇo 1988"] * 3 + ["go"] * 3, 99)
    assert own.alphabet.fold("Ｇo　１988頭") == "Go 1999头"
    start = embeddings.bigram_vectors[WORDS.index("aa")]
    assert np.array_equal(own.bigram_vectors[own.bigrams.index("go")], start)


def test_the_gold_says_where_a_place_is_and_the_marks_what_kind():
    names = entity_targets(3, [(0, 1, "LOC"), (1, 2, "LOC")], GOLD_KINDS)
    entities = entity_targets(3, [(0, 1, "FAC"), (2, 3, "DATE")])
    expected = entity_targets(3, [(0, 1, "FAC"), (1, 2, "GPE"), (2, 3, "DATE")])
    assert join_entities(entities, names, 1) == pytest.approx(expected, abs=0.02)


def test_a_swapped_name_or_number_keeps_its_kind_and_its_neighbours(monkeypatch):
    monkeypatch.setattr(variation, "personal_names", lambda _: (NAMES, {}))
    text, spans = parse_marked("请[王芳|PERSON]付[5元|MONEY]吧", "")
    line = Labelled(text, np.eye(len(TAGS), dtype=np.float16)[[0] * 7], entity_targets(7, spans))
    odds = variation.Odds(name_swap_prob=1, number_swap_prob=1, unlisted_prob=1)
    varied = variation.Variation([line], {"PERSON": NAMES}, load_cutter("zh_mcws_open"), odds)
    lessons = [varied.lesson(0, random.Random(seed)) for seed in range(30)]
    assert len({lesson.text for lesson in lessons}) == 30
    for lesson in lessons:
        end = len(lesson.text) - 1
        assert re.fullmatch("请..付.+吧", lesson.text) and lesson.unlisted == [(1, 3), (4, end)]
        assert variation.sure_entities(Labelled(*lesson[:3])) == [
            (1, 3, "PERSON"),
            (4, end, "MONEY"),
        ]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (10, "十"),
        (110, "一百一十"),
        (1005, "一千零五"),
        (20_030, "二万零三十"),
        (150_000, "十五万"),
    ],
)
def test_numerals(number, text):
    assert numbers.in_numerals(number) == text


def test_every_pattern_of_a_number_is_filled_in():
    rng = random.Random(0)
    made = "".join(numbers.made_up(kind, rng) for kind in numbers.KINDS for _ in range(500))
    assert not set("{}()|") & set(made) and "仟" in made


def test_cantonese_tags_become_penn_tags():
    words, own = map(str.split, ["我 嘅 平 机票 系 买 咗 嘅 喎", "r u a n v v u u y1"])
    assert " ".join(penn_tags(words, own)) == "PN DEG JJ NN VC VV AS DEC SP"
    (lesson,) = cantonese_lessons(
        [Annotated("佢買咗機票", ["佢", "買", "咗", "機票"], ["r", "v", "u", "n"])]
    )
    assert [TAGS[row.argmax()] for row in lesson.tags] == ["PN", "VV", "AS", "NN", "NN"]
    assert lesson.text == "佢买咗机票" and not lesson.entities.any()


def test_the_written_text_is_well_formed(root):
    written = Written(root / "assets/written")
    assert {kind for lines in written.marked() for _, e in lines for *_, kind in e} == set(KINDS)
    assert set(written.names()) < set(KINDS)
    with pytest.raises(McwsError, match="line 3: brackets"):
        parse_marked("[北京|CITY]", "line 3")
