"""What a user teaches the tokenizer: words, special cases and patterns."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import repeat
from typing import Literal

import numpy as np
import regex

from ..errors import McwsError, as_str, check_text
from ..files.dictionaries import Dictionary, Words, as_dictionary
from ..files.forks import LOCK
from ..files.lines import MAX_WORD_LENGTH
from ._words import WordTable
from .alphabet import Alphabet
from .lexicon import MAX_CRITERIA, PAYLOAD_BITS, Source, criterion_bit

FORMAT_VERSION = 3
USER_WORDS_FILE = "user_words.json"

Force = bool | Literal["auto"]
SpecialCase = tuple[dict[str, str], ...]  # the ORTH, and perhaps the NORM, of each token

_SAVED_LISTS: dict[str, Force] = {"forced": True, "hints": False, "auto": "auto"}
# A hint looks like a common word that every dictionary and corpus has.
_HINT_BITS = int(Source.JIEBA | Source.JIEBA_SEEN | Source.JIEBA_COMMON | Source.CEDICT) | sum(
    map(criterion_bit, range(MAX_CRITERIA))
)
_GRAPHEME = regex.compile(r"\X")


@dataclass(frozen=True)
class WordTables:
    """The form in which the segmenter reads a user's words. A table that would be empty is None."""

    forced: WordTable | None = None
    hints: WordTable | None = None
    auto: WordTable | None = None
    special: WordTable | None = None
    special_cases: dict[str, SpecialCase] = field(default_factory=dict)  # by canonical string
    has_norms: bool = False
    patterns: Sequence[regex.Pattern] = ()


NO_WORDS = WordTables()


