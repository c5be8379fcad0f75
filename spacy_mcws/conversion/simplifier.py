"""Traditional to Simplified, one character for one."""

import re
from functools import cached_property, partial

from .converter import ContextConverter
from .matching import LINE, Boundaries, Cut, Matcher, any_of, overwrite
from .regional import Tables


class Simplifier:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def fold(self, text: str) -> str:
        """Each character in its usual Simplified form, whatever the context."""
        return text.translate(self._usual)

    def simplify(self, text: str, cut: Cut, model: ContextConverter | None) -> str:
        return LINE.sub(partial(self._simplify_line, cut, model), text)

    def is_simplified(self, line: str) -> bool:
        """Whether some character is Simplified alone, and none Traditional alone."""
        return line.translate(self._certain) == line and bool(self._simplified_only.search(line))

    def _simplify_line(self, cut: Cut, model: ContextConverter | None, match: re.Match[str]) -> str:
        line = match[0]
        partly = line.translate(self._certain)
        if partly == line and self.is_simplified(line):
            return line
        phrases, folded = self._tables.simplified_phrases, self.fold(partly)
        cuts = Boundaries(line, cut), Boundaries(folded, model.cut if model else list)
        spans = self._matcher.find(partly, lambda a, b: all(each.fits(a, b) for each in cuts))
        written = {i: form for a, b in spans for i, form in enumerate(phrases[partly[a:b]], a)}
        offsets = [m.start() for m in self._contextual.finditer(line) if m.start() not in written]
        if offsets and model:
            for i, features in zip(offsets, model.features(folded, offsets), strict=True):
                score = sum(self._tables.contextual_weights.get(name, 0) for name in features)
                written[i] = self._tables.contextual[line[i]][score > 0]
        return overwrite(folded, sorted(written.items()))

    @cached_property
    def _contextual(self) -> re.Pattern[str]:
        return re.compile(any_of(self._tables.contextual))

    @cached_property
    def _usual(self) -> dict[int, str]:
        return str.maketrans(self._tables.simplified)

    @cached_property
    def _certain(self) -> dict[int, str]:
        in_doubt = set(map(ord, self._tables.in_doubt))
        return {code: form for code, form in self._usual.items() if code not in in_doubt}

    @cached_property
    def _simplified_only(self) -> re.Pattern[str]:
        return re.compile(any_of(self._tables.simplified_only))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._tables.simplified_phrases)
