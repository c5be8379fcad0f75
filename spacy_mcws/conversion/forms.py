"""From the standard forms that the model writes to the common or the preferred ones."""

from collections.abc import Sequence
from functools import cache

from ..errors import McwsError
from ._scanning import Matcher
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
        self._preferred = {rival: form for form in prefer for rival in tables.stands_for[form]}
        self._forms = {
            standard: self._preferred.get(form, form)
            for standard, form in common.items()
            if standard not in prefer
        } | self._preferred
        self.spell = cache(lambda word: self.respell(" " * len(word), word))  # of a listed word
        self._simplifier = simplifier
        self._simplified_only = tables.simplified_only
        self._words: dict[str, dict[str, str]] = {}
        for form in prefer:
            for word in tables.variant_words.get(form, ()):
                self._words.setdefault(word, {})[simplifier.fold(form)] = form
        self._matcher = Matcher(self._words)
        self.needs_boundaries = bool(self._words)

    def respell(self, text: str, converted: str) -> str:
        """A Traditional form that the text came with stays, unless the user prefers another."""
        # A search for each of a few characters is faster than one regular expression.
        for old in self._forms:
            if old not in converted:
                continue
            new = self._forms[old]
            if old in text and old not in self._simplified_only and old not in self._preferred:
                pairs = zip(text, converted, strict=True)
                converted = "".join(new if b == old != a else b for a, b in pairs)
            else:
                converted = converted.replace(old, new)
        return converted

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