class UserWords:
    """Any thread may change these while others cut."""

    def __init__(self) -> None:
        self._words: dict[str, Force] = {}
        self._tags: dict[str, str] = {}
        self._special_cases: dict[str, SpecialCase] = {}
        self._patterns: dict[str, regex.Pattern] = {}
        self._alphabet: Alphabet | None = None
        self._up_to_date: dict[Force, WordTable | None] = {}
        self._special: WordTables | None = None  # with the special cases alone
        self._case_spellings: dict[str, list[str]] = {}  # of `_special`'s cases, the latest last
        self._spellings: dict[str, tuple[str, ...]] | None = None  # the words, by what they match
        self._compiled: tuple[Alphabet, WordTables] | None = None

    @property
    def words(self) -> dict[str, Force]:
        return self._words.copy()

    @property
    def tags(self) -> dict[str, str]:
        return self._tags.copy()

    @property
    def has_tags(self) -> bool:
        return bool(self._tags)

    @property
    def special_cases(self) -> dict[str, SpecialCase]:
        return self._special_cases.copy()

    @property
    def patterns(self) -> list[str]:
        return list(self._patterns)

    def add(self, words: Words | Dictionary, force: Force = "auto", tag: str | None = None) -> None:
        if force not in (True, False, "auto"):
            raise McwsError(f'force is "auto", True or False, not {force!r}.')
        force = force if force == "auto" else bool(force)
        listed, _, tags, counts = as_dictionary(words)
        if len(listed) < len(counts):  # some lines give no word
            tags = {word: tags[word] for word in listed if word in tags}
        if tag is not None:
            tag = check_text(tag)
        self._add(listed, force, dict.fromkeys(listed, tag) if tag else tags)

    def _add(self, listed: list[str], force: Force, tags: Mapping[str, str]) -> None:
        with LOCK:
            self._tags.update(tags)
            if self._spellings is not None:
                self._index(self._spellings, listed)
            for other in self._up_to_date.keys() - {force}:  # which may have held some of them
                if self._up_to_date[other] and other in map(self._words.get, listed):
                    del self._up_to_date[other]
            self._words.update(zip(listed, repeat(force)))
            table = self._up_to_date.get(force)
            if table is None or not table.add(*_entries(listed, force)):
                self._up_to_date.pop(force, None)
            self._compiled = None

    def remove(self, words: Words | Dictionary, alphabet: Alphabet | None = None) -> None:
        """Remove the words that match these: in any case, and in any script, given the alphabet."""
        listed = as_dictionary(words).words
        with LOCK:
            spellings = self._indexed(alphabet or self._alphabet)
            for given in listed:
                for word in spellings.pop(self._fold(given), ()):
                    force = self._words.pop(word)
                    if table := self._up_to_date.get(force):
                        table.discard(_entries([word], force)[0])
                    self._tags.pop(word, None)
                    self._compiled = None

    def tag(self, token: str, alphabet: Alphabet) -> str | None:
        """The tag of the word that matches the token. One spelt just so comes first."""
        with LOCK:
            words = (token, *self._indexed(alphabet).get(self._fold(token), ()))
            return next(filter(None, map(self._tags.get, words)), None)

    def _indexed(self, alphabet: Alphabet | None) -> dict[str, tuple[str, ...]]:
        self._use(alphabet)
        if self._spellings is None:
            self._spellings = {}
            self._index(self._spellings, self._words)
        return self._spellings

    def _index(self, spellings: dict[str, tuple[str, ...]], words: Iterable[str]) -> None:
        for word in words:
            if word not in (others := spellings.get(key := self._fold(word), ())):
                spellings[key] = (word, *others)

    def _fold(self, word: str) -> str:
        return (self._alphabet.canonicalize(word) if self._alphabet else word).lower()

    def _use(self, alphabet: Alphabet | None) -> None:
        if alphabet is not self._alphabet:
            self._alphabet, self._up_to_date = alphabet, {}
            self._special = self._spellings = self._compiled = None

    def add_special_case(self, string: str, tokens: Iterable[Mapping[str, str]]) -> None:
        string = check_text(string)
        case = _checked_case(string, tokens)
        with LOCK:
            self.remove_special_case(string)  # of two that match alike, the later holds
            self._special_cases[string] = case
            tables, alphabet = self._special, self._alphabet
            if tables and alphabet and tables.special and tables.special.add([string], 1):
                tables.special_cases[key := alphabet.canonicalize(string)] = case
                self._case_spellings.setdefault(key, []).append(string)
                self._special = replace(tables, has_norms=tables.has_norms or _has_norms(case))
            else:
                self._special = None
            self._compiled = None

    def remove_special_case(self, string: str) -> None:
        with LOCK:
            if self._special_cases.pop(string, None) is None:
                return
            tables, alphabet, self._compiled = self._special, self._alphabet, None
            if tables and alphabet and tables.special:
                spellings = self._case_spellings[key := alphabet.canonicalize(string)]
                spellings.remove(string)
                if spellings:
                    tables.special_cases[key] = self._special_cases[spellings[-1]]
                else:
                    tables.special.discard([as_str(string)])
                    del tables.special_cases[key], self._case_spellings[key]

    def add_patterns(self, patterns: Iterable[str | re.Pattern[str]]) -> None:
        compiled = {source: _compile(source) for source in _sources(patterns)}
        with LOCK:
            self._patterns.update(compiled)
            self._compiled = None

    def remove_patterns(self, patterns: Iterable[str | re.Pattern[str]]) -> None:
        sources = _sources(patterns)
        with LOCK:
            for source in sources:
                self._patterns.pop(source, None)
            self._compiled = None

    def update(self, other: "UserWords") -> None:
        """Add all that `other` holds."""
        words, tags = other.words, other.tags
        for force in _SAVED_LISTS.values():
            self._add(_having(words, force), force, tags)
        for string, tokens in other.special_cases.items():
            self.add_special_case(string, tokens)
        self.add_patterns(other.patterns)

    def tables(self, alphabet: Alphabet) -> WordTables:
        compiled = self._compiled
        if compiled is None or compiled[0] is not alphabet:
            with LOCK:
                compiled = self._compiled = (alphabet, self._build_tables(alphabet))
        return compiled[1]

    def _build_tables(self, alphabet: Alphabet) -> WordTables:
        if not (self._words or self._special_cases or self._patterns):
            return NO_WORDS
        self._use(alphabet)
        tables = self._up_to_date
        for force in _SAVED_LISTS.values():
            if force not in tables:
                tables[force] = _word_table(_having(self._words, force), force, alphabet)
        self._special = self._special or self._special_tables(alphabet)
        return replace(
            self._special,
            forced=tables[True],
            hints=tables[False],
            auto=tables["auto"],
            patterns=tuple(self._patterns.values()),
        )

    def _special_tables(self, alphabet: Alphabet) -> WordTables:
        cases, self._case_spellings = self._special_cases, {}
        for string in cases:
            self._case_spellings.setdefault(alphabet.canonicalize(string), []).append(string)
        return WordTables(
            special=_table(list(cases), 1, 2, alphabet.canonical),
            special_cases={key: cases[found[-1]] for key, found in self._case_spellings.items()},
            has_norms=any(map(_has_norms, cases.values())),
        )

    def to_bytes(self) -> bytes:
        words = self.words
        saved = {
            "version": FORMAT_VERSION,
            **{name: _having(words, force) for name, force in _SAVED_LISTS.items()},
            "tags": self.tags,
            "special_cases": self.special_cases,
            "patterns": self.patterns,
        }
        return json.dumps(saved, ensure_ascii=False, indent=0).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "UserWords":
        words = cls()
        try:
            saved = json.loads(data)
            version = saved["version"]
            if version == 1:
                saved |= {"auto": [], "special_cases": {}, "patterns": []}
            if version <= FORMAT_VERSION:
                for name, force in _SAVED_LISTS.items():
                    words._add(saved[name], force, saved.get("tags", {}))
                for string, tokens in saved["special_cases"].items():
                    words.add_special_case(string, tokens)
                words.add_patterns(saved["patterns"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise McwsError(f"The file of user words is truncated or corrupt ({error}).") from None
        if version > FORMAT_VERSION:
            raise McwsError(f"The user words have format version {version}. Upgrade spacy-mcws.")
        return words

    def __reduce__(self) -> tuple:
        return UserWords.from_bytes, (self.to_bytes(),)


def _having(words: Mapping[str, Force], force: Force) -> list[str]:
    return [word for word, its_force in words.items() if its_force == force]


def _has_norms(case: SpecialCase) -> bool:
    return any("NORM" in token for token in case)


def _entries(words: list[str], force: Force) -> tuple[list[str], int]:
    """The strings and the payload that stand for these words in their table."""
    if force:
        return words, 1
    # The network looks hints up in the case of the text.
    return list({form for w in words for form in (w, w.lower(), w.upper())}), _HINT_BITS


def _word_table(words: list[str], force: Force, alphabet: Alphabet) -> WordTable | None:
    if not words:
        return None
    if not force:
        return _table(*_entries(words, force), PAYLOAD_BITS, alphabet.canonical)
    # 62 bits of hash, since a false match here would overrule the model.
    return _table(*_entries(words, force), 2, _caseless(alphabet))


def _table(words: list[str], payload: int, payload_bits: int, fold: np.ndarray) -> WordTable | None:
    if not words:
        return None
    # Room for as many again, so that a word takes constant time to add, on average.
    table = WordTable(fold, payload_bits, 2 * sum(map(len, words)) + MAX_WORD_LENGTH)
    table.add(words, payload)
    return table


@lru_cache(maxsize=2)
def _caseless(alphabet: Alphabet) -> np.ndarray:
    lower = np.arange(len(alphabet.canonical), dtype=np.uint32)
    for code in range(0x2000):  # through Latin, Greek and Cyrillic
        lower[code] = ord(chr(code).lower()[0])
    return lower[alphabet.canonical]


def _checked_case(string: str, tokens: Iterable[Mapping[str, str]]) -> SpecialCase:
    if not 0 < len(string) <= MAX_WORD_LENGTH:
        raise McwsError(f"A special case has 1 to {MAX_WORD_LENGTH} characters.")
    listed = list(tokens)
    for token in listed:
        if not isinstance(token, Mapping) or not {"ORTH"} <= set(token) <= {"ORTH", "NORM"}:
            raise McwsError(
                f"Each token of a special case is a dict with an ORTH and perhaps a NORM, as in "
                f'{{"ORTH": "人工"}}, not {token!r}.'
            )
    case = tuple({key: check_text(value) for key, value in token.items()} for token in listed)
    parts = [token["ORTH"] for token in case]
    if "".join(parts) != string or not all(parts):
        raise McwsError(f"The tokens {parts} must be pieces that join back to {string!r}.")
    if [g for part in parts for g in _GRAPHEME.findall(part)] != _GRAPHEME.findall(string):
        raise McwsError(f"The tokens of {string!r} split a grapheme cluster.")
    return case


def _sources(patterns: Iterable[str | re.Pattern[str]]) -> list[str]:
    """Each expression as a string, in which a compiled one has its flags."""
    if isinstance(patterns, str | bytes | re.Pattern | regex.Pattern):
        raise TypeError("Pass a list of patterns.")
    sources = []
    for pattern in patterns:
        flags = ""
        if isinstance(pattern, re.Pattern | regex.Pattern):
            module = re if isinstance(pattern, re.Pattern) else regex
            flags = "".join(f for f in "AIMSX" if pattern.flags & getattr(module, f)).lower()
            pattern = pattern.pattern
        pattern = check_text(pattern)
        sources.append(f"(?{flags}){pattern}" if flags else pattern)
    return sources


def _compile(source: str) -> regex.Pattern:
    try:
        return regex.compile(source)
    except (regex.error, ValueError) as error:
        raise McwsError(f"The pattern {source} is not a regular expression: {error}.") from None
