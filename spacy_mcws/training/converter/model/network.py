"""A small network over a window of characters, for contexts that the linear model never saw."""

from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from ....conversion.model_file import (
    EMBEDDING_WIDTH,
    HIDDEN_WIDTH,
    MAX_CANDIDATES,
    N_TAGS,
    N_VOTE_KINDS,
    REGIONS,
    WINDOW,
)
from ....files.storage import Arrays
from ...kit.device import choose_device
from ...kit.fitting import fit
from ..settings import Settings
from .characters import Characters
from .examples import Examples, Origin
from .linear import style_shares, styled_as

# Each region's corpus, each region's other text, and the dictionaries.
_N_STYLES = 2 * len(REGIONS) + 1
_STYLE_VALUE = 0.7


class WindowNetwork(nn.Module):
    def __init__(self, *, char_vectors: Tensor, n_groups: int, n_origins: int) -> None:
        super().__init__()
        self.chars = nn.Embedding.from_pretrained(char_vectors.clone(), freeze=False)
        self.tags = nn.Embedding(N_TAGS, EMBEDDING_WIDTH)
        self.hidden = nn.Linear(WINDOW * EMBEDDING_WIDTH, HIDDEN_WIDTH)
        self.shared = nn.Parameter(torch.zeros(n_groups, MAX_CANDIDATES * HIDDEN_WIDTH))
        self.styled = nn.Parameter(torch.zeros(n_groups * _N_STYLES, MAX_CANDIDATES * HIDDEN_WIDTH))
        self.bias = nn.Parameter(torch.zeros(n_groups, MAX_CANDIDATES))
        self.origin_bias = nn.Parameter(torch.zeros(n_origins, n_groups, MAX_CANDIDATES))
        self.vote_weights = nn.Parameter(torch.zeros(N_VOTE_KINDS))
        nn.init.normal_(self.tags.weight, std=0.1)

    def forward(
        self,
        window: Tensor,
        tags: Tensor,
        votes: Tensor,
        groups: Tensor,
        styles: Tensor,
        origins: Tensor,
        style_values: Tensor,
    ) -> Tensor:
        hidden = self.hidden((self.chars(window) + self.tags(tags)).flatten(1)).relu()
        styled = self.styled.index_select(0, groups * _N_STYLES + styles) * style_values
        weights = self.shared.index_select(0, groups).add(styled, alpha=_STYLE_VALUE)
        logits = (weights.view(-1, MAX_CANDIDATES, HIDDEN_WIDTH) * hidden[:, None]).sum(2)
        kinds = torch.arange(N_VOTE_KINDS, device=votes.device)
        logits += (votes[..., None] >> kinds & 1).float() @ self.vote_weights
        return logits + self.bias[groups] + self.origin_bias[origins, groups] * style_values


def train_network(
    examples: Examples,
    characters: Characters,
    char_vectors: Tensor,
    settings: Settings,
    checkpoint: Path | None,
) -> WindowNetwork:
    device = choose_device(settings.gpu_id)
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    n_groups = len(characters.choices) + 1
    network = WindowNetwork(
        char_vectors=char_vectors,
        n_groups=n_groups,
        n_origins=len(examples.origins),
    ).to(device)
    origins = examples.origin_numbers
    keep_probs = _keep_probs(examples, n_groups, settings)
    # Adding the log of a candidate's chance to be drawn undoes the bias of the sampling.
    is_candidate = characters.forms[:n_groups, 0] > 0
    offsets = np.where(is_candidate, np.log(keep_probs), -1e4).astype(np.float32)
    epoch = examples.epoch(settings)
    chances = keep_probs[origins, examples.groups, examples.labels][epoch]
    order = np.concatenate(
        [
            random.permutation(epoch[random.random(len(epoch)) < chances])
            for _ in range(settings.network.epochs)
        ]
    )
    styles = np.array([_style(origin) for origin in examples.origins])
    borrowed = [styled_as(n, examples.origins, settings) for n in range(len(examples.origins))]
    owners = np.array([owner for owner, _ in borrowed])
    shares = np.array([[share] for _, share in borrowed], dtype=np.float32)

    def loss(batch: np.ndarray, rng: Random) -> Tensor:
        noise = np.random.default_rng(rng.getrandbits(62))
        origin, group = origins[batch], examples.groups[batch]
        owner = owners[origin]
        columns = (
            _with_noise(examples.evidence["window"][batch], noise, settings),
            _with_noise(examples.evidence["tags"][batch], noise, settings),
            examples.evidence["votes"][batch].astype(np.int32),
            *(group, styles[owner], owner, shares[origin]),
            *(offsets[origin, group], examples.labels[batch]),
        )
        *inputs, offset, labels = (torch.from_numpy(column).to(device) for column in columns)
        return nn.functional.cross_entropy(network(*inputs) + offset, labels)

    own, size = settings.network, settings.network.batch_size
    optimizer = torch.optim.AdamW(
        network.parameters(), own.rate, weight_decay=own.weight_decay, fused=device.type != "meta"
    )
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    inputs = [settings, examples.labels, examples.evidence["window"], char_vectors.numpy()]
    fit(network, optimizer, batches, loss, seed=settings.seed, checkpoint=checkpoint, inputs=inputs)
    return network


def export_network(network: WindowNetwork, origins: list[Origin], settings: Settings) -> Arrays:
    state = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    shape = (len(state["bias"]), -1, MAX_CANDIDATES, HIDDEN_WIDTH)
    shares = np.stack([style_shares(region, origins, settings) for region in REGIONS])
    styled = state["styled"].reshape(shape)[:, [_style(origin) for origin in origins]]
    weights = state["shared"].reshape(shape)
    weights = weights + _STYLE_VALUE * np.einsum("ro,gokh->grkh", shares, styled)
    bias = state["bias"][:, None] + np.einsum("ro,ogk->grk", shares, state["origin_bias"])
    arrays = {
        "char_vectors": state["chars.weight"],
        "tag_vectors": state["tags.weight"],
        "hidden_weights": np.vstack([state["hidden.weight"].T, state["hidden.bias"]]),
        "output_weights": np.concatenate([weights, bias[..., None]], 3) * settings.network.share,
    }
    return {name: array.astype(np.float16) for name, array in arrays.items()} | {
        "network_margin": np.array([settings.network.margin], dtype=np.float32),
        "vote_weights": state["vote_weights"] * np.float32(settings.network.share),
    }


def _style(origin: Origin) -> int:
    if origin.region is None:
        return _N_STYLES - 1
    return 2 * REGIONS.index(origin.region) + (origin.kind == "corpus")


def _keep_probs(examples: Examples, n_groups: int, settings: Settings) -> np.ndarray:
    """By origin, group and candidate: the chance to draw an example in an epoch."""
    counts = np.zeros((len(examples.origins), n_groups, MAX_CANDIDATES))
    np.add.at(counts, (examples.origin_numbers, examples.groups, examples.labels), 1)
    return np.minimum(1, settings.network.examples_per_candidate / np.maximum(counts, 1)) ** 0.75


def _with_noise(rows: np.ndarray, random: np.random.Generator, settings: Settings) -> np.ndarray:
    """Some of the context reads as unknown, so that no one neighbour is relied on."""
    is_kept = random.random(rows.shape) >= settings.network.drop_prob
    is_kept[:, WINDOW // 2] = True
    return (rows * is_kept).astype(np.int64)
