"""The teacher: BERT's masked-word head, fine-tuned to correct the baseline's choice of form."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from tqdm import trange
from transformers import AutoTokenizer, BertForMaskedLM

from ...files.storage import Arrays
from ...network.int8 import use_int8
from ...network.layers import use_onednn
from ...network.precision import usable_precision
from .queries import Query

_BATCH_SIZE = 64
_CALIBRATION_RATE = 2e-2


class Teacher(nn.Module):
    def __init__(self, name: str, tuned_layers: int) -> None:
        super().__init__()
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._ids = self._tokenizer.get_vocab()
        model = BertForMaskedLM.from_pretrained(name).eval().requires_grad_(False)
        self.bert, self.head = model.bert, model.cls.predictions
        self.tuned = nn.ModuleList([*self.bert.encoder.layer[-tuned_layers:], self.head.transform])
        self.tuned.requires_grad_(True)
        use_onednn(self.bert)
        if usable_precision("int8", model.device) == "int8":
            use_int8(self.bert.encoder.layer[:-tuned_layers])
        # BERT leans to the form that Simplified text has too, which a bias for each form undoes.
        self.form_bias = nn.Parameter(torch.zeros(len(self._ids)))
        self.prior_share = nn.Parameter(torch.tensor(0.5))

    def forward(self, queries: Sequence[Query]) -> Tensor:
        """The logits of each query's forms."""
        special = self._tokenizer
        tokens = self._encode(
            [
                [special.cls_token, *q.left, special.mask_token, *q.right, special.sep_token]
                for q in queries
            ]
        )
        forms = self._encode([list(query.priors) for query in queries])
        priors = [torch.tensor(list(query.priors.values())) for query in queries]
        states = self.bert(tokens, tokens != special.pad_token_id)[0]
        state = self.head.transform(states[tokens == special.mask_token_id])
        logits = (self.head.decoder.weight[forms] * state[:, None]).sum(2) + self.head.bias[forms]
        logits = logits + self.form_bias[forms] + self.prior_share * pad_sequence(priors, True)
        return logits.masked_fill(forms == special.pad_token_id, -1e4)

    def fine_tune(self, queries: Sequence[Query], rate: float) -> None:
        """One pass, so the accuracy that the progress bar shows is on unseen examples."""
        groups: list[dict] = [
            {"params": self.tuned.parameters()},
            {"params": [self.form_bias, self.prior_share], "lr": _CALIBRATION_RATE},
        ]
        optimizer = torch.optim.Adam(groups, rate, fused=True)
        progress = trange(0, len(queries), _BATCH_SIZE, desc="Fine-tuning", mininterval=10)
        n_steps, n_right, n_baseline = len(progress), 0, 0
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 20, 1 - step / max(n_steps, 1))
        )
        for start in progress:
            batch = queries[start : start + _BATCH_SIZE]
            answers = torch.tensor([list(query.priors).index(query.answer) for query in batch])
            logits = self(batch)
            optimizer.zero_grad()
            nn.functional.cross_entropy(logits, answers).backward()
            optimizer.step()
            schedule.step()
            n_right += int((logits.argmax(1) == answers).sum())
            n_baseline += int((answers == 0).sum())
            progress.set_postfix(right=n_right, baseline=n_baseline, refresh=False)

    @torch.inference_mode()
    def label(self, queries: Sequence[Query]) -> list[tuple[str, float]]:
        """Each query's best form, and its probability."""
        labels = []
        for start in range(0, len(queries), _BATCH_SIZE):
            batch = queries[start : start + _BATCH_SIZE]
            for query, probs in zip(batch, self(batch).softmax(1), strict=True):
                labels.append((list(query.priors)[probs.argmax()], round(float(probs.max()), 3)))
        return labels

    def tuned_weights(self) -> Arrays:
        return {n: p.detach().numpy() for n, p in self.named_parameters() if p.requires_grad}

    def load_weights(self, weights: Arrays) -> None:
        self.load_state_dict({name: torch.tensor(w) for name, w in weights.items()}, strict=False)

    def _encode(self, rows: list[list[str]]) -> Tensor:
        unknown = self._tokenizer.unk_token_id
        ids = [[self._ids.get(t, self._ids.get(t.lower(), unknown)) for t in row] for row in rows]
        return pad_sequence(list(map(torch.tensor, ids)), True, self._tokenizer.pad_token_id)
