"""What is known of each character: its candidates, its script and how it reads as context."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import regex

from ....conversion import model_file
from ....conversion.model_file import MAX_CANDIDATES, N_CODES, REGIONS
from ..spellings import Dictionaries

_HAN = regex.compile(r"\p{Han}")
_SENTENCE_ENDS = "。！？；!?;\t"
_PUNCTUATION = dict(zip("「『“‘」』”’.．｡", "\"\"\"\"''''。。。", strict=True))
_MOST_EMBEDDINGS = 6000


@dataclass(frozen=True)
class Characters:
    table: np.ndarray  # a row for each code point: shadow, script, group, embedding
    forms: np.ndarray  # group, region, candidate
    choices: dict[str, dict[str, int]]  # for an ambiguous character, each spelling's candidate

    def stored_table(self) -> np.ndarray:
        """The rows that say something, each led by its code point."""
        codes = np.arange(N_CODES, dtype=np.uint32)
        telling = (self.table[:, 0] != codes) | self.table[:, 1:].any(axis=1)
        return np.column_stack([codes, self.table])[telling]

    def shadows(self) -> dict[int, int]:
        """The folding as a table for `str.translate`."""
        return dict(self.stored_table()[:, :2].tolist())


def encode(text: str) -> np.ndarray:
    """The code points, with any that the tables do not reach as 0."""
    codes = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
    return np.where(codes < N_CODES, codes, 0)


def describe_characters(dictionaries: Dictionaries, counts: np.ndarray) -> Characters:
    """`counts` has the frequency of each code point in the Traditional training text."""
    spellings = Counter(_word_spellings(dictionaries))
    listed = _listed_candidates(dictionaries, spellings, counts)
    also_traditional = {
        char for char in listed if _is_also_traditional(char, listed[char], spellings, counts)
    }
    also_traditional |= {forms[0] for forms in dictionaries.regional_forms["tw"].values()}
    groups: dict[str, list[tuple[str, ...]]] = {}
    choices: dict[str, dict[str, int]] = {}
    for char, candidates in listed.items():
        own = [char] if char in also_traditional else []
        groups[char], numbers = _merge_variants(dictionaries, [*candidates, *own])
        if len(groups[char]) > 1:
            choices[char] = numbers

    table = np.zeros((N_CODES, 4), dtype=np.uint32)
    table[:, 0] = np.arange(N_CODES)
    forms = np.zeros((len(groups) + 1, len(REGIONS), MAX_CANDIDATES), dtype=np.uint32)
    for number, char in enumerate(sorted(groups, key=lambda char: (char not in choices, char)), 1):
        for k, regional in enumerate(groups[char]):
            forms[number, :, k] = [ord(form) for form in regional]
        table[ord(char), 2] = number
        if char not in also_traditional:
            table[ord(char), 1] = model_file.SIMPLIFIED_ONLY

    in_simplified_words = Counter(char for char, _ in spellings.elements())
    for char, shadow in _han_shadows(dictionaries, groups).items():
        table[ord(char), 0] = ord(shadow)
        if in_simplified_words[char] < 5:
            table[ord(char), 1] = model_file.TRADITIONAL_ONLY
    for code in range(0x10000):
        if not _HAN.match(chr(code)):
            table[code, 0] = ord(_fold_symbol(chr(code)))
    table[encode(_SENTENCE_ENDS), 1] = model_file.SENTENCE_END

    shadow_counts = np.bincount(table[:, 0], weights=counts, minlength=N_CODES)
    frequent = np.argsort(-shadow_counts, kind="stable")[:_MOST_EMBEDDINGS]
    frequent = frequent[shadow_counts[frequent] >= 5]
    table[frequent, 3] = np.arange(1, len(frequent) + 1)
    return Characters(table, forms, choices)


def listed_forms(
    characters: Characters, dictionaries: Dictionaries, regions: set[str]
) -> np.ndarray:
    """The forms, with only those that OpenCC lists in these regions.

    A region that has no training text must not take on another's habits, such as 計畫.
    """
    forms = characters.forms.copy()
    for char, numbers in characters.choices.items():
        listed = {numbers.get(form) for form in (char, *dictionaries.characters.get(char, ()))}
        for region in regions:
            row = forms[characters.table[ord(char), 2], REGIONS.index(region)]
            row[list(set(numbers.values()) - listed)] = row[0]
    return forms


def _word_spellings(dictionaries: Dictionaries) -> Iterator[tuple[str, str]]:
    for entries in (dictionaries.phrases, dictionaries.cedict):
        for word, forms in entries.items():
            for form in forms if len(word) > 1 else ():
                yield from zip(word, form, strict=True)


def _listed_candidates(
    dictionaries: Dictionaries, spellings: Counter[tuple[str, str]], counts: np.ndarray
) -> dict[str, list[str]]:
    listed = {char: list(forms) for char, forms in dictionaries.characters.items()}
    # Characters that both scripts share, but that a region writes in its own way: 着 is 著.
    for entries in dictionaries.regional_forms.values():
        for char in entries:
            if char not in dictionaries.simplified_characters:
                listed.setdefault(char, [char])
    # The tables that simplify know of more candidates: 計畫 gives 计划, so 划 may be 畫.
    for entries in (dictionaries.simplified_characters, dictionaries.simplified_phrases):
        for word, forms in entries.items():
            for form, char in zip(word, forms[0], strict=True):
                is_used = spellings[char, form] >= 3 or counts[ord(form)] >= 30
                if is_used and form != char and len(dictionaries.characters.get(char, ())) > 1:
                    listed[char].append(form)
    return {char: forms for char, forms in listed.items() if _HAN.match(char)}


def _is_also_traditional(
    char: str, candidates: list[str], spellings: Counter[tuple[str, str]], counts: np.ndarray
) -> bool:
    """True of 后 and 里, but not of 个, which only the largest dictionaries call Traditional."""
    count, rivals = counts[ord(char)], sum(counts[ord(form)] for form in set(candidates))
    return set(candidates) == {char} or spellings[char, char] >= 10 or count >= 20 + rivals / 200


def _merge_variants(
    dictionaries: Dictionaries, candidates: list[str]
) -> tuple[list[tuple[str, ...]], dict[str, int]]:
    """Each distinct candidate's regional forms, and the candidate that each spelling stands for."""
    merged: list[tuple[str, ...]] = []
    numbers: dict[str, int] = {}
    variants: dict[str, int] = {}
    for candidate in candidates:
        regional = [dictionaries.regional_forms[r].get(candidate, [candidate]) for r in REGIONS]
        taiwanese = [forms[0] for forms in merged]
        if regional[0][0] in taiwanese:
            number = taiwanese.index(regional[0][0])
        elif len(merged) < MAX_CANDIDATES:
            number = len(merged)
            merged.append(tuple(forms[0] for forms in regional))
        else:
            continue
        numbers.setdefault(candidate, number)
        variants |= {form: number for forms in regional for form in forms}
    return merged, variants | numbers


def _han_shadows(
    dictionaries: Dictionaries, groups: dict[str, list[tuple[str, ...]]]
) -> dict[str, str]:
    regional = {form: char for char in groups for forms in groups[char] for form in forms}
    listed = {char: forms[0] for char, forms in dictionaries.simplified_characters.items()}
    shadows = regional | listed
    return {char: to for char, to in shadows.items() if char != to and char not in groups}


def _fold_symbol(char: str) -> str:
    narrow = unicodedata.normalize("NFKC", char)
    if len(narrow) == 1 and ord(narrow) < N_CODES:
        char = narrow
    if char.isascii() and char.isalnum():
        return "0" if char.isdigit() else "a"
    return _PUNCTUATION.get(char, char)
