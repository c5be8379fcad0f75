"""The three conversions, with their model, tables and the user's entries fixed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, lru_cache
from typing import Any

from ..errors import McwsError, check_choice, check_text
from ._scanning import CharMap
from ._terms import RegionalWords
from .converter import Ambiguity, ContextConverter, Converter
from .forms import Forms
from .matching import Accept, Boundaries, Cut, Swap, WordJudge, overwrite
from .phrases import Glossary, Phrases
from .protected import CUES, Span, protected_spans
from .quotes import corner_quotes, curly_quotes
from .regional import TABLES_FILE, Tables
from .simplifier import Simplifier
from .topics import TOPICS, evidence_by

_UPGRADE = "Install a newer pipeline, or give yours its converter with `normalizer.use_converter`."
_QUOTES = {mark: mark for mark in "“”‘’「」『』"}
# Most texts have none of these, and counting them costs less than any search.
_count_quotes = CharMap(_QUOTES).count
_SURROGATES = map(chr, range(0xD800, 0xE000))
_count_unusual = CharMap({char: char for char in [*CUES, *_SURROGATES]}).count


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
        text, spans = _read(text)
        converted = self._respell(text, self.converter.convert(text, region), region)
        return _restore(text, converted, spans) if spans else converted

    def alternatives(self, text: str, region: str) -> list[Ambiguity]:
        """As the model's, but spelled as `convert` spells, and only where the model decides."""
        text, spans = _read(text)
        found = self.converter.alternatives(text, region)
        boundaries = Boundaries(text, self._cut)
        fixed = _Taken(len(text), spans)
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
        text, spans = _read(text)
        simplified = self.simplifier.simplify(text, self._judge)
        return _restore(text, simplified, spans) if spans else simplified

    def localized(self, text: str, region: str, topic: str = "auto") -> str:
        converted, swaps = self._localize(text, region, topic)
        if not swaps:
            return converted
        pieces: list[str] = []
        done = 0
        for start, end, written in sorted(swaps):
            pieces += converted[done:start], written
            done = end
        return "".join(pieces) + converted[done:]

    def localize(self, text: str, region: str, topic: str = "auto") -> list[str]:
        """What each character of the text becomes. Joined, they are the localized text."""
        converted, swaps = self._localize(text, region, topic)
        cells = list(converted)
        for start, end, written in swaps:
            cells[start:end] = _spread(written, end - start)
        return cells

    def swaps(self, text: str, region: str, topic: str = "auto") -> list[Swap]:
        """The words that `localize` writes otherwise than plain conversion does."""
        converted, swaps = self._localize(text, region, topic)
        return [(a, b, word) for a, b, word in swaps if converted[a:b] != word not in _QUOTES]

    def topic_evidence(self, text: str) -> float:
        """For `topics.choose_topic`."""
        return evidence_by(self._need_tables("`localize`"))(self.simplifier.fold(text))

    @cached_property
    def simplifier(self) -> Simplifier:
        return _simplifier_of(self._need_tables("`simplify`"))

    def _localize(self, text: str, region: str, topic: str) -> tuple[str, list[Swap]]:
        """The converted text, and what is written over it. The glossary wins, then the phrases."""
        text, spans = _read(text)
        if topic not in TOPICS:
            check_choice("topic", topic, TOPICS)
        words = _words_of(self._need_tables("`localize`"), region)
        swaps: list[tuple[int, int, str]] = []
        is_mainland, is_free = region == "cn", None
        if spans or self._has_entries:
            swaps, is_free = self._users_swaps(text, region, spans)
        found = words.swaps(text, topic, self._judge, is_free)
        if found and not is_mainland:
            spell = self._forms(region).spell
            found = [(start, end, spell(word)) for start, end, word in found]
        if _count_quotes(text):
            quotes = curly_quotes(text) if is_mainland else corner_quotes(text)
            found += [swap for swap in quotes if not is_free or is_free(*swap[:2])]
        if is_mainland:
            converted = self.simplifier.simplify(text, self._judge)
        else:
            converted = self._respell(text, self.converter.convert(text, region), region)
        return _restore(text, converted, spans) if spans else converted, swaps + found

    def _users_swaps(self, text: str, region: str, spans: list[Span]) -> tuple[list[Swap], Accept]:
        """The glossary's, and a test for whether a span is left to our words."""
        boundaries, taken = Boundaries(text, self._cut), _Taken(len(text), spans)

        def is_users_term(start: int, end: int) -> bool:
            return taken.is_free(start, end) and boundaries.is_users_word(start, end)

        swaps = list(self.glossary.entries[region].find(text, is_users_term, self.simplifier.fold))
        taken.take(swap[:2] for swap in swaps)
        if region != "cn":
            taken.take((i, i + len(form)) for i, form in self.phrases.find(text, boundaries.fits))
        return swaps, taken.is_free

    def _respell(self, text: str, converted: str, region: str) -> str:
        """The model's output, with the chosen forms and the user's phrases."""
        if self.tables is not None:
            forms = self._forms(region)
            converted = forms.respell(text, converted)
            if forms.needs_boundaries:
                converted = forms.respell_words(text, converted, Boundaries(text, self._cut))
        if self._has_entries:
            fits = Boundaries(text, self._cut).fits
            converted = overwrite(converted, self.phrases.find(text, fits))
        return converted

    @cached_property
    def _has_entries(self) -> bool:
        return any([self.phrases.forms, *self.glossary.entries.values()])

    @cached_property
    def _judge(self) -> WordJudge:
        return WordJudge(self._cut, self.model)

    @property
    def _cut(self) -> Cut:
        """The segmenter, or else the model's own dictionary cut, or else each character alone."""
        return self.cut or (self.model.cut if self.model else list)

    @cached_property
    def _forms(self) -> Callable[[str], Forms]:
        """By region."""
        tables, forms, prefer = self._need_tables("`forms`"), self.forms or "common", self.prefer
        return cache(lambda region: _forms_of(tables, region, forms, prefer))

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
def _words_of(tables: Tables, region: str) -> RegionalWords:
    if region not in tables.senses:
        raise McwsError(f"A pipeline of spacy-mcws 0.2 has no words for the mainland. {_UPGRADE}")
    return RegionalWords(tables, _simplifier_of(tables), region)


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


def _read(text: str) -> tuple[str, list[Span]]:
    """The checked text, and what must stay in it."""
    if type(text) is str and not _count_unusual(text):
        return text, []
    text = check_text(text)
    return text, protected_spans(text)


def _spread(word: str, size: int) -> list[str]:
    """The word in so many parts. The last is never empty, since it may be all of a line."""
    n_single = min(size, len(word)) - 1
    return [*word[:n_single], *[""] * (size - 1 - n_single), word[n_single:]]


def _restore(text: str, converted: str, spans: Iterable[tuple[int, int]]) -> str:
    return overwrite(converted, ((start, text[start:end]) for start, end in spans))
