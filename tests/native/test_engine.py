import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws import McwsError
from spacy_mcws.evaluation.scores import score
from spacy_mcws.files.formats import read_sentences
from spacy_mcws.files.storage import pack, unpack, write_files
from spacy_mcws.model.architecture import (
    BASELINES,
    FORMAT_VERSION,
    LEXICON_WEIGHTS,
    SHARED_PRIVATE,
    Weights,
)
from spacy_mcws.model.saved import VOCABULARY_FILE, WEIGHTS_FILE, Model
from spacy_mcws.native._network import KERNELS
from spacy_mcws.native.engine import NativeEngine
from spacy_mcws.pipeline.torch_engine import TorchEngine
from spacy_mcws.text._gaps import CUT, FREE, JOIN, viterbi
from spacy_mcws.text.lexicon import WORD_LISTS, word_list_bit, word_table

TEXTS = ["".join(random.Random(n).choices("天地人山水日月星", k=n)) for n in (1, 2, 33, 100)]
TEXTS.append("天地人山水日月")
WORDS = ["天地", "山水日", "日月人山", "人人天天地"]


@pytest.fixture(scope="module")
def crossed(random_model):
    model = random_model("crossed", 48, 32, 21, 32)
    return model, NativeEngine(model)


@pytest.mark.parametrize("variant", SHARED_PRIVATE + BASELINES)
@pytest.mark.parametrize(
    "widths", [(1, 1, 1, 1), (48, 32, 21, 32), (100, 37, 0, 50), (17, 48, 40, 3)]
)
def test_any_variant_and_width_follows_torch(random_model, monkeypatch, variant, widths):
    model = random_model(variant, *widths)
    expected = np.concatenate(TorchEngine(model).emit(TEXTS, [1, 0], None), axis=1)
    by_kernel = []
    for kernel in KERNELS:
        monkeypatch.setenv("MCWS_KERNEL", kernel)
        by_kernel.append(np.concatenate(NativeEngine(model).emit(TEXTS, [1, 0], None), axis=1))
    assert all(np.array_equal(found, by_kernel[0]) for found in by_kernel)
    variation = np.abs(expected - expected.mean(1, keepdims=True)).mean()
    assert np.abs(by_kernel[0] - expected).mean() < 0.15 * variation


@settings(max_examples=50)
@given(st.lists(st.text("天地人山水日月a𠮷", min_size=1, max_size=120), max_size=4), st.randoms())
def test_one_call_decodes_as_viterbi_does_the_scores_of_a_batch(crossed, texts, rng):
    model, engine = crossed
    hints = word_table([(["人山", "月天地"], 3)], model.vocabulary.alphabet.canonical)
    for text, scores in zip(texts, engine.emit(texts, [0, 1], hints), strict=True):
        constraints = bytearray(rng.choices([FREE, FREE, FREE, CUT, JOIN], k=len(text) + 1))
        expected = viterbi(scores[1], model.weights.transitions(1), text, constraints)
        assert engine.decode(text, 1, hints, constraints) == expected


def test_threads_that_share_an_engine_get_their_own_answers(crossed):
    def decode(text):
        return crossed[1].decode(text, 0, None, bytearray(len(text) + 1))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decode, TEXTS * 100)) == list(map(decode, TEXTS)) * 100


def test_a_text_that_the_network_cannot_read_is_refused(crossed):
    _, engine = crossed
    for text in ("", "天" * (2**20 + 1)):
        with pytest.raises(ValueError, match="1 to 1048576 characters"):
            engine.emit(["天", text], [0], None)
    with pytest.raises(ValueError, match=r"n \+ 1 gaps"):
        engine.decode("天地", 0, None, bytearray(2))


