"""From corpora to an endless, seeded stream of batches."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..corpus import Sentence
from .labelled import Labelled

N_FOLDS = 10
_MAX_PASSAGE_LENGTH = 80
_SENTENCE_ENDS = frozenset("。！？!?；;")
_CLAUSE_ENDS = _SENTENCE_ENDS | frozenset("，,：:、")
_SIZE_EXPONENT = 0.8


class Lesson(NamedTuple):
    """One batch: passages of about one length, from one corpus."""

    criterion: str
    passages: list[Sentence]
    folds: list[int]
    source: str | None = None  # where the text is from, if a teacher cut it


def fold_of(position: int, n_sentences: int) -> int:
    """Folds are runs of sentences, so that a document's own words are new as they are in use."""
    return position * N_FOLDS // n_sentences


def corpus_weights(corpora: Mapping[str, Sequence[Sentence]]) -> dict[str, float]:
    """How often each corpus is drawn."""
    return {name: sum(map(_length, text)) ** _SIZE_EXPONENT for name, text in corpora.items()}


def lessons(
    corpora: Mapping[str, Sequence[Sentence]], *, batch_chars: int, seed: int
) -> Iterator[Lesson]:
    rng = random.Random(seed)
    streams = [
        _epochs(name, None, _with_folds(sentences), batch_chars, rng)
        for name, sentences in corpora.items()
    ]
    yield from _mix(streams, list(corpus_weights(corpora).values()), rng)


def with_labelled(
    gold: Iterator[Lesson], labelled: Labelled, *, share: float, batch_chars: int, seed: int
) -> Iterator[Lesson]:
    """The gold lessons, with a teacher's among them: `share` of all, even over the criteria."""
    rng = random.Random(f"labelled {seed}")
    streams = [_epochs(*key, sentences, batch_chars, rng) for key, sentences in labelled.items()]
    sizes = [sum(_length(words) for words, _ in sentences) for sentences in labelled.values()]
    return _mix([gold, _mix(streams, sizes, rng)], [1 - share, share], rng)


def _mix(
    streams: Sequence[Iterator[Lesson]], weights: Sequence[float], rng: random.Random
) -> Iterator[Lesson]:
    while True:
        yield next(rng.choices(streams, weights)[0])


def _with_folds(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, int]]:
    return ((words, fold_of(position, len(sentences))) for position, words in enumerate(sentences))


def _epochs(
    criterion: str,
    source: str | None,
    sentences: Iterable[tuple[Sentence, int]],
    batch_chars: int,
    rng: random.Random,
) -> Iterator[Lesson]:
    pieces = [(piece, _length(piece), fold) for words, fold in sentences for piece in _split(words)]
    while True:
        passages = _join_some(pieces, rng)
        rng.shuffle(passages)
        passages.sort(key=lambda passage: passage[1])
        batches = [Lesson(criterion, [], [], source)]
        for words, length, fold in passages:
            if batches[-1].passages and (len(batches[-1].passages) + 1) * length > batch_chars:
                batches.append(Lesson(criterion, [], [], source))
            batches[-1].passages.append(words)
            batches[-1].folds.append(fold)
        rng.shuffle(batches)
        yield from batches


def _split(sentence: Sentence) -> Iterator[Sentence]:
    """Pieces within the length limit, cut at the strongest punctuation that there is."""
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


def _join_some(
    pieces: list[tuple[Sentence, int, int]], rng: random.Random
) -> list[tuple[Sentence, int, int]]:
    """Some corpora have one clause a line, and users' text runs on past punctuation."""
    joined = pieces[:1]
    for words, length, fold in pieces[1:]:
        last_words, last_length, last_fold = joined[-1]
        fits = fold == last_fold and last_length + length <= _MAX_PASSAGE_LENGTH
        if fits and last_words[-1] in _CLAUSE_ENDS and rng.random() < 0.5:
            joined[-1] = (last_words + words, last_length + length, fold)
        else:
            joined.append((words, length, fold))
    return joined


def _length(words: Sentence) -> int:
    return sum(map(len, words))
