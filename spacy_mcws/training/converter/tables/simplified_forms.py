"""Each character's usual Simplified form, and the words in which it takes another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ....conversion.phrases import HAN
from ...data.dictionaries import cedict_entries, jieba_entries, opencc_table
from ..texts import Text, count_words

_LEAST_WORDS = 10
_LEAST_USES = 100
_MOST_KEPT = 0.2
_LEAST_ODDS = 4


def usual_forms(texts: Sequence[Text] = ()) -> dict[str, str]:
    traditional = "".join(text.text for text in texts if text.region == "tw")
    simplified = "".join(text.text for text in texts if text.region == "cn")
    before, after = Counter(traditional), Counter(simplified)
    forms = {}
    for char, (form, *others) in opencc_table("TSCharacters").items():
        # OpenCC keeps 瞭 and 藉 unless a phrase says otherwise, but writers mostly do not.
        is_rarer = after[char] * len(traditional) < _MOST_KEPT * before[char] * len(simplified)
        is_changed = others and form == char and before[char] >= _LEAST_USES and is_rarer
        forms[char] = others[0] if is_changed and after[others[0]] else form
    is_simplified = {*opencc_table("STCharacters"), *forms.values()}
    for name in ("TWVariantsRev", "HKVariantsRev", "CJK_Compatibility_Ideographs"):
        for char, (standard, *_) in opencc_table(name).items():
            if char not in is_simplified:
                forms.setdefault(char, forms.get(standard, standard))
    return {char: form for char, form in forms.items() if char != form}


def simplified_only(usual: Mapping[str, str]) -> str:
    """The characters that Traditional text does not use."""
    listed = opencc_table("STCharacters")
    in_words = Counter("".join(entry.traditional for entry in cedict_entries()))
    return "".join(
        char
        for char, forms in sorted(listed.items())
        if char not in forms and char not in usual and in_words[char] < _LEAST_WORDS
    )


def simplified_phrases(
    usual: Mapping[str, str], texts: Sequence[Text], spellings: Mapping[str, str]
) -> tuple[dict[str, str], str]:
    """The tables `simplified_phrases` and `in_doubt`."""
    table = str.maketrans(dict(usual))
    counts = {word: count for word, count, _ in jieba_entries()}
    listed = {w: [*forms, w.translate(table)] for w, forms in _listed_forms().items() if len(w) > 1}
    # Where the dictionaries disagree, Simplified writers decide.
    disputed = {form for forms in listed.values() if len(set(forms)) > 1 for form in forms}
    uses = count_words(disputed, (text.text for text in texts if text.region == "cn"))
    chosen = {
        w: max(forms, key=lambda f: (uses[f], counts.get(f, 0))) for w, forms in listed.items()
    }
    chosen |= {word: forms[0] for word, forms in opencc_table("TSPhrases").items()}
    # But jieba's 了望台 is a slip: a compound keeps what the dictionaries and its parts agree on.
    for word, (form, *_) in listed.items():
        for start in range(len(word) - 1):
            part, written = word[start : start + 2], form[start : start + 2]
            if chosen.get(part) == written != part.translate(table) and len(word) > 2:
                chosen[word] = form
    chosen |= {word: form for word, form in spellings.items() if len(word) > 1}
    in_doubt = {
        char
        for word, form in chosen.items()
        for char, written in zip(word, form, strict=True)
        if usual.get(char, char) != written
    }
    certain = {code: form for code, form in table.items() if chr(code) not in in_doubt}
    by_rank = sorted(chosen, key=opencc_table("TSPhrases").__contains__)
    phrases = {word.translate(certain): chosen[word] for word in by_rank}
    for pair in _kept_after(often_kept(usual, chosen.values()), usual, texts):
        phrases.setdefault(pair, pair)
    unusual = {word for word, form in phrases.items() if word.translate(table) != form}
    needed = {word: form for word, form in phrases.items() if _parts(word) & unusual}
    return needed, "".join(sorted(in_doubt))


def often_kept(usual: Mapping[str, str], words: Iterable[str]) -> set[str]:
    """The characters, such as 乾 and 著, that mostly change but that many Simplified words keep."""
    counts = Counter(char for word in set(words) for char in word if char in usual)
    return {char for char, count in counts.items() if count >= _LEAST_WORDS}


def _kept_after(kept: set[str], usual: Mapping[str, str], texts: Sequence[Text]) -> list[str]:
    """Pairs such as 所著, which no dictionary lists but Simplified text writes."""
    pattern = re.compile(f"{HAN.pattern}[{''.join(char + usual[char] for char in kept)}]")
    counts = Counter(p for text in texts if text.region == "cn" for p in pattern.findall(text.text))
    return [
        pair
        for pair, count in counts.items()
        if pair[1] in kept and count >= _LEAST_ODDS * (1 + counts[pair[0] + usual[pair[1]]])
    ]


def _listed_forms() -> dict[str, list[str]]:
    characters = opencc_table("TSCharacters")
    listed: dict[str, list[str]] = defaultdict(list)
    # These give Traditional, in OpenCC's own spelling.
    for name in ("TWVariantsRevPhrases", "HKVariantsRevPhrases"):
        for word, (form, *_) in opencc_table(name).items():
            each = "".join(characters.get(char, char)[0] for char in form)
            listed[word].append(opencc_table("TSPhrases").get(form, [each])[0])
    for entry in cedict_entries():
        listed[entry.traditional].append(entry.simplified)
    return {word: [f for f in forms if len(f) == len(word)] for word, forms in listed.items()}


def _parts(word: str) -> set[str]:
    return {word[start:end] for end in range(len(word) + 1) for start in range(end - 1)}
