"""What a user adds to a normalizer: phrases, which keep the length, and a glossary."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from ..errors import McwsError, as_str, check_text
from ..files.forks import LOCK
from ._scanning import Matcher
from .matching import Accept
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


class _History:
    """Every change to a user's entries, which their versions share. It only grows."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.values: dict[str, list[tuple[int, str | None]]] = {}  # each with its change's number
        self._index: tuple[Fold, int, dict[str, dict[str, None]], Matcher] | None = None

    def index(self, fold: Fold) -> tuple[dict[str, dict[str, None]], Matcher]:
        """The keys by their folded spellings, and a matcher of those."""
        if not self._index or self._index[:2] != (fold, len(self.keys)):
            with LOCK:
                is_kept = self._index and self._index[0] == fold
                _, done, keys, matcher = (is_kept and self._index) or (fold, 0, {}, Matcher())
                for key in self.keys[done:]:
                    keys[fold(key)] = keys.get(fold(key), {}) | {key: None}
                    matcher.add(fold(key))
                self._index = fold, len(self.keys), keys, matcher
                return keys, matcher
        return self._index[2:]


class Entries(Mapping[str, str]):
    """Immutable, so that one thread can swap them while another converts.

    Each is the start of a shared history, so a change costs nothing for the entries that stay.
    """

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._history, self._n_changes, self._length = _History(), 0, 0
        self.checksum = 0  # the same in any process, for entries that were changed alike
        self._record(entries)

    def __or__(self, changes: Mapping[str, str | None]) -> "Entries":
        """With these changes, in which None removes a key. The caller holds the lock."""
        is_latest = self._n_changes == len(self._history.keys)
        is_lean = self._n_changes <= 2 * self._length
        changed = object.__new__(Entries)
        vars(changed).update(vars(self if is_latest and is_lean and self else Entries(self)))
        changed._record(changes)
        return changed

    def __getitem__(self, key: str) -> str:
        value = self._value(key)
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return filter(self._value, dict.fromkeys(self._history.keys[: self._n_changes]))

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple:
        return Entries, (dict(self),)

    def find(self, text: str, accept: Accept, fold: Fold = str) -> Iterator[tuple[int, int, str]]:
        """The span and value of each accepted match. A key that needs no folding comes first."""
        if not self._length:
            return
        folded, done = fold(text), 0
        keys, matcher = self._history.index(fold)
        for start, end in matcher.spans(folded):
            spellings = text[start:end], *reversed(keys[folded[start:end]])
            value = next(filter(None, map(self._value, spellings)), None)
            if value and start >= done and accept(start, end):
                yield start, end, value
                done = end

    def _value(self, key: str) -> str | None:
        for number, value in reversed(self._history.values.get(key, ())):
            if number < self._n_changes:
                return value
        return None

    def _record(self, changes: Mapping[str, str | None]) -> None:
        for key, value in changes.items():
            key, value = as_str(key), None if value is None else as_str(value)
            if value != (old := self._value(key)):
                self._history.values.setdefault(key, []).append((self._n_changes, value))
                self._history.keys.append(key)
                self._n_changes += 1
                self._length += (value is not None) - (old is not None)
                self.checksum = zlib.crc32(repr((key, value)).encode(), self.checksum)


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