def test_each_word_list_reaches_the_network_as_it_does_in_torch(random_model):
    from spacy_mcws.network.network import Network

    small = random_model("crossed", 48, 32, 21, 32)
    shape = replace(small.weights.architecture, word_lists=WORD_LISTS)
    table = np.random.default_rng(0).normal(size=Network(shape).embed.lexicon.weight.shape)
    weights = Weights(shape, small.weights.arrays | {LEXICON_WEIGHTS: table.astype(np.float32)})
    groups = [([word], word_list_bit(name)) for word, name in zip(WORDS, WORD_LISTS, strict=True)]
    lexicon = word_table(groups, small.vocabulary.alphabet.keys)
    empty = word_table([], small.vocabulary.alphabet.keys)
    model = Model(replace(small.vocabulary, lexicon=lexicon), weights)
    expected, found, without = (
        np.concatenate(engine.emit(WORDS, [0], None), axis=1)
        for engine in (
            TorchEngine(model),
            NativeEngine(model),
            NativeEngine(Model(replace(small.vocabulary, lexicon=empty), weights)),
        )
    )
    assert np.abs(found - expected).mean() < 0.15 * np.abs(without - expected).mean()


def test_an_unknown_kernel_is_refused(random_model, monkeypatch):
    monkeypatch.setenv("MCWS_KERNEL", "sse9")
    with pytest.raises(McwsError, match="portable"):
        NativeEngine(random_model())


@pytest.mark.parametrize("criterion", ["pku", "msr", "as", "cityu", "ctb", "sxu", "cnc", "ud"])
def test_the_shipped_weights_lose_nothing_to_rounding(load, shared, criterion):
    pytest.importorskip("torch")
    gold = list(read_sentences(shared / "corpora" / criterion / "test.txt"))
    native, torch = (
        list(load("zh_mcws_pku", engine=engine).tokenizer.cut_many(map("".join, gold), criterion))
        for engine in ("native", "torch")
    )
    assert score(torch, native).f1 >= 99.8
    assert score(gold, native).f1 >= score(gold, torch).f1 - 0.05


@pytest.fixture(scope="module")
def files(random_model):
    return random_model().to_files()


@settings(max_examples=60)
@given(st.sampled_from([VOCABULARY_FILE, WEIGHTS_FILE]), st.floats(0, 0.999), st.booleans())
def test_a_damaged_file_is_an_error(files, name, where, truncate):
    data = bytearray(files[name])
    at = int(where * len(data))
    data[at:] = b"" if truncate else bytes([data[at] ^ 0x41]) + data[at + 1 :]
    with pytest.raises(McwsError, match="truncated or corrupt"):
        Model.from_files(files | {name: bytes(data)})


@pytest.mark.parametrize("share", [0, 0.001, 0.5])
def test_a_file_cut_short_on_disk_is_an_error(files, tmp_path, share):
    data = files[WEIGHTS_FILE]
    write_files(tmp_path, files | {WEIGHTS_FILE: data[: int(share * len(data))]})
    with pytest.raises(McwsError, match="truncated or corrupt"):
        Model.from_files({name: tmp_path / name for name in files})


def test_a_loaded_model_no_longer_needs_its_files(files, tmp_path):
    write_files(tmp_path, files)
    model = Model.from_files({name: tmp_path / name for name in files})
    for name in files:
        (tmp_path / name).write_bytes(b"")
    assert model.to_files() == files


def test_saved_bigrams_give_the_scores_that_their_floats_do(files):
    model = Model.from_files(files)
    floats = Model(model.vocabulary, Weights(model.weights.architecture, model.weights.arrays))
    saved, rounded_again = (NativeEngine(m).emit(TEXTS[3:4], [0], None) for m in (model, floats))
    assert np.array_equal(saved, rounded_again)


def test_a_file_from_a_later_release_asks_for_an_upgrade(files):
    later = pack("weights", 99, *unpack("weights", FORMAT_VERSION, files[WEIGHTS_FILE]))
    with pytest.raises(McwsError, match=r"version 99.*Upgrade"):
        Model.from_files(files | {WEIGHTS_FILE: later})


@pytest.mark.parametrize(
    "name", ["embed.chars.weight", "embed.bigrams.weight", "heads.0.scorer.bias"]
)
def test_arrays_that_do_not_fit_are_an_error_despite_a_good_checksum(random_model, name):
    model = random_model()
    arrays = model.weights.arrays | {name: model.weights.arrays[name][:2]}
    with pytest.raises(ValueError, match="do not fit"):
        cut_short = Model(model.vocabulary, Weights(model.weights.architecture, arrays))
        NativeEngine(cut_short).emit(TEXTS, [0], None)


def test_saving_a_loaded_model_changes_no_byte(files):
    assert Model.from_files(files).to_files() == files
