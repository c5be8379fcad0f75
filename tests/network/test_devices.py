"""Training and labelling on each device that is present."""

import itertools

import numpy as np
import pytest
import torch

from spacy_mcws.model.architecture import BASELINES, LIGHT, SHARED_PRIVATE
from spacy_mcws.network.layers import BiLSTM
from spacy_mcws.network.precision import in_bfloat16
from spacy_mcws.training.data.corpora import Corpus
from spacy_mcws.training.segmenter.batches import GoldBatch, TeacherBatch
from spacy_mcws.training.segmenter.labels import RAW, Passage
from spacy_mcws.training.segmenter.recipe import Recipe
from spacy_mcws.training.segmenter.teacher import Teacher
from spacy_mcws.training.segmenter.trainer import Trainer

IS_PRESENT = {"cpu": True, "cuda": torch.cuda.is_available(), "mps": torch.mps.is_available()}
SENTENCES = [["天地", "人"], ["山水", "日月", "人"]]
TEXTS = ["天地人", "山水日月人"]


@pytest.fixture(params=[name for name, is_present in IS_PRESENT.items() if is_present])
def device(request):
    return torch.device(request.param)


@pytest.fixture(params=[*SHARED_PRIVATE, *BASELINES, LIGHT])
def model(request, random_model):
    if request.param == LIGHT:
        return request.getfixturevalue("bert_model")()
    return random_model(request.param)


def test_gold_and_labels_are_learned_across_a_checkpoint(model, device, tmp_path):
    corpora = [Corpus("one", SENTENCES, [], [], [])]
    recipe = Recipe(n_steps=60, learn_rate=0.03, transformer_learn_rate=0.003, dropout_prob=0.02)
    labels = np.array([[1], [0], [1]], dtype=np.float32)
    batches = [
        GoldBatch("one", "one", SENTENCES, [0, 5]),
        TeacherBatch(["two"], [Passage("月水地", RAW, 0)], [labels]),
    ]
    first, second = (Trainer(model, corpora, recipe, device=device) for _ in range(2))
    checkpoint = first.resume(tmp_path / "checkpoint", "run")
    assert first.backward(batches[0]).device.type == device.type
    first.step()
    checkpoint.save(first.n_steps_done)
    second.resume(tmp_path / "checkpoint", "run")
    teacher = Teacher(second.fit(itertools.cycle(batches), ""), "float32", device)
    assert (teacher.logits(TEXTS, ["one"])[:, 0] > 0).tolist() == [0, 1, 1, 0, 1, 0, 1, 1]
    assert (teacher.logits(["月水地"], ["two"]) > 0).tolist() == labels.tolist()


def test_an_lstm_gives_nearly_the_same_states_in_bfloat16(device):
    layer = BiLSTM(input_width=4, width=4).to(device)
    inputs = torch.randn(2, 5, 4, device=device)
    arguments = (inputs, inputs), torch.ones(2, 5, dtype=torch.bool, device=device)
    with in_bfloat16(device):
        states = layer(*arguments)
    assert states.float().allclose(layer(*arguments), atol=0.02)


def test_no_step_mixes_devices(model, one_device):
    corpora = [Corpus("one", SENTENCES, [], [], [])]
    trainer = Trainer(model, corpora, Recipe(n_steps=9, bfloat16=True), device="meta")
    labels = np.ones((3, 1), dtype=np.float32)
    with one_device:
        assert trainer.backward(GoldBatch("one", "one", SENTENCES, [0, 5])).is_meta
        assert trainer.backward(
            TeacherBatch(["two"], [Passage("月水地", RAW, 0)], [labels])
        ).is_meta
    with one_device.until_read():
        Teacher(model, "bfloat16", torch.device("meta")).logits(TEXTS, ["one"])
