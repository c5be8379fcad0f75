"""Mends foreign names that the dictionaries converted by sense, as in 託洛茨基.

A transliteration spells sounds, mostly with the plain character: the other forms are there to tell
senses apart. The dictionaries' own majority shows for which characters that custom holds.
"""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from ...data.dictionaries import CedictEntry, Entries, cedict_entries
from ..spellings import Dictionaries

_LEAST_NAMES = 20  # a character that so many foreign names use is taken for a sound
_LEAST_RUN = 3


def mend_transliterations(dictionaries: Dictionaries, text: str) -> Dictionaries:
    """A spelling that the Traditional `text` has, such as 巴爾幹, is left as it is."""
    tables = (dictionaries.phrases, dictionaries.cedict)
    sounds = _sounds(dictionaries)
    plain = _mostly_plain(sounds, tables)

    def mend(name: str, form: str) -> str:
        places = {at for at in sounds[name] if name[at] in plain}
        mended = "".join(name[at] if at in places else char for at, char in enumerate(form))
        return form if mended == form or form in text else mended

    phrases, cedict = (
        table
        | {
            name: list(dict.fromkeys(mend(name, form) for form in table[name]))
            for name in sounds.keys() & table.keys()
        }
        for table in tables
    )
    return replace(dictionaries, phrases=phrases, cedict=cedict)


def _sounds(dictionaries: Dictionaries) -> dict[str, set[int]]:
    """For each foreign name, the positions in long runs of characters that stand for sounds."""
    entries = list(cedict_entries())
    names = {entry.simplified for entry in entries if _is_foreign(entry)}
    names |= {word for word, (_, tag) in dictionaries.frequencies.items() if tag == "nrt"}
    common = {entry.simplified for entry in entries if not entry.is_proper}
    free = {name: _outside_words(name, common) for name in names}
    n_names = Counter(char for name in names for char in {name[at] for at in free[name]})

    def in_runs(name: str) -> set[int]:
        places = {at for at in free[name] if n_names[name[at]] >= _LEAST_NAMES}
        runs = (range(at, at + _LEAST_RUN) for at in places)
        return {at for run in runs if places.issuperset(run) for at in run}

    return {name: in_runs(name) for name in names}


def _is_foreign(entry: CedictEntry) -> bool:
    """A Chinese name is glossed with its own pinyin."""
    start, glosses = (
        re.sub("[^a-z]", "", text.lower())
        for text in ("".join(entry.pinyin.split()[:2]), entry.glosses)
    )
    return entry.is_proper and start not in glosses


def _outside_words(name: str, words: Container[str]) -> set[int]:
    """The positions that no word of two characters covers, as 乾酪 does in 巴馬乾酪."""
    starts = {at for at in range(len(name) - 1) if name[at : at + 2] in words}
    return {at for at in range(len(name)) if starts.isdisjoint((at - 1, at))}


def _mostly_plain(sounds: dict[str, set[int]], tables: Sequence[Entries]) -> set[str]:
    lead: Counter[str] = Counter()
    for table in tables:
        for name in sounds.keys() & table.keys():
            for at in sounds[name]:
                lead[name[at]] += 1 if table[name][0][at] == name[at] else -1
    return set(+lead)
