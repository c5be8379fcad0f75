"""BERT with a token a character, and a head for each field of `Targets`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ...network.batch import by_length, pad
from ...network.int8 import use_int8
from ...network.layers import use_onednn
from ...network.precision import usable_precision
from .fitting import CPU, cross_entropy, fit, shuffled_batches
from .targets import WIDTHS, Example

_LABEL_BATCH_CHARS = 700  # the states then stay in the cache
_IN_VOCABULARY = str.maketrans("“”‘’—…", "「」『』─⋯")


@dataclass(frozen=True, kw_only=True)
class Settings:
    bert: str
    n_layers: int
    n_frozen_layers: int
    gold_epochs: int
    text_chars: int  # from each source
    batch_chars: int
    learn_rate: float
    head_learn_rate: float


class Teacher(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._tokenizer = AutoTokenizer.from_pretrained(settings.bert)
        # Training is too short to overfit, and dropout is slow on a CPU.
        self.encoder = AutoModel.from_pretrained(
            settings.bert,
            num_hidden_layers=settings.n_layers,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # twice as fast to train in bfloat16
            add_pooling_layer=False,
        )
        use_onednn(self.encoder)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[: settings.n_frozen_layers].requires_grad_(False)
        self.heads = nn.Linear(self.encoder.config.hidden_size, sum(WIDTHS))

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, ...]:
        """Each head's scores: texts × characters × labels."""
        ids = pad(list(map(self._ids, texts)), CPU)
        states = self.encoder(ids, attention_mask=ids != 0).last_hidden_state
        return self.heads(states[:, 1:-1]).split(WIDTHS, 2)

    def _ids(self, text: str) -> np.ndarray:
        tokens = ["[CLS]", *map(str.lower, text.translate(_IN_VOCABULARY)), "[SEP]"]
        return np.array(self._tokenizer.convert_tokens_to_ids(tokens))


def train_teacher(
    gold: list[Example], others: list[Example], settings: Settings, seed: int
) -> Teacher:
    torch.manual_seed(seed)
    teacher = Teacher(settings)
    is_fast = usable_precision("bfloat16", CPU) == "bfloat16"
    examples = gold * settings.gold_epochs + others

    def loss(indices: list[int]) -> Tensor:
        texts, targets = zip(*(examples[index] for index in indices), strict=True)
        with torch.autocast("cpu", torch.bfloat16, enabled=is_fast):
            heads = zip(teacher(texts), zip(*targets, strict=True), strict=True)
        return torch.stack([cross_entropy(s, pad(t, CPU, np.float32)) for s, t in heads]).sum()

    groups = [
        {"params": teacher.encoder.parameters(), "lr": settings.learn_rate},
        {"params": teacher.heads.parameters(), "lr": settings.head_learn_rate},
    ]
    texts = [text for text, _ in examples]
    batches = shuffled_batches(texts, 1, settings.batch_chars, random.Random(seed))
    fit(teacher, torch.optim.AdamW(groups, fused=True), batches, loss)
    return teacher


@torch.inference_mode()
def label(teacher: Teacher, texts: Sequence[str]) -> np.ndarray:
    """The heads' probabilities side by side, for all the characters of the texts in a row."""
    if usable_precision("int8", CPU) == "int8":
        use_int8(teacher.encoder)
    starts = np.cumsum([0, *map(len, texts)])
    probs = np.empty((starts[-1], sum(WIDTHS)), dtype=np.float16)
    groups = by_length(range(len(texts)), lambda i: len(texts[i]), _LABEL_BATCH_CHARS)
    for group in tqdm(groups, "label", unit="batch", mininterval=10):
        heads = teacher([texts[i] for i in group])
        for i, rows in zip(group, torch.cat([s.softmax(2) for s in heads], 2), strict=True):
            probs[starts[i] : starts[i + 1]] = rows[: len(texts[i])]
    return probs
