"""Training the paper's LSTM language model."""

from collections import Counter
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from ....conversion.paper.lstm import LstmLanguageModel
from ....conversion.paper.mapping import END, UNKNOWN
from ...kit.device import choose_device
from ...kit.fitting import fit

_MOST_TOKENS = 12_000
_N_STREAMS = 32
_STREAM_LENGTH = 16
_RATE = 3e-3


def train_lstm(
    sentences: list[list[str]],
    *,
    n_steps: int,
    seed: int,
    gpu_id: int = -1,
    checkpoint: Path | None = None,
) -> LstmLanguageModel:
    torch.manual_seed(seed)
    tokens = [token for sentence in sentences for token in (*sentence, END)]
    counts = Counter(tokens)
    known = dict(counts.most_common(_MOST_TOKENS))
    known[UNKNOWN] = 1 + counts.total() - sum(known.values())
    model = LstmLanguageModel(vocabulary=list(known), n_unknown=max(1, len(counts) - _MOST_TOKENS))
    # Starting from the unigram model saves the first hundred steps.
    model.bias.data = torch.tensor(list(known.values())).div(len(tokens)).log()

    ids = model.encode(tokens)
    starts = torch.arange(_N_STREAMS) * len(ids) // _N_STREAMS
    device = choose_device(gpu_id)
    model.to(device)
    state = None  # carried from one batch to the next. A run that resumes starts it anew.

    def loss(step: int, _: Random) -> Tensor:
        nonlocal state
        offsets = step * _STREAM_LENGTH + torch.arange(_STREAM_LENGTH + 1)
        batch = ids[(offsets[:, None] + starts) % len(ids)].to(device)
        outputs, (hidden, cells) = model(batch[:-1], state)
        state = hidden.detach(), cells.detach()
        logits = nn.functional.linear(outputs.flatten(0, 1), model.embedding.weight, model.bias)
        return nn.functional.cross_entropy(logits, batch[1:].flatten())

    fused = device.type != "meta"
    optimizer = torch.optim.Adam(model.parameters(), _RATE, betas=(0.9, 0.99), fused=fused)
    inputs = [ids.numpy()]
    fit(model, optimizer, range(n_steps), loss, seed=seed, checkpoint=checkpoint, inputs=inputs)
    return model.eval()
