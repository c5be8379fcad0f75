import os
import sys
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
# A second thread gains nothing at these sizes, here or in a subprocess.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# All that trains or starts torch, Ray or many processes. Other slow tests have a mark of their own.
SLOW_FIXTURES = {"project", "random_model", "tiny_bert", "local_ray", "hide_torch", "shared"}
SLOW_PATHS = {
    *("network", "project", "training", "test_adapt.py", "test_building.py", "test_install.py"),
    *("test_kernels.py", "test_libraries.py", "test_processes.py", "test_running.py"),
    "test_streams.py",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if (
            SLOW_FIXTURES.intersection(item.fixturenames)
            or SLOW_PATHS.intersection(item.path.relative_to(ROOT).parts)
            or any(isinstance(value, str) and value == "torch" for value in parameters)
        ):
            item.add_marker(pytest.mark.slow)
        # One worker runs all that needs the trained project, so that it is trained once.
        if "project" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("project"))


@pytest.fixture(scope="session", autouse=True)
def outside_the_checkout(tmp_path_factory):
    """Or subprocesses and Ray's workers import the checkout in place of the installed package."""
    with chdir(tmp_path_factory.mktemp("cwd")):
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    if not (ROOT.parent / "shared" / "corpora").is_dir():
        pytest.skip("needs the data in ../shared")
    return ROOT.parent / "shared"


@pytest.fixture(scope="session")
def load():
    def load(name="zh_mcws_open", **settings):
        overrides = {f"nlp.tokenizer.{key}": value for key, value in settings.items()}
        return spacy.load(name, config=overrides)

    return load


@pytest.fixture(scope="session")
def pipelines(load):
    """One pipeline an engine, which many tests share: do not change them."""

    class Pipelines(dict):
        def __missing__(self, engine):
            if engine == "torch":
                pytest.importorskip("torch")
            return self.setdefault(engine, load(engine=engine))

    return Pipelines()


@pytest.fixture(params=["native", "torch"])
def nlp(request, pipelines):
    """Each engine in turn. User words are taken out again afterwards."""
    nlp = pipelines[request.param]
    yield nlp
    nlp.tokenizer.remove_words(nlp.tokenizer.user_words)


