"""Character vectors to start the network from: a factorization of which characters meet."""

import numpy as np
import torch
from torch import Tensor

from ....conversion.model_file import EMBEDDING_WIDTH
from ..texts import Text
from .characters import Characters, encode

_DISTANCES = (-2, -1, 1, 2)
_MOST_CONTEXTS = 2500
_MOST_CHARACTERS = 4_000_000  # from one source
_SPREAD = 0.3


def character_vectors(sources: list[Text], characters: Characters, seed: int) -> Tensor:
    """A truncated SVD of positive pointwise mutual information."""
    torch.manual_seed(seed)
    rows = characters.table[characters.table[:, 0], 3].astype(np.int64)
    n_rows = int(rows.max()) + 1
    if n_rows <= 2 * EMBEDDING_WIDTH:
        return torch.randn(n_rows, EMBEDDING_WIDTH) * _SPREAD
    text = "\n".join("\n".join(source.lines)[:_MOST_CHARACTERS] for source in sources)
    stream = rows[encode(text)]
    contexts = np.where(stream < _MOST_CONTEXTS, stream, 0)
    information = torch.cat(
        [_information(stream, np.roll(contexts, distance), n_rows) for distance in _DISTANCES], 1
    )
    information = torch.nn.functional.normalize(information)
    vectors, strengths, _ = torch.svd_lowrank(
        information - information.mean(0), q=2 * EMBEDDING_WIDTH
    )
    vectors = torch.nn.functional.normalize((vectors * strengths.sqrt())[:, :EMBEDDING_WIDTH])
    return vectors * _SPREAD * EMBEDDING_WIDTH**0.5


def _information(stream: np.ndarray, contexts: np.ndarray, n_rows: int) -> Tensor:
    pairs = np.bincount(stream * _MOST_CONTEXTS + contexts, minlength=n_rows * _MOST_CONTEXTS)
    counts = torch.from_numpy(pairs).view(n_rows, -1).float().sqrt()
    expected = counts.sum(1, keepdim=True) * counts.sum(0) / counts.sum()
    return (counts / expected.clamp(min=1e-9)).clamp(min=1).log()
