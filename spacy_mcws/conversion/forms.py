"""From the standard forms that the model writes to the common or the preferred ones."""

from collections.abc import Sequence
from functools import cache

from ..errors import McwsError
from ._scanning import CharMap, Matcher
from .matching import Boundaries, leftmost_longest, overwrite
from .regional import Tables
from .simplifier import Simplifier

FORMS = ("common", "standard")


class Forms:
    def __init__(
        self, tables: Tables, simplifier: Simplifier, region: str, forms: str, prefer: Sequence[str]
    ) -> None:
        check_preferred(tables, prefer)
        common = tables.common_forms[region] if forms == "common" else {}
        preferred = {rival: form for form in prefer for rival in tables.stands_for[form]}
        changes = {
            standard: preferred.get(form, form)
            for standard, form in common.items()
            if standard not in prefer
        } | preferred
        self._translate = CharMap(changes).translate
        self._kept = changes.keys() - {*preferred, *tables.simplified_only}
        self._count_kept = CharMap({char: char for char in self._kept}).count
        self.spell = cache(lambda word: self.respell(" " * len(word), word))  # of a listed word
        self._simplifier = simplifier
        self._words: dict[str, dict[str, str]] = {}
        for form in prefer:
            for word in tables.variant_words.get(form, ()):
                self._words.setdefault(word, {})[simplifier.fold(form)] = form
        self._matcher = Matcher(self._words)
        self.needs_boundaries = bool(self._words)

    def respell(self, text: str, converted: str) -> str:
        """A Traditional form that the text came with stays, unless the user prefers another."""
        respelled = self._translate(converted)
        if respelled is converted or not self._count_kept(text):
            return respelled
        chars = zip(text, converted, respelled, strict=True)
        return "".join([a if a == b and a in self._kept else new for a, b, new in chars])

    def respell_words(self, text: str, converted: str, boundaries: Boundaries) -> str:
        """Write the preferred forms that are right only in some words: 週末, but not 週到."""
        folded = self._simplifier.fold(text)
        parts = []
        for start, end in leftmost_longest(self._matcher.spans(folded), boundaries.fits):
            forms = self._words[folded[start:end]]
            parts += [(i, forms[folded[i]]) for i in range(start, end) if folded[i] in forms]
        return overwrite(converted, parts)


def check_preferred(tables: Tables, prefer: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for form in prefer:
        if form not in tables.stands_for:
            raise McwsError(
                f"Cannot prefer {form!r}: it is not one form of a free variant, as 週 and 周 are. "
                "List the words as phrases instead."
            )
        rival = seen.setdefault(tables.simplified.get(form, form), form)
        if form in tables.stands_for[rival] or rival in tables.stands_for[form]:
            raise McwsError(f"Cannot prefer both {rival} and {form}: choose one.")
