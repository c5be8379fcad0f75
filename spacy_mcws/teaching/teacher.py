"""An ensemble of trained models, which cuts each text under all criteria at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.util import minibatch

from ..corpus import Sentence
from ..errors import McwsError
from ..segmenter import Segmenter
from ..text._gaps import pieces
from ..text._tables import HashTable
from ..text.user_words import UserWords

_BATCH_TEXTS = 2000


class Teacher(Segmenter):
    """A path's score is the sum of its scores under the members."""

    def __init__(self, members: Sequence[Segmenter]) -> None:
        if len({member.model.criteria for member in members}) > 1:
            raise McwsError("The teacher's pipelines must have the same criteria.")
        super().__init__(members[0].model, _SummedEngines(members))
        self._transitions = list(np.sum([member._transitions for member in members], axis=0))

    def label(self, texts: Sequence[str]) -> Iterator[dict[str, Sentence]]:
        """For each text, its words under each criterion."""
        criteria, no_words = self.model.criteria, UserWords().tables(self.alphabet)
        for batch in minibatch(texts, _BATCH_TEXTS):
            for text, cuts in zip(batch, self.segment(batch, criteria, no_words), strict=True):
                yield {name: pieces(text, gaps) for name, gaps in zip(criteria, cuts, strict=True)}


class _SummedEngines:
    def __init__(self, members: Sequence[Segmenter]) -> None:
        self._engines = [member.engine for member in members]

    def emit(
        self, texts: Sequence[str], criteria: Sequence[int], hints: HashTable | None
    ) -> list[np.ndarray]:
        scores = [engine.emit(texts, criteria, hints) for engine in self._engines]
        return [np.sum(of_text, axis=0) for of_text in zip(*scores, strict=True)]
