"""The joint Viterbi: the cut of a sentence, and its conversion, that both scripts like best."""

import math
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import McwsError, MissingExtraError
from .mapping import END, LONGEST_CHUNK, model_token

try:
    import kenlm
except ImportError:
    raise MissingExtraError("The paper's conversion method", "kenlm", "kenlm") from None

OOV_PENALTY = 15.0  # the paper's alpha


class NgramModel:
    """An ARPA file, queried with kenlm. Scores are in log10."""

    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self._model = kenlm.Model(str(path), config)
        except OSError as error:
            raise McwsError(f"{path} is truncated or corrupt. Rebuild it. ({error})") from None

    def __contains__(self, token: str) -> bool:
        return model_token(token) in self._model

    def begin(self) -> Hashable:
        state = kenlm.State()
        self._model.BeginSentenceWrite(state)
        return state

    def step(self, state: Hashable, token: str) -> tuple[float, Hashable]:
        following = kenlm.State()
        return self._model.BaseScore(state, model_token(token), following), following


class Segment(NamedTuple):
    simplified: str
    traditional: str


class JointViterbi:
    def __init__(
        self, forms: Mapping[str, list[str]], simplified: NgramModel, traditional: NgramModel
    ) -> None:
        self._forms = forms
        self._simplified = simplified
        self._traditional = traditional

    def candidates(self, segment: str) -> list[str]:
        """A character that the table lacks stands for itself."""
        return self._forms.get(segment) or ([segment] if len(segment) == 1 else [])

    def penalty(self, form: str, sentence_length: int) -> float:
        return 0.0 if form in self._traditional else OOV_PENALTY * len(form) / sentence_length

    def decode(self, sentence: str) -> list[Segment]:
        """Exact: two paths are merged only where both models are in the same state."""
        start = (self._simplified.begin(), self._traditional.begin())
        # By position, then by state: the best score, and its path as a linked list.
        chart: dict[int, dict[Any, tuple[float, Any]]] = {0: {start: (0.0, None)}}
        for i in range(len(sentence)):
            paths = chart.pop(i)
            for end in range(i + 1, min(i + LONGEST_CHUNK, len(sentence)) + 1):
                for form in self.candidates(sentence[i:end]):
                    segment = Segment(sentence[i:end], form)
                    penalty = self.penalty(form, len(sentence))
                    reached = chart.setdefault(end, {})
                    for states, (score, path) in paths.items():
                        gain, following = self._step(states, segment)
                        total = score + gain - penalty
                        if following not in reached or total > reached[following][0]:
                            reached[following] = (total, (segment, path))
        ends = chart[len(sentence)]
        best = max(ends, key=lambda s: ends[s][0] + self._step(s, Segment(END, END))[0])
        segments, path = [], ends[best][1]
        while path:
            segment, path = path
            segments.append(segment)
        return segments[::-1]

    def rescore(self, segments: list[Segment]) -> list[list[float]]:
        """The natural log score of each candidate of each segment, with all others as decoded."""
        length = sum(len(segment.simplified) for segment in segments)
        tokens = [*(segment.traditional for segment in segments), END]
        state = self._traditional.begin()
        scores = []
        for i, segment in enumerate(segments):
            # A 5-gram model forgets a token after four more.
            after = tokens[i + 1 : i + 5]
            scores.append(
                [
                    math.log(10) * (self._score(state, [form, *after]) - self.penalty(form, length))
                    for form in self.candidates(segment.simplified)
                ]
            )
            _, state = self._traditional.step(state, tokens[i])
        return scores

    def _step(self, states: tuple[Any, Any], segment: Segment) -> tuple[float, tuple[Any, Any]]:
        source_score, source_state = self._simplified.step(states[0], segment.simplified)
        target_score, target_state = self._traditional.step(states[1], segment.traditional)
        return source_score + target_score, (source_state, target_state)

    def _score(self, state: Hashable, tokens: list[str]) -> float:
        total = 0.0
        for token in tokens:
            score, state = self._traditional.step(state, token)
            total += score
        return total
