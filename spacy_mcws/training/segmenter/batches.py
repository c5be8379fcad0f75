"""From corpora to an endless, seeded stream of batches."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np

from ...errors import McwsError
from ...files.formats import Sentence
from ..data.corpora import Corpus, criteria_of
from ..kit.fitting import shuffled_batches
from .jackknife import partition_of
from .labels import RAW, Labels, Passage

_MAX_PASSAGE_LENGTH = 80
_SENTENCE_ENDS = frozenset("。！？!?；;")
_CLAUSE_ENDS = _SENTENCE_ENDS | frozenset("，,：:、")
_SIZE_EXPONENT = 0.8
_N_TAUGHT = 2  # criteria a batch: they share the cost of the embeddings and the shared layer
_T = TypeVar("_T")


class GoldBatch(NamedTuple):
    """Sentences of about one length, from one corpus."""

    corpus: str
    criterion: str
    sentences: list[Sentence]
    partitions: list[int]


class TeacherBatch(NamedTuple):
    """Passages of about one length, each with its probabilities: characters × `criteria`."""

    criteria: list[str]
    passages: list[Passage]
    probs: list[np.ndarray]


class Chunk(NamedTuple):
    words: Sentence
    length: int
    partition: int


def corpus_weight(corpus: Corpus) -> float:
    """How often a corpus is drawn."""
    return sum(map(_length, corpus.train)) ** _SIZE_EXPONENT


def gold_batches(
    corpora: Sequence[Corpus],
    *,
    batch_chars: int,
    seed: int,
    weights: Mapping[str, float] | None = None,
) -> Iterator[GoldBatch]:
    """`weights` says how many times as often as by its size alone a corpus is drawn."""
    rng = random.Random(seed)
    streams = [_epochs(corpus, batch_chars, rng) for corpus in corpora]
    return mix(streams, [corpus_weight(c) * (weights or {}).get(c.name, 1) for c in corpora], rng)


def teacher_batches(
    labels: Labels,
    corpora: Sequence[Corpus],
    *,
    batch_chars: int,
    seed: int,
    weights: Mapping[str, float] | None = None,
) -> Iterator[TeacherBatch]:
    """`weights` scales how often a source of text, or a corpus's criterion, is drawn."""
    rng, weights = random.Random(f"labels {seed}"), weights or {}
    rows_of, n_chars = defaultdict(list), Counter[tuple[str, int]]()
    for row, (text, source, _, file) in enumerate(labels.passages):
        rows_of[source, file].append(row)
        n_chars[source, file] += len(text)
    # Raw texts share their draws by the root of their size, or one parliament would have most.
    raw = [n for (source, _), n in n_chars.items() if source == RAW]
    raw_scale = weights.get(RAW, 1) * sum(raw) / max(sum(map(math.sqrt, raw)), 1)
    has_gold = {corpus.name: corpus.criterion for corpus in corpora}
    taught = [name for name in criteria_of(corpora) if name in labels.criteria]
    streams, sizes = [], []
    for (source, file), rows in rows_of.items():
        if odds := {name: weights.get(name, 1) for name in taught if name != has_gold.get(source)}:
            streams.append(_teacher_epochs(labels, rows, odds, batch_chars, rng))
            size = n_chars[source, file]
            sizes.append(raw_scale * math.sqrt(size) if source == RAW else size)
    if not streams:
        raise McwsError(f"The labels have nothing to teach {', '.join(criteria_of(corpora))}.")
    return mix(streams, sizes, rng)


def mix(
    streams: Sequence[Iterator[_T]], weights: Sequence[float], rng: random.Random
) -> Iterator[_T]:
    while True:
        yield next(rng.choices(streams, weights)[0])


def chunks(sentences: Sequence[Sentence], rng: random.Random) -> list[Chunk]:
    """The sentences within the length limit, with some of the short ones joined."""
    split = [
        Chunk(words, _length(words), partition_of(position, len(sentences)))
        for position, sentence in enumerate(sentences)
        for words in _split(sentence)
    ]
    return _join_some(split, rng)


def _epochs(corpus: Corpus, batch_chars: int, rng: random.Random) -> Iterator[GoldBatch]:
    while True:
        epoch = chunks(corpus.train, rng)
        for batch in shuffled_batches(epoch, lambda chunk: chunk.length, batch_chars, rng):
            sentences, partitions = [c.words for c in batch], [c.partition for c in batch]
            yield GoldBatch(corpus.name, corpus.criterion, sentences, partitions)


def _teacher_epochs(
    labels: Labels, rows: list[int], odds: dict[str, float], batch_chars: int, rng: random.Random
) -> Iterator[TeacherBatch]:
    passages = labels.passages
    while True:
        for batch in shuffled_batches(rows, lambda row: len(passages[row].text), batch_chars, rng):
            # A weighted draw without replacement.
            drawn = sorted(odds, key=lambda name: rng.expovariate(odds[name]))[:_N_TAUGHT]
            columns = list(map(labels.criteria.index, drawn))
            probs = [labels.probs(row)[:, columns] for row in batch]
            yield TeacherBatch(drawn, [passages[row] for row in batch], probs)


def _split(sentence: Sentence) -> Iterator[Sentence]:
    """Parts within the length limit, cut at the strongest punctuation that there is."""
    start = 0
    ends = [0, *accumulate(map(len, sentence))]
    while start < len(sentence):
        stop = start + 1
        while stop < len(sentence) and ends[stop + 1] - ends[start] <= _MAX_PASSAGE_LENGTH:
            stop += 1
        if stop < len(sentence):
            stop = max(
                range(start + 1, stop + 1),
                key=lambda i: (
                    sentence[i - 1] in _SENTENCE_ENDS,
                    sentence[i - 1] in _CLAUSE_ENDS,
                    i,
                ),
            )
        yield sentence[start:stop]
        start = stop


def _join_some(split: list[Chunk], rng: random.Random) -> list[Chunk]:
    """Some corpora have one clause a line, and users' text runs on past punctuation."""
    joined = split[:1]
    for words, length, partition in split[1:]:
        last_words, last_length, last_partition = joined[-1]
        fits = partition == last_partition and last_length + length <= _MAX_PASSAGE_LENGTH
        if fits and last_words[-1] in _CLAUSE_ENDS and rng.random() < 0.5:
            joined[-1] = Chunk(last_words + words, last_length + length, partition)
        else:
            joined.append(Chunk(words, length, partition))
    return joined


def _length(words: Sentence) -> int:
    return sum(map(len, words))
