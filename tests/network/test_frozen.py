from dataclasses import replace

import pytest
import torch

from spacy_mcws.network.batch import Batch
from spacy_mcws.network.model import Network

transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

CHARS = "天地人山水日月"


@pytest.fixture
def frozen(random_model):
    """Makes a function from texts to scores, and the list of the rows that its encoder has read."""
    model = random_model()
    pieces = {piece: n for n, piece in enumerate(["[UNK]", "[CLS]", "[SEP]", *CHARS])}
    config = transformers.BertConfig(
        vocab_size=len(pieces), num_hidden_layers=1, hidden_size=24, intermediate_size=8
    )
    tokenizer = tokenizers.BertWordPieceTokenizer(pieces).to_str()
    description = {"config": config.to_dict(), "tokenizer": tokenizer}

    def make(seed, folder=None):
        torch.manual_seed(seed)
        network = Network(replace(model.weights.architecture, transformer=description))
        if folder:
            network.keep_states(folder)
        read = []
        network.transformer.register_forward_hook(lambda _, __, out: read.extend(out[0]))

        def scores(*texts):
            features = [model.vocabulary.featurizer(text) for text in texts]
            batch = Batch.of(features, network.device, texts)
            return network(batch, [0])[0][batch.mask]

        return scores, read

    return make


def test_kept_states_give_the_same_scores_and_no_text_is_read_twice(frozen, tmp_path):
    plain, _ = frozen(0)
    first, read = frozen(0, tmp_path)
    for texts in (["天地", "山水日月人", "天地"], ["日月", "山水日月人"]):
        torch.testing.assert_close(first(*texts), plain(*texts))
    assert len(read) == 3
    later, read = frozen(0, tmp_path)
    torch.testing.assert_close(later("日月", "天地"), plain("日月", "天地"))
    assert not read


def test_another_encoder_does_not_take_these_states(frozen, tmp_path):
    frozen(0, tmp_path)[0]("天地")
    torch.testing.assert_close(frozen(1, tmp_path)[0]("天地"), frozen(1)[0]("天地"))
