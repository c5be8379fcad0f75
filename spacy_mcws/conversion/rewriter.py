"""The three conversions, with their model, tables and the user's entries fixed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any

from ..errors import McwsError, check_choice, check_text
from .converter import Ambiguity, ContextConverter, Converter
from .forms import Forms
from .matching import Boundaries, Cut, any_of, overwrite
from .model_file import REGIONS
from .phrases import Glossary, Phrases
from .protected import CUES, protected_spans
from .regional import TABLES_FILE, Tables
from .regional_words import Swap, Vocabulary, corner_quotes, curly_quotes
from .simplifier import Simplifier
from .topics import TOPICS, computing_evidence

_UPGRADE = "Install a newer pipeline, or give yours its converter with `normalizer.use_converter`."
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
        simplified = self.simplifier.simplify(text, self._cut, self.model)
        return _restore(text, simplified, protected_spans(text))

    def localize(self, text: str, region: str, topic: str = "auto") -> list[str]:
        """What each character of the text becomes. Joined, they are the localized text."""
        check_text(text)
        swaps = self.swaps(text, region, topic)
        cells = list(self.simplify(text) if region == "cn" else self.convert(text, region))
        for start, end, written in swaps:
            cells[start:end] = _spread(written, end - start)
        return cells

    def swaps(self, text: str, region: str, topic: str = "auto") -> list[Swap]:
        """What `localize` writes over the converted text. The glossary wins, then the phrases."""
        check_choice("topic", topic, TOPICS)
        vocabulary = _vocabulary_of(self._need_tables("`localize`"), region)
        fold, boundaries = self.simplifier.fold, Boundaries(text, self._cut)
        taken = _Taken(len(text), protected_spans(text))

        def is_users_term(start: int, end: int) -> bool:
            return taken.is_free(start, end) and boundaries.is_users_word(start, end)

        swaps = list(self.glossary.entries[region].find(text, is_users_term, fold))
        taken.take(swap[:2] for swap in swaps)
        if region != "cn":
            taken.take((i, i + len(form)) for i, form in self.phrases.find(text, boundaries.fits))
        by_dictionary = Boundaries(text, self.model.cut) if self.model else boundaries
        found = vocabulary.swaps(fold(text), topic, boundaries, by_dictionary, taken.is_free)
        for start, end, word in found:
            spelled = word if region == "cn" else self._forms(region).respell(" " * len(word), word)
            swaps.append((start, end, spelled))
        quotes = curly_quotes(text) if region == "cn" else corner_quotes(text)
        return swaps + [swap for swap in quotes if taken.is_free(*swap[:2])]

    def topic_evidence(self, text: str) -> float:
        """For `topics.choose_topic`."""
        weights = self._need_tables("`localize`").computing
        return computing_evidence(self.simplifier.fold(text), weights)

    @property
    def simplifier(self) -> Simplifier:
        return _simplifier_of(self._need_tables("`simplify`"))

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
        return _forms_of(self._need_tables("`forms`"), region, self.forms or "common", self.prefer)

    def _need_tables(self, what: str) -> Tables:
        if self.tables is None:
            raise McwsError(
                f"{what} needs the regional tables, {TABLES_FILE}, and this pipeline has none: "
                f"those saved by spacy-mcws 0.1 convert only to the standard forms. {_UPGRADE}"
            )
        return self.tables


# These depend on the tables alone, and so outlive a change of the user's entries.
_simplifier_of = lru_cache(maxsize=8)(Simplifier)


@lru_cache(maxsize=64)
def _forms_of(tables: Tables, region: str, forms: str, prefer: tuple[str, ...]) -> Forms:
    return Forms(tables, _simplifier_of(tables), region, forms, prefer)


@lru_cache(maxsize=16)
def _vocabulary_of(tables: Tables, region: str) -> Vocabulary:
    if region not in tables.vocabulary:
        raise McwsError(f"A pipeline of spacy-mcws 0.2 has no words for the mainland. {_UPGRADE}")
    return Vocabulary(tables, region)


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