@pytest.fixture(scope="session")
def random_model():
    """Makes a small untrained model that knows a few characters, bigrams and words."""
    torch = pytest.importorskip("torch")

    from spacy_mcws.model.architecture import Architecture
    from spacy_mcws.model.saved import Model
    from spacy_mcws.network.network import Network
    from spacy_mcws.text.alphabet import Alphabet
    from spacy_mcws.text.lexicon import criterion_bit, word_table
    from spacy_mcws.text.vocabulary import Vocabulary, bigram_table

    alphabet = Alphabet(*[np.zeros((0, 2), dtype=np.uint32)] * 2)
    chars = "天地人山水日月"
    bigrams = [first + second for first in chars for second in chars]
    groups = [(["天地", "天地人"], 3), (["山水", "人山水日月"], criterion_bit(0))]
    groups.append((["日月", "水日"], criterion_bit(1)))
    vocabulary = Vocabulary(
        alphabet,
        np.array(list(map(ord, chars)), dtype=np.uint32),
        bigram_table(bigrams),
        word_table(groups, alphabet.keys),
    )

    def make(variant="model-1", shared_width=8, private_width=8, lexicon_width=4, bigram_width=6):
        torch.manual_seed(0)
        shape = Architecture(
            variant=variant,
            criteria=("one", "two"),
            n_shared_criteria=2,
            n_chars=len(chars) + 1,
            n_bigrams=len(bigrams) + 1,
            char_width=5,
            bigram_width=bigram_width,
            lexicon_width=lexicon_width,
            shared_width=shared_width,
            private_width=private_width,
        )
        network = Network(shape)
        # At the sizes of a trained model: torch's initial states would drown in the rounding.
        for name, weights in network.named_parameters():
            if name in ("embed.chars.weight", "embed.bigrams.weight"):
                torch.nn.init.normal_(weights, std=0.4)
            elif "weight_ih" in name:
                torch.nn.init.normal_(weights, std=2 / weights.shape[1] ** 0.5)
        return Model(vocabulary, network.to_weights())

    return make


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """The folder of a random BERT that reads 32 pieces at a time."""
    pytest.importorskip("spacy_transformers")
    import torch
    from transformers import BertConfig, BertForMaskedLM

    chars = "。天地人山水日月王芳李强张伟刘洋今喜欢学习和的朋友在图书馆讨论问题头发甲乙丙丁戊己庚辛"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "go", "##ing", *chars]
    shape = {"hidden_size": 32, "intermediate_size": 16, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(pieces), num_hidden_layers=2, max_position_embeddings=32, **shape
    )
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("bert")
    BertForMaskedLM(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    return folder


@pytest.fixture(scope="session")
def bert_model(tiny_bert):
    """Makes an untrained model whose shared layer is that BERT."""
    from spacy_mcws.training.data.corpora import Corpus
    from spacy_mcws.training.data.dictionaries import folding_alphabet
    from spacy_mcws.training.segmenter.embeddings import Embeddings
    from spacy_mcws.training.segmenter.start import new_model

    @cache
    def make(variant="light", shared_width=8):
        transformer = {"name": str(tiny_bert), "transformer_config": {}, "tokenizer_config": {}}
        widths = {"shared_width": shared_width, "private_width": 8, "lexicon_width": 4}
        layers = {"variant": variant, "transformer": transformer, **widths}
        corpora = [Corpus(name, [["天地", "人"]], [], [], []) for name in ("one", "two")]
        with mock.patch("spacy_mcws.training.segmenter.lexicon_words.dictionary_words", dict):
            return new_model(corpora, Embeddings.empty(folding_alphabet()), layers, seed=0)

    return make


@pytest.fixture(scope="session")
def ray_home(tmp_path_factory):
    """One for the process: Ray writes its token here at the first start, and later ones read it."""
    home = tmp_path_factory.mktemp("home")
    # Without this file Ray asks the clouds' metadata addresses where it is, even with no reports.
    (home / "ray_bootstrap_config.yaml").write_text("{}", encoding="utf-8")
    return home


@pytest.fixture
def local_ray(monkeypatch, ray_home):
    """Keeps a Ray that the test starts from contacting any other host."""
    monkeypatch.setenv("HOME", str(ray_home))
    monkeypatch.setenv("USERPROFILE", str(ray_home))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system: loopback only


@pytest.fixture(autouse=True)
def ieee_floats():
    """Training flushes denormals for the rest of its process, which hypothesis refuses."""
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def hide_torch():
    """The first lines of a script that is to run as if torch were not installed."""
    return """
import sys
from importlib import metadata

# spacy-transformers cannot be installed without torch, and spaCy would load its entry points.
installed = [each for each in metadata.distributions() if "transformers" not in each.name]
metadata.distributions = lambda: installed
sys.modules["torch"] = None
"""


@pytest.fixture
def one_device():
    """Within it, an operation on tensors of two devices fails, as on a GPU. On torch's device
    `meta`, which has no values, many would pass."""
    torch = pytest.importorskip("torch")
    from torch.utils._python_dispatch import TorchDispatchMode
    from torch.utils._pytree import tree_leaves

    reads = torch.ops.aten.is_nonzero, torch.ops.aten.item, torch.ops.aten._local_scalar_dense

    class OneDevice(TorchDispatchMode):
        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            tensors = [each for each in tree_leaves((args, kwargs)) if torch.is_tensor(each)]
            devices = {tensor.device for tensor in tensors if tensor.dim()}
            assert len(devices) < 2 or operation is torch.ops.aten.copy_.default, operation
            if operation.overloadpacket in reads and args[0].is_meta:
                return False  # transformers asks whether a mask may be left out
            return operation(*args, **kwargs or {})

        @contextmanager
        def until_read(self):
            """For code that ends by taking its result to the CPU."""
            with self, pytest.raises(NotImplementedError, match="Cannot copy out of meta"):
                yield

    return OneDevice()
