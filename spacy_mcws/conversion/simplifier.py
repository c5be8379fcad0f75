"""Traditional to Simplified, one character for one."""

from functools import cached_property

from ._engine import Weights
from ._scanning import CharMap, Matcher
from .matching import LINE, WordJudge, overwrite
from .regional import Tables


class Simplifier:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        # Each character in its usual Simplified form, whatever the context.
        self.fold = CharMap(tables.simplified).translate
        in_doubt = set(tables.in_doubt)
        self._certain = CharMap({a: b for a, b in tables.simplified.items() if a not in in_doubt})
        self._in_doubt = CharMap({char: char for char in in_doubt})
        self._simplified_only = CharMap({char: char for char in tables.simplified_only})
        self._matcher = Matcher([*tables.simplified_phrases, *tables.contextual])

    def leaning(self, text: str) -> int:
        """The characters that are Traditional alone, less those that are Simplified alone."""
        return self._certain.count(text) - self._simplified_only.count(text)

    def simplify(self, text: str, judge: WordJudge) -> str:
        if not self._simplified_only.count(text):
            return self._rewrite(text, judge)
        return LINE.sub(
            lambda line: line[0] if self._is_simplified(line[0]) else self._rewrite(line[0], judge),
            text,
        )

    def _is_simplified(self, line: str) -> bool:
        return self._simplified_only.count(line) > 0 and not self._certain.count(line)

    def _rewrite(self, text: str, judge: WordJudge) -> str:
        partly = self._certain.translate(text)
        folded = self.fold(text) if self._in_doubt.count(text) else partly
        spans = self._matcher.spans(partly)
        if not spans:
            return folded
        parts, done = [], 0
        for start, end in spans:
            if start < done:
                continue
            found = partly[start:end]
            if found in self._tables.contextual and judge.model:
                is_other = judge.model.weigh(folded, start, self._contextual_weights) > 0
                parts.append((start, self._tables.contextual[found][is_other]))
            elif end - start > 1 and judge.fits(folded, start, end):
                parts.append((start, self._tables.simplified_phrases[found]))
                done = end
        return overwrite(folded, parts)

    @cached_property
    def _contextual_weights(self) -> Weights:
        return Weights({int(name, 16): w for name, w in self._tables.contextual_weights.items()})
