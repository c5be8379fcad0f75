"""The criterion `jieba`: our words, joined where jieba's dictionary has them as one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from ...model.cutter import Cutter
from ..data.dictionaries import folding_alphabet, jieba_entries
from ..data.held_out import HeldOut
from .adapt import learn_criterion
from .selection import raw_passages

_MOST_JOINED = 6  # words


@dataclass(frozen=True, kw_only=True)
class Settings:
    trained: str
    base: str
    text_chars: int
    n_steps: int
    seed: int


def add_jieba(
    cutter: Cutter,
    text_paths: Sequence[Path],
    held_out: HeldOut,
    settings: Settings,
    device: torch.device,
    checkpoint: Path,
) -> None:
    counts = {word: count for word, count, _ in jieba_entries()}
    texts = [p.text for p in raw_passages(text_paths, settings.text_chars, held_out, settings.seed)]
    # The dictionary is Simplified, and the network reads both scripts alike.
    cuts = cutter.cut_many(map(folding_alphabet().canonicalize, texts), settings.base)
    log_total = math.log(sum(counts.values()))
    sentences = [joined(words, counts, log_total) for words in cuts]
    model = learn_criterion(
        cutter.segmenter.model,
        "jieba",
        sentences,
        base=settings.base,
        n_steps=settings.n_steps,
        seed=settings.seed,
        device=device,
        checkpoint=checkpoint,
        # The text is plenty, and it is to trust the dictionary.
        dropout_prob=0,
        bigram_dropout_prob=0.05,
        lexicon_dropout_prob=0,
    )
    cutter.use_model(model, cutter.criterion)


def joined(words: Sequence[str], counts: Mapping[str, int], log_total: float) -> list[str]:
    """The likeliest path by the words' counts. It splits no word, so it keeps our names whole."""
    best = {len(words): (0.0, 0)}  # from each word on: the log probability, and the first end
    for start in reversed(range(len(words))):
        best[start] = max(
            (math.log(counts.get(word, 1)) - log_total + best[end][0], end)
            for end in range(start + 1, min(start + _MOST_JOINED, len(words)) + 1)
            if (word := "".join(words[start:end])) in counts or end == start + 1
        )
    path, start = [], 0
    while start < len(words):
        path.append("".join(words[start : (end := best[start][1])]))
        start = end
    return path
