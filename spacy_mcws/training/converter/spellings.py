"""The tables of OpenCC, CC-CEDICT and jieba, as the converter needs them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..data.dictionaries import Entries, cedict_entries, jieba_entries, opencc_table


@dataclass(frozen=True)
class Dictionaries:
    """Each of the `Entries` gives a key's forms, the usual one first and all of its length."""

    characters: Entries
    phrases: Entries
    cedict: Entries
    simplified_characters: Entries
    simplified_phrases: Entries
    regional_forms: dict[str, Entries]
    frequencies: dict[str, tuple[int, str]]  # a word's count and part of speech

    def common_words(self, least_count: int) -> "Dictionaries":
        """These tables with no phrases, and with only the characters and the frequent words."""
        frequencies = {
            word: entry
            for word, entry in self.frequencies.items()
            if len(word) == 1 or entry[0] >= least_count
        }
        return replace(self, phrases={}, cedict={}, frequencies=frequencies)

    def with_spellings(self, words: list[str], by_sense: str = "") -> "Dictionaries":
        """Where a corpus has a word, its spellings take the place of OpenCC's.

        Beside a spelling that a dictionary lists, any other is taken for a slip, as 以后 is.
        A corpus has only some senses, so it adds no word for the usual form of one `by_sense`.
        """
        spellings: Entries = defaultdict(list)
        for word, form in zip(self.simplify("\n".join(words)).splitlines(), words, strict=True):
            is_new = word not in self.phrases
            has_choice = any(
                len(forms) > 1 and not (is_new and char in by_sense and written == forms[0])
                for char, written in zip(word, form, strict=True)
                if (forms := self.characters.get(char))
            )
            if len(word) > 1 and has_choice and form not in spellings[word]:
                spellings[word].append(form)
        for word, forms in spellings.items():
            listed = self.phrases.get(word, []) + self.cedict.get(word, [])
            spellings[word] = [form for form in forms if form in listed] or forms
        return replace(self, phrases=self.phrases | spellings)

    def simplify(self, text: str) -> str:
        """OpenCC's Traditional-to-Simplified conversion: longest phrases, then characters."""
        table = {ord(char): forms[0] for char, forms in self.simplified_characters.items()}
        phrases = sorted(self.simplified_phrases, key=len, reverse=True)
        parts = re.split(f"({'|'.join(map(re.escape, phrases))})", text)
        parts[::2] = [part.translate(table) for part in parts[::2]]
        parts[1::2] = [self.simplified_phrases[part][0] for part in parts[1::2]]
        return "".join(parts)

    def formalize(self, text: str) -> str:
        """Write 臺 for 台, but for the names, such as 台州, that OpenCC spells only so.

        Writers use the two at whim, and learning that would mix them within one output.
        """
        return self._informal.sub(lambda match: "臺" if match[0] == "台" else match[0], text)

    @cached_property
    def _informal(self) -> re.Pattern[str]:
        names = [found[0] for found in self.phrases.values() if all("台" in f for f in found)]
        return re.compile("|".join([*sorted(names, key=len, reverse=True), "台"]))


@cache
def load_dictionaries() -> Dictionaries:
    return Dictionaries(
        characters=opencc_table("STCharacters"),
        phrases=opencc_table("STPhrases"),
        cedict=_read_cedict(),
        simplified_characters=opencc_table("TSCharacters"),
        simplified_phrases=opencc_table("TSPhrases"),
        regional_forms={"tw": opencc_table("TWVariants"), "hk": opencc_table("HKVariants")},
        frequencies={word: (count, tag) for word, count, tag in jieba_entries()},
    )


def _read_cedict() -> Entries:
    main: Entries = defaultdict(list)
    variants: Entries = defaultdict(list)
    for traditional, simplified, _, glosses in cedict_entries():
        is_variant = "variant of" in re.split("[/;]", glosses)[1]
        forms = (variants if is_variant else main)[simplified]
        if len(simplified) == len(traditional) and traditional not in forms:
            forms.append(traditional)
    # A spelling listed as a mere variant counts only where the word has no other.
    return {word: forms for word, forms in (variants | main).items() if forms}
