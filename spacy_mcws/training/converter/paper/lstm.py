"""Training the paper's LSTM language model."""

from collections import Counter

import torch
from torch import nn
from tqdm import trange

from ....conversion.paper.lstm import LstmLanguageModel
from ....conversion.paper.mapping import END, UNKNOWN

_MOST_TOKENS = 12_000
_N_STREAMS = 32
_STREAM_LENGTH = 16
_RATE = 3e-3


def train_lstm(sentences: list[list[str]], *, n_steps: int, seed: int) -> LstmLanguageModel:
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
    optimizer = torch.optim.Adam(model.parameters(), betas=(0.9, 0.99), fused=True)
    state = None
    progress = trange(n_steps, desc="LSTM", unit="batch", mininterval=2)
    for step in progress:
        offsets = step * _STREAM_LENGTH + torch.arange(_STREAM_LENGTH + 1)
        batch = ids[(offsets[:, None] + starts) % len(ids)]
        outputs, (hidden, cells) = model(batch[:-1], state)
        state = hidden.detach(), cells.detach()
        logits = nn.functional.linear(outputs.flatten(0, 1), model.embedding.weight, model.bias)
        loss = nn.functional.cross_entropy(logits, batch[1:].flatten())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.param_groups[0]["lr"] = _RATE * min((step + 1) / 30, 1 - step / n_steps)
        optimizer.step()
        progress.set_postfix(perplexity=round(loss.exp().item()), refresh=False)
    return model.eval()
