"""Texts in, gaps out: rules and user words, an engine's scores, then the decoder."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Protocol, runtime_checkable

import numpy as np

from ..errors import check_choice
from ..text._gaps import CUT, JOIN, margins, pieces, viterbi
from ..text._search import Searcher
from ..text._tables import HashTable
from ..text._words import Chooser, make_tokens
from ..text.rules import constrain, constrain_words
from ..text.user_words import NO_WORDS, WordTables
from .saved import Model

# The network scores a long text in windows, each with context on both sides. The decoder sees all
# the scores at once, so nothing is forced at a window's edge.
WINDOW = 1024
MARGIN = 32
_N_CACHED_WORDS = 1 << 16


class Engine(Protocol):
    def emit(
        self, texts: Sequence[str], criteria: Sequence[int], hints: HashTable | None
    ) -> list[np.ndarray]:
        """For each text, none of them empty, float32 scores: criteria × characters × tags."""


@runtime_checkable
class DecodingEngine(Protocol):
    def decode(
        self, text: str, criterion: int, hints: HashTable | None, constraints: bytearray
    ) -> bytearray:
        """`emit` and `viterbi` for one text in one call, during which other threads can run."""


class Segmenter:
    def __init__(self, model: Model, engine: Engine) -> None:
        self.model, self.engine = model, engine
        self._engine_decode = engine.decode if isinstance(engine, DecodingEngine) else None
        self.decodes_lines = self._engine_decode is not None
        self.alphabet = model.vocabulary.alphabet
        self._indices = {name: index for index, name in enumerate(model.criteria)}
        self._transitions = [model.weights.transitions(i) for i in self._indices.values()]
        self._chooser = Chooser(model.vocabulary.lexicon, self.alphabet.keys)
        self.cut_word = lru_cache(_N_CACHED_WORDS)(self._cut)
        self._searcher = cache(self._make_searcher)

    def segment(
        self, texts: Sequence[str], criteria: Sequence[str], words: WordTables = NO_WORDS
    ) -> list[list[bytearray]]:
        """For each text, its gaps under each criterion."""
        indices = self._index(criteria)
        results = []
        for text, scores in zip(texts, self._emit(texts, indices, words), strict=True):
            constraints = _constrain(text, words)
            pairs = zip(scores, indices, strict=True)
            results.append([self._decode(text, row, i, constraints, words) for row, i in pairs])
        return results

    def segment_one(self, text: str, criterion: str, words: WordTables = NO_WORDS) -> bytearray:
        """As `segment`, without the bookkeeping that would double the cost of a short text."""
        index = self._indices.get(criterion)
        if index is None or not 0 < len(text) <= WINDOW:
            return self.segment([text], [criterion], words)[0][0]
        constraints = constrain(text) if words is NO_WORDS else _constrain(text, words)
        if self._engine_decode is not None and words.auto is None and words.special is None:
            return self._engine_decode(text, index, words.hints, constraints)
        emissions = self.engine.emit((text,), (index,), words.hints)[0][0]
        return self._decode(text, emissions, index, constraints, words)

    def search(self, text: str, criterion: str, words: WordTables, has_offsets: bool) -> list:
        """The search terms, alone or as (term, start, end)."""
        searcher, index = self._searcher(criterion), self._indices[criterion]
        if 0 < len(text) <= WINDOW:  # only for speed
            emissions = self.engine.emit((text,), (index,), words.hints)[0][0]
        else:
            emissions = self._emit((text,), (index,), words)[0][0]
        rules = constraints = constrain(text)
        tables = []
        if words is not NO_WORDS:
            constraints = _constrain(text, words)
            tables = [t for t in (words.auto, words.forced, words.hints) if t is not None]
        gaps = self._decode(text, emissions, index, constraints, words)
        odds = margins(emissions, self._transitions[index], rules)
        return searcher.terms(text, gaps, odds, tables, has_offsets)

    def split(self, word: str, criterion: str) -> list[str]:
        """The likeliest way to cut a word into two or more, if the rules allow one."""
        (index,) = self._index([criterion])
        emissions = self._emit([word], [index], NO_WORDS)[0][0]
        constraints = constrain_words(word)
        odds = margins(emissions, self._transitions[index], constraints)[1:-1]
        if np.any(odds > -np.inf):
            constraints[1 + int(odds.argmax())] = CUT
        return pieces(word, viterbi(emissions, self._transitions[index], word, constraints))

    def special_tokens(
        self, text: str, gaps: bytearray, words: WordTables
    ) -> Iterator[tuple[int, int, dict[str, str]]]:
        """The tokens, with their offsets, of the special cases that have a cut at both ends."""
        for start, end in words.special.leftmost_longest(text, gaps) if words.special else ():
            for token in words.special_cases.get(self.alphabet.canonicalize(text[start:end]), ()):
                yield start, start + len(token["ORTH"]), token
                start += len(token["ORTH"])

    def _cut(self, criterion: str, text: str) -> list[str]:
        return pieces(text, self.segment_one(text, criterion))

    def _make_searcher(self, criterion: str) -> Searcher:
        (index,) = self._index([criterion])

        def decode(word: str, constraints: bytearray) -> bytearray:
            if self._engine_decode is None:
                return self.segment_one(word, criterion)
            return self._engine_decode(word, index, None, constraints)

        return Searcher(self.model.vocabulary.lexicon, self.alphabet.keys, decode)

    def _index(self, criteria: Sequence[str]) -> list[int]:
        for name in criteria:
            check_choice("criterion", name, self.model.criteria)
        return [self._indices[name] for name in criteria]

    def _emit(
        self, texts: Sequence[str], indices: Sequence[int], words: WordTables
    ) -> list[np.ndarray]:
        if all(0 < len(text) <= WINDOW for text in texts):
            return self.engine.emit(texts, indices, words.hints)
        windows = [
            text[max(start - MARGIN, 0) : start + WINDOW + MARGIN]
            for text in texts
            for start in range(0, len(text), WINDOW)
        ]
        scores = iter(self.engine.emit(windows, indices, words.hints))
        results = [np.empty((len(indices), len(text), 4), dtype=np.float32) for text in texts]
        for text, emissions in zip(texts, results, strict=True):
            for start in range(0, len(text), WINDOW):
                skip = min(start, MARGIN)
                emissions[:, start : start + WINDOW] = next(scores)[:, skip : skip + WINDOW]
        return results

    def _decode(
        self,
        text: str,
        emissions: np.ndarray,
        index: int,
        constraints: bytearray,
        words: WordTables,
    ) -> bytearray:
        transitions = self._transitions[index]
        if words.auto is not None and words.auto.occurs_in(text):
            odds = margins(emissions, transitions, constraints)
            constraints = constraints.copy()
            cut_alone = partial(self.cut_word, self.model.criteria[index])
            make_tokens(self._chooser.choose(text, words.auto, odds, cut_alone), constraints)
        gaps = viterbi(emissions, transitions, text, constraints)
        if words.special is not None:
            # Where the string is a word, its ends are settled, and the case settles all between.
            make_tokens([token[:2] for token in self.special_tokens(text, gaps, words)], gaps)
        return gaps


def _constrain(text: str, words: WordTables) -> bytearray:
    """The rules, overruled by patterns and forced words except where they would split a grapheme,
    an address, a number or a word in an alphabet."""
    constraints = constrain(text)
    if words.patterns or words.forced is not None:
        firm = constrain_words(text)
        for pattern in words.patterns:
            for match in pattern.finditer(text):
                _keep_whole(match.start(), match.end(), firm, constraints)
        if words.forced is not None:
            make_tokens(words.forced.leftmost_longest(text, firm), constraints)
    return constraints


def _keep_whole(start: int, end: int, firm: bytearray, constraints: bytearray) -> None:
    """Matches that overlap become one token."""
    if start < end:
        firm[start + 1 : end] = constraints[start + 1 : end] = bytes([JOIN]) * (end - start - 1)
        for edge in (start, end):
            if firm[edge] != JOIN:
                constraints[edge] = CUT
