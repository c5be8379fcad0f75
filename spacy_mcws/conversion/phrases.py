"""What a user adds to a normalizer: phrases, which keep the length, and a glossary."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import merge
from typing import Any, TypeVar

from ..errors import McwsError, check_text
from .matching import Accept, Matcher, leftmost_longest
from .model_file import LOCALES

PHRASES_FILE = "phrases.json"
GLOSSARY_FILE = "glossary.json"

# Not \p{Han} of the module regex, whose import `mcws convert` would have to wait for.
HAN_RANGES = (
    "\u2e80-\u2fdf々〇〡-〩〸-〻\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
HAN = re.compile(f"[{HAN_RANGES}]")

Fold = Callable[[str], str]  # keeps the length

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_T = TypeVar("_T")


class Entries(Mapping[str, str]):
    """Immutable, so that one thread can swap them while another converts.

    They are kept in layers, each under half the size of the last, so that `|` copies and indexes
    little, and adding entries one by one takes nearly linear time.
    """

    def __init__(self, entries: Mapping[str, str], older: Sequence["Entries"] = ()) -> None:
        self._own = dict(entries)
        self._older = tuple(older)
        self._index: tuple[Fold, dict[str, str], Matcher] | None = None

    def __or__(self, added: Mapping[str, str]) -> "Entries":
        own, older = dict(added), [*self._older, self]
        while older and len(older[-1]._own) <= 2 * len(own):
            own = older.pop()._own | own
        return Entries(own, older) if added else self

    def __getitem__(self, key: str) -> str:
        return self._merged[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._merged)

    def __len__(self) -> int:
        return len(self._merged)

    def __bool__(self) -> bool:
        return bool(self._own)

    def __repr__(self) -> str:
        return repr(self._merged)

    def __reduce__(self) -> tuple:
        return Entries, (self._merged,)

    @cached_property
    def checksum(self) -> int:
        """The same in any process, for entries that were added alike."""
        start = self._older[-1].checksum if self._older else 0
        return zlib.crc32(repr(self._own).encode(), start)

    def find(self, text: str, accept: Accept, fold: Fold = str) -> Iterator[tuple[int, int, str]]:
        """The span and value of each accepted match. A key that needs no folding comes first."""
        if not self:
            return
        layers, folded = [self, *reversed(self._older)], fold(text)
        indexes = [layer._indexed(fold) for layer in layers]
        found = (matcher.spans(folded) for _, _, matcher in indexes)
        for start, end in leftmost_longest(merge(*found, key=lambda s: (s[0], -s[1])), accept):
            values = [layer._own.get(text[start:end]) for layer in layers]
            values += [entries.get(folded[start:end]) for _, entries, _ in indexes]
            yield start, end, next(filter(None, values))

    def _indexed(self, fold: Fold) -> tuple[Fold, dict[str, str], Matcher]:
        index = self._index
        if index is None or index[0] != fold:
            folded = {fold(key): value for key, value in self._own.items()}
            index = self._index = fold, folded, Matcher(folded)
        return index

    @cached_property
    def _merged(self) -> dict[str, str]:
        return {key: value for layer in (*self._older, self) for key, value in layer._own.items()}


class Phrases:
    def __init__(self, forms: Mapping[str, str]) -> None:
        self.forms = _as_entries(forms)

    @classmethod
    def checked(cls, forms: Mapping[str, str]) -> "Phrases":
        _check_mapping(forms, "phrase to Traditional form")
        for phrase, form in forms.items():
            check_phrase(phrase, form)
        return cls(forms)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Phrases":
        return _load(PHRASES_FILE, data, cls.checked)

    def to_bytes(self) -> bytes:
        return _dump(self.forms)

    def find(self, text: str, accept: Accept) -> Iterator[tuple[int, str]]:
        """The offset and form of each accepted match."""
        return ((start, form) for start, _, form in self.forms.find(text, accept))

    def __or__(self, other: "Phrases") -> "Phrases":
        return Phrases(self.forms | other.forms)


class Glossary:
    """For each region, terms and what `localize` writes for them. Immutable."""

    def __init__(self, entries: Mapping[str, Mapping[str, str]]) -> None:
        self.entries = {region: _as_entries(entries.get(region, {})) for region in LOCALES}

    @classmethod
    def checked(cls, entries: Mapping[str, Mapping[str, str]]) -> "Glossary":
        _check_mapping(entries, "region to terms")
        for region, terms in entries.items():
            if region not in LOCALES:
                raise McwsError(f"Expected terms under {', '.join(LOCALES)}, got {region!r}.")
            _check_mapping(terms, "term to replacement")
            for term, replacement in terms.items():
                check_term(term, replacement)
        return cls(entries)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Glossary":
        return _load(GLOSSARY_FILE, data, cls.checked)

    def to_bytes(self) -> bytes:
        return _dump(self.entries)

    def __or__(self, other: "Glossary") -> "Glossary":
        return Glossary({r: self.entries[r] | other.entries[r] for r in LOCALES})


def check_phrase(phrase: str, form: str) -> None:
    check_text(phrase)
    check_text(form)
    if not phrase or len(phrase) != len(form):
        raise McwsError(
            f"Cannot convert {phrase!r} to {form!r}: a phrase and its form must have the same "
            "length, of one character or more. A glossary takes entries of any length."
        )
    for before, after in zip(phrase, form, strict=True):
        if before != after and not (HAN.match(before) and HAN.match(after)):
            raise McwsError(
                f"Cannot convert {phrase!r} to {form!r}: only a Han character may change, "
                "and only to another."
            )


def check_term(term: str, replacement: str) -> None:
    check_text(term)
    check_text(replacement)
    if not term.strip() or not replacement.strip() or _CONTROL.search(term + replacement):
        raise McwsError(
            f"Cannot replace {term!r} with {replacement!r}: neither may be blank, or hold a tab "
            "or a line break."
        )


def _as_entries(entries: Mapping[str, str]) -> Entries:
    return entries if isinstance(entries, Entries) else Entries(entries)


def _check_mapping(value: object, what: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"Expected a mapping from {what}, got {type(value).__name__}.")


def _load(name: str, data: bytes, make: Callable[[Any], _T]) -> _T:
    try:
        return make(json.loads(data.decode("utf-8-sig")))
    except (TypeError, ValueError) as error:
        raise McwsError(f"The normalizer's {name} is corrupt: {error}") from None


def _dump(value: object) -> bytes:
    return (
        json.dumps(value, ensure_ascii=False, indent=2, sort_keys=True, default=dict) + "\n"
    ).encode()
