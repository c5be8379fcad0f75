"""The three conversions, with their model, tables and the user's entries fixed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from ..errors import McwsError, check_text
from .converter import Ambiguity, ContextConverter, Converter
from .forms import Forms
from .layout import REGIONS
from .matching import Boundaries, Cut, any_of, overwrite
from .phrases import Glossary, Phrases
from .protected import CUES, protected_spans
from .regional import TABLES_FILE, Tables
from .regional_words import Swap, Vocabulary, corner_quotes
from .simplifier import Simplifier

_SHORT = 64  # below this, the calls cost more than a search for a reason to make them


@dataclass(frozen=True, eq=False)
class Rewriter:
    """Immutable, so that threads can share one, and a Doc can convert later as it would now."""

    model: ContextConverter | None = None
    paper: Converter | None = None  # converts in place of the model
    tables: Tables | None = None
    cut: Cut | None = None
    forms: str | None = None
    prefer: tuple[str, ...] = ()
    phrases: Phrases = field(default_factory=lambda: Phrases({}))
    glossary: Glossary = field(default_factory=lambda: Glossary({}))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def converter(self) -> Converter:
        converter = self.paper or self.model
        if converter is None:
            raise McwsError(
                "The normalizer has no model. Load a trained pipeline such as zh_mcws_open, or "
                'set the normalizer\'s mode to "off".'
            )
        if self.prefer or self.forms == "common":
            self._need_tables("`prefer`" if self.prefer else 'forms = "common"')
        return converter

    def convert(self, text: str, region: str) -> str:
        check_text(text)
        converted = self.converter.convert(text, region)
        if len(text) < _SHORT and not self._cues[region].search(converted):
            return converted
        if self.tables is not None:
            forms = self._forms(region)
            converted = forms.respell(text, converted)
            if forms.needs_boundaries:
                converted = forms.respell_words(text, converted, Boundaries(text, self._cut))
        if self.phrases.forms:
            fits = Boundaries(text, self._cut).fits
            converted = overwrite(converted, self.phrases.find(text, fits))
        spans = protected_spans(text)
        return _restore(text, converted, spans) if spans else converted

    def alternatives(self, text: str, region: str) -> list[Ambiguity]:
        """As the model's, but spelled as `convert` spells, and only where the model decides."""
        check_text(text)
        found = self.converter.alternatives(text, region)
        boundaries = Boundaries(text, self._cut)
        fixed = _Taken(len(text), protected_spans(text))
        fixed.take((i, i + len(form)) for i, form in self.phrases.find(text, boundaries.fits))
        forms = self._forms(region) if self.tables else None
        if forms and forms.needs_boundaries:
            marked = forms.respell_words(text, " " * len(text), boundaries)
            fixed.take((i, i + 1) for i, char in enumerate(marked) if char != " ")
        merged = []
        for offset, candidates in found:
            probs: dict[str, float] = {}
            for form, prob in candidates:
                spelled = forms.respell(text[offset], form) if forms else form
                probs[spelled] = probs.get(spelled, 0.0) + prob
            if len(probs) > 1 and fixed.is_free(offset, offset + 1):
                merged.append(Ambiguity(offset, tuple(sorted(probs.items(), key=lambda p: -p[1]))))
        return merged

    def simplify(self, text: str) -> str:
        check_text(text)
        return _restore(text, self.simplifier.simplify(text, self._cut), protected_spans(text))

    def localize(self, text: str, region: str) -> list[str]:
        """What each character of the text becomes. Joined, they are the localized text."""
        self._need_tables("`localize`")
        cells = list(self.convert(text, region))
        for start, end, written in self.swaps(text, region):
            cells[start:end] = _spread(written, end - start)
        return cells

    def swaps(self, text: str, region: str) -> list[Swap]:
        """What `localize` writes over the converted text. The glossary wins, then the phrases."""
        vocabulary, forms = self._vocabulary(region), self._forms(region)
        boundaries = Boundaries(text, self._cut)
        taken = _Taken(len(text), protected_spans(text))
        swaps = list(vocabulary.users_swaps(text, boundaries, taken.is_free))
        taken.take(swap[:2] for swap in swaps)
        taken.take((i, i + len(form)) for i, form in self.phrases.find(text, boundaries.fits))
        for start, end, word in vocabulary.our_swaps(text, boundaries, taken.is_free):
            swaps.append((start, end, forms.respell(" " * len(word), word)))
        return swaps + [swap for swap in corner_quotes(text) if taken.is_free(*swap[:2])]

    @cached_property
    def simplifier(self) -> Simplifier:
        return Simplifier(self._need_tables("`simplify`"))

    @cached_property
    def _cues(self) -> dict[str, re.Pattern[str]]:
        """For each region, what the model's output has if `convert` must do more to it."""
        cues = {}
        for region in REGIONS:
            forms = self._forms(region) if self.tables else None
            is_always = self.phrases.forms or (forms and forms.needs_boundaries)
            chars = CUES + (forms.changing if forms else "")
            cues[region] = re.compile("" if is_always else any_of(chars))
        return cues

    @property
    def _cut(self) -> Cut:
        """The segmenter, or else the model's own dictionary cut, or else each character alone."""
        return self.cut or (self.model.cut if self.model else list)

    def _forms(self, region: str) -> Forms:
        if region not in self._forms_by_region:
            tables, forms = self._need_tables("`forms`"), self.forms or "common"
            self._forms_by_region[region] = Forms(
                tables, self.simplifier, region, forms, self.prefer
            )
        return self._forms_by_region[region]

    def _vocabulary(self, region: str) -> Vocabulary:
        if region not in self._vocabularies:
            tables, glossary = self._need_tables("`localize`"), self.glossary.entries[region]
            self._vocabularies[region] = Vocabulary(tables, self.simplifier, region, glossary)
        return self._vocabularies[region]

    @cached_property
    def _forms_by_region(self) -> dict[str, Forms]:
        return {}

    @cached_property
    def _vocabularies(self) -> dict[str, Vocabulary]:
        return {}

    def _need_tables(self, what: str) -> Tables:
        if self.tables is None:
            raise McwsError(
                f"{what} needs the regional tables, {TABLES_FILE}, and this pipeline has none: "
                "those saved by spacy-mcws 0.1 convert only to the standard forms. Install a newer "
                "pipeline, or give yours its converter with `normalizer.use_converter`."
            )
        return self.tables


class _Taken:
    """The positions of a text that something has claimed."""

    def __init__(self, length: int, spans: Iterable[tuple[int, int]]) -> None:
        self._taken = bytearray(length)
        self.take(spans)

    def take(self, spans: Iterable[tuple[int, int]]) -> None:
        for start, end in spans:
            self._taken[start:end] = b"\1" * (end - start)

    def is_free(self, start: int, end: int) -> bool:
        return self._taken.find(1, start, end) < 0


def _spread(word: str, size: int) -> list[str]:
    """The word in so many parts. The last is never empty, since it may be all of a line."""
    n_single = min(size, len(word)) - 1
    return [*word[:n_single], *[""] * (size - 1 - n_single), word[n_single:]]


def _restore(text: str, converted: str, spans: Iterable[tuple[int, int]]) -> str:
    return overwrite(converted, ((start, text[start:end]) for start, end in spans))
