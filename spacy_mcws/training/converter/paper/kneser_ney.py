"""Estimating an interpolated modified Kneser-Ney model as an ARPA file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from ....conversion.paper.mapping import BEGIN, END, UNKNOWN
from ....files.storage import replacing

_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])
_BEGIN_ID = 1


@dataclass
class Ngrams:
    """The n-grams of one order. `contexts` and `suffixes` index those of the order below."""

    words: np.ndarray
    contexts: np.ndarray
    suffixes: np.ndarray
    counts: np.ndarray
    probs: np.ndarray
    backoffs: np.ndarray

    @classmethod
    def counted(
        cls, words: np.ndarray, contexts: np.ndarray, suffixes: np.ndarray, counts: np.ndarray
    ) -> "Ngrams":
        return cls(words, contexts, suffixes, counts, np.zeros(len(words)), np.ones(len(words)))


@dataclass(frozen=True)
class KneserNey:
    vocabulary: list[str]
    orders: list[Ngrams]

    @classmethod
    def estimate(cls, sentences: Iterable[Sequence[str]], order: int = 5) -> "KneserNey":
        ids = {UNKNOWN: 0, BEGIN: _BEGIN_ID, END: 2}
        stream = [
            ids.setdefault(token, len(ids))
            for sentence in sentences
            for token in (BEGIN, *sentence, END)
        ]
        orders = _count(np.array(stream, dtype=np.int64), len(ids), order)
        _adjust_counts(orders)
        lower = None
        for ngrams in orders:
            _interpolate(ngrams, lower)
            lower = ngrams
        return cls(list(ids), orders)

    def write_arpa(self, path: Path) -> None:
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
            file.write("\\data\\\n")
            file.writelines(f"ngram {n}={len(o.words)}\n" for n, o in enumerate(self.orders, 1))
            texts = self.vocabulary
            for n, ngrams in enumerate(self.orders, 1):
                if n > 1:
                    pairs = zip(ngrams.contexts.tolist(), ngrams.words.tolist(), strict=True)
                    texts = [f"{texts[context]} {self.vocabulary[word]}" for context, word in pairs]
                file.write(f"\n\\{n}-grams:\n")
                file.writelines(
                    f"{prob:.6f}\t{text}\t{backoff:.6f}\n" if backoff else f"{prob:.6f}\t{text}\n"
                    for prob, text, backoff in zip(
                        _log10(ngrams.probs), texts, _log10(ngrams.backoffs), strict=True
                    )
                )
            file.write("\n\\end\\\n")


def discounts(counts: np.ndarray) -> np.ndarray:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not n.all():
        return _FALLBACK_DISCOUNTS
    k = np.arange(1, 4)
    estimates = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:3]
    # A small or artificial corpus can give estimates that are no discounts at all.
    return np.array([0, *estimates]) if (estimates > 0).all() else _FALLBACK_DISCOUNTS


def _count(stream: np.ndarray, n_words: int, order: int) -> list[Ngrams]:
    nothing = np.zeros(n_words, dtype=np.int64)
    counts = np.bincount(stream, minlength=n_words)
    orders = [Ngrams.counted(np.arange(n_words), nothing, nothing, counts)]
    ending = stream  # the n-gram that ends at each position, or -1 too near a sentence's start
    for _ in range(order - 1):
        positions = 1 + np.flatnonzero((ending[:-1] >= 0) & (stream[1:] != _BEGIN_ID))
        keys, first, inverse, counts = np.unique(
            ending[positions - 1] * n_words + stream[positions],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        suffixes = ending[positions[first]]
        orders.append(Ngrams.counted(keys % n_words, keys // n_words, suffixes, counts))
        ending = np.full(len(stream), -1)
        ending[positions] = inverse
    return orders


def _adjust_counts(orders: list[Ngrams]) -> None:
    """Below the top order, count the distinct words before an n-gram, if any can come before."""
    for ngrams, longer in pairwise(orders):
        n_before = np.bincount(longer.suffixes, minlength=len(ngrams.words))
        ngrams.counts = np.where(n_before > 0, n_before, ngrams.counts)
    orders[0].counts[_BEGIN_ID] = 0  # never predicted


def _interpolate(ngrams: Ngrams, lower: Ngrams | None) -> None:
    taken = discounts(ngrams.counts)[np.minimum(ngrams.counts, 3)]
    n_contexts = len(lower.words) if lower else 1
    totals = np.bincount(ngrams.contexts, ngrams.counts, n_contexts)
    freed = np.bincount(ngrams.contexts, taken, n_contexts)
    backoffs = np.divide(freed, totals, out=np.ones(n_contexts), where=totals > 0)
    shorter = lower.probs[ngrams.suffixes] if lower else 1 / (len(ngrams.words) - 1)
    ngrams.probs = (ngrams.counts - taken) / np.maximum(totals, 1)[ngrams.contexts]
    ngrams.probs += backoffs[ngrams.contexts] * shorter
    if lower:
        lower.backoffs = backoffs
    else:
        ngrams.probs[_BEGIN_ID] = 0


def _log10(values: np.ndarray) -> list[float]:
    return np.log10(np.maximum(values, 1e-99)).tolist()
