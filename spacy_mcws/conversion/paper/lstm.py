"""The LSTM language model of Traditional tokens: two layers of 512 cells."""

import math

import torch
from torch import Tensor, nn

from ...files.storage import pack, unpack
from .mapping import END, UNKNOWN, model_token

_KIND = "LSTM language model"
_VERSION = 1

State = tuple[Tensor, Tensor]


class LstmLanguageModel(nn.Module):
    def __init__(self, *, vocabulary: list[str], n_unknown: int) -> None:
        """`n_unknown` is the number of distinct tokens that share the entry `<unk>`."""
        super().__init__()
        self.vocabulary = vocabulary
        self.n_unknown = n_unknown
        self._ids = {token: n for n, token in enumerate(vocabulary)}
        self.embedding = nn.Embedding(len(vocabulary), 256)
        self.lstm = nn.LSTM(256, 512, num_layers=2)
        # The output layer is the embedding again, which halves what there is to learn.
        self.projection = nn.Linear(512, 256)
        self.bias = nn.Parameter(torch.zeros(len(vocabulary)))
        nn.init.normal_(self.embedding.weight, std=1 / 16)

    def encode(self, tokens: list[str]) -> Tensor:
        unknown = self._ids[UNKNOWN]
        return torch.tensor([self._ids.get(model_token(token), unknown) for token in tokens])

    def forward(self, ids: Tensor, state: State | None) -> tuple[Tensor, State]:
        outputs, following = self.lstm(16 * self.embedding(ids), state)
        return self.projection(outputs), following

    @torch.inference_mode()
    def choose(self, candidates: list[list[str]]) -> list[list[float]]:
        """Score each token's candidates from left to right, feeding the best to the next cell."""
        scores = []
        unread, state = [END], None
        for forms in candidates:
            logits = [0.0]
            if len(forms) > 1:
                outputs, state = self(self.encode(unread), state)
                ids, unread = self.encode(forms), []
                shares = math.log(self.n_unknown) * (ids == self._ids[UNKNOWN])
                logits = (self.embedding(ids) @ outputs[-1] + self.bias[ids] - shares).tolist()
            scores.append(logits)
            unread.append(forms[logits.index(max(logits))])
        return scores

    def to_bytes(self) -> bytes:
        arrays = {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}
        meta = {"vocabulary": self.vocabulary, "n_unknown": self.n_unknown}
        return pack(_KIND, _VERSION, arrays, meta)

    @classmethod
    def from_bytes(cls, data: bytes) -> "LstmLanguageModel":
        arrays, meta = unpack(_KIND, _VERSION, data)
        model = cls(**meta)
        model.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        return model.eval()
