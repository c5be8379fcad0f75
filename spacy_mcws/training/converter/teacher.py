"""BERT's masked-word head as a teacher. It has read both scripts, and needs no training."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoTokenizer, BertForMaskedLM

from ...network.precision import usable_precision
from .doubts import Doubt

_BATCH_TOKENS = 2048
_VECTOR_WIDTH = 128


class Teacher:
    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._ids = self._tokenizer.get_vocab()
        model = BertForMaskedLM.from_pretrained(name).eval().requires_grad_(False)
        self._head = model.cls.predictions.transform
        self._rows = model.cls.predictions.decoder.weight.clone()
        self._bias = model.cls.predictions.decoder.bias
        self._encoder = model.bert.to(getattr(torch, usable_precision("bfloat16", model.device)))

    @torch.inference_mode()
    def score(self, doubts: Sequence[Doubt]) -> list[list[float]]:
        """The logit of each form in the masked place. One that BERT lacks gets the least."""
        by_length = defaultdict(list)
        for number, doubt in enumerate(doubts):
            by_length[len(doubt.left) + len(doubt.right) + 3].append(number)
        logits: list[list[float]] = [[] for _ in doubts]
        for length, numbers in by_length.items():
            for start in range(0, len(numbers), _BATCH_TOKENS // length):
                batch = numbers[start : start + _BATCH_TOKENS // length]
                tokens = torch.tensor([self._tokens(doubts[number]) for number in batch])
                states = self._encoder(tokens)[0][tokens == self._tokenizer.mask_token_id]
                for number, state in zip(batch, self._head(states.float()), strict=True):
                    logits[number] = self._logits(state, doubts[number].forms)
        return logits

    def character_vectors(self) -> tuple[str, np.ndarray]:
        """The characters that BERT knows, and the leading components of their embeddings."""
        chars = "".join(sorted(piece for piece in self._ids if len(piece) == 1))
        rows = self._rows[[self._ids[char] for char in chars]].numpy()
        centred = rows - rows.mean(0)
        _, axes = np.linalg.eigh(centred.T @ centred)
        return chars, centred @ axes[:, ::-1][:, :_VECTOR_WIDTH]

    def _tokens(self, doubt: Doubt) -> list[int]:
        tokenizer = self._tokenizer
        pieces = [tokenizer.cls_token, *doubt.left, tokenizer.mask_token, *doubt.right]
        unknown = tokenizer.unk_token_id
        return [
            self._ids.get(piece, self._ids.get(piece.lower(), unknown))
            for piece in (*pieces, tokenizer.sep_token)
        ]

    def _logits(self, state: torch.Tensor, forms: str) -> list[float]:
        known = {
            form: float(self._rows[self._ids[form]] @ state + self._bias[self._ids[form]])
            for form in forms
            if form in self._ids
        }
        return [round(known.get(form, min(known.values(), default=0)), 2) for form in forms]
