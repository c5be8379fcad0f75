import pytest
import torch

from spacy_mcws.model.architecture import BASELINES, SHARED_PRIVATE
from spacy_mcws.network.batch import Batch, pad
from spacy_mcws.network.network import Network
from spacy_mcws.network.training_step import Objective, TrainingStep, losses
from spacy_mcws.training.segmenter.labels import word_ends
from spacy_mcws.training.segmenter.trainer import gold_tags

SENTENCES = [["天地", "人"], ["山水", "日月", "天", "地人"]]
CPU = torch.device("cpu")


def prepare(model, sentences=SENTENCES):
    features = [model.vocabulary.featurizer("".join(words)) for words in sentences]
    tags = pad([gold_tags(word_ends(words)) for words in sentences], CPU)
    return Network.from_weights(model.weights), Batch.of(features, CPU), tags


def part(name):
    first, second, *_ = name.split(".")
    return f"{first}.{second}" if first == "heads" else first


def moved_by_a_step(training_step, *arguments):
    before = {name: p.clone() for name, p in training_step.network.named_parameters()}
    training_step.backward(*arguments)
    training_step.step(0.01)
    return {part(n) for n, p in training_step.network.named_parameters() if not p.equal(before[n])}


@pytest.mark.parametrize("variant", SHARED_PRIVATE)
@pytest.mark.parametrize(
    ("loss", "reached"),
    [
        ("segmentation", {"embed", "shared", "heads.1"}),
        ("entropy", {"embed", "shared"}),
        ("discriminator", {"discriminator"}),
    ],
)
def test_where_each_loss_sends_its_gradient(random_model, variant, loss, reached):
    network, batch, tags = prepare(random_model(variant))
    losses(network, 1, batch, tags, Objective())[loss].backward()
    gradients = {name: p.grad for name, p in network.named_parameters() if p.grad is not None}
    assert {part(name) for name, grad in gradients.items() if grad.to_dense().any()} == reached


def test_the_entropy_loss_is_least_when_the_discriminator_cannot_tell(random_model):
    network, batch, tags = prepare(random_model())
    network.discriminator.bias.data = torch.tensor([3.0, -3.0])
    sure = losses(network, 0, batch, tags, Objective())["entropy"]
    network.discriminator.bias.data.zero_()
    assert losses(network, 0, batch, tags, Objective())["entropy"] < sure


def test_momentum_does_not_move_an_idle_private_layer(random_model):
    network, batch, tags = prepare(random_model())
    training_step = TrainingStep(network)
    common = {"embed", "shared", "discriminator"}
    assert moved_by_a_step(training_step, 0, batch, tags, Objective()) == common | {"heads.0"}
    assert moved_by_a_step(training_step, 1, batch, tags, Objective()) == common | {"heads.1"}
    assert moved_by_a_step(training_step, 0, batch, tags, Objective(freeze_shared=True)) == {
        "heads.0"
    }


@pytest.mark.parametrize("variant", SHARED_PRIVATE + BASELINES)
def test_every_variant_overfits(random_model, variant):
    network, batch, tags = prepare(random_model(variant))
    training_step = TrainingStep(network)
    for _ in range(60):
        loss = training_step.backward(0, batch, tags, Objective(dropout_prob=0))
        training_step.step(0.05)
    assert loss < 0.01


def test_padding_does_not_reach_a_short_text(random_model):
    model = random_model("model-3")
    network, together, _ = prepare(model)
    _, alone, _ = prepare(model, SENTENCES[:1])
    torch.testing.assert_close(network(together, [0])[:, :1, :3], network(alone, [0]))


def test_bfloat16_changes_the_losses_only_by_rounding(random_model):
    network, batch, tags = prepare(random_model())
    full, rounded = (
        losses(network, 0, batch, tags, Objective(dropout_prob=0, bfloat16=bfloat16))
        for bfloat16 in (False, True)
    )
    assert rounded["segmentation"].dtype == torch.float32
    assert rounded["segmentation"] != full["segmentation"]
    assert rounded["segmentation"].item() == pytest.approx(full["segmentation"].item(), rel=0.02)
