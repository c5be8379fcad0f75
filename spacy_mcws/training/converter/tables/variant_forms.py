"""Which form of a variant a region mostly writes, and which forms are free variants."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations

from ....conversion.model_file import REGIONS
from ...data.dictionaries import cedict_entries, opencc_table, regional_variants
from ..texts import Text

# No source counts for more than this many uses, so that one office's house style does not decide.
_MOST_USES = 100
# The other region counts for this many, and so decides where a region's own text says little.
_OTHER_REGION_USES = 10
_LEAST_USES = 5

_LEAST_WORDS = 3
_LEAST_SHARE_SPELT = 0.02
_LEAST_SHARE_FREE = 0.2
_WORDS_OF_ITS_OWN = 20

Words = dict[str, set[str]]


def common_forms(texts: Sequence[Text], simplified: Mapping[str, str]) -> dict[str, dict[str, str]]:
    counts = {r: [Counter(text.text) for text in texts if text.region == r] for r in REGIONS}
    standards = {region: regional_variants(region) for region in REGIONS}
    common: dict[str, dict[str, str]] = {region: {} for region in REGIONS}
    for char, forms in _variant_rows().items():
        uses = {region: _uses(forms, counts[region]) for region in REGIONS}
        for region, other in permutations(REGIONS):
            scale = min(1, _OTHER_REGION_USES / max(sum(uses[other].values()), 1))
            votes = {form: uses[region][form] + scale * uses[other][form] for form in forms}
            standard, best = standards[region].get(char, char), max(forms, key=votes.__getitem__)
            is_same_char = simplified.get(best, best) == simplified.get(standard, standard)
            if is_same_char and votes[best] > votes[standard] and votes[best] >= _LEAST_USES:
                common[region][standard] = best
    return common


def _variant_rows() -> dict[str, list[str]]:
    """For each character, its forms in OpenCC and in the regions' standards."""
    rows: dict[str, set[str]] = defaultdict(set)
    for region in REGIONS:
        for char, form in regional_variants(region).items():
            rows[char] |= {char, form}
    return {char: sorted(forms) for char, forms in sorted(rows.items())}


def _uses(forms: Sequence[str], counts: Sequence[Counter[str]]) -> dict[str, float]:
    uses = dict.fromkeys(forms, 0.0)
    for count in counts:
        scale = min(1, _MOST_USES / max(sum(count[form] for form in forms), 1))
        for form in forms:
            uses[form] += scale * count[form]
    return uses


def free_variants(
    simplified: Mapping[str, str], kept: set[str], texts: Sequence[Text]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The tables `stands_for` and `variant_words`. `kept` have senses of their own."""
    words, chance = _words_by_form(simplified, texts)
    rivals = defaultdict(list)
    for form in sorted(words):
        rivals[simplified.get(form, form)].append(form)

    stands_for: dict[str, set[str]] = defaultdict(set)
    listed: dict[str, set[str]] = defaultdict(set)
    for forms in rivals.values():
        for rare, usual in permutations(forms, 2):
            both = words[rare] & words[usual]
            if len(words[rare]) > len(words[usual]) or len(both) < _LEAST_WORDS:
                continue
            if len(both) < _LEAST_SHARE_FREE * len(words[rare]):
                continue
            for form, rival in permutations((rare, usual)):
                # The form that Simplified kept, such as 周, has all of the other's senses.
                if form not in simplified and rival not in kept:
                    stands_for[form].add(rival)
                else:
                    listed[form] |= both if rival in simplified else words[form]

    in_opencc = Counter("".join(forms[0] for forms in opencc_table("STPhrases").values()))
    for char, forms in _variant_rows().items():
        for form, rival in permutations(forms, 2):
            if simplified.get(form, form) != simplified.get(rival, rival):
                continue
            # 著 can stand for 着, but not 着 for 著, which has words of its own.
            if rival == char or not (rival in kept or in_opencc[rival] >= _WORDS_OF_ITS_OWN):
                stands_for[form].add(rival)
            else:
                listed[form] |= words.get(form, set())
    return (
        {form: "".join(sorted(stands_for[form])) for form in sorted({*stands_for, *listed})},
        {
            form: sorted(found - chance[form])
            for form, found in listed.items()
            if found and not _stands_for_all(form, stands_for, rivals[simplified.get(form, form)])
        },
    )


def _stands_for_all(form: str, stands_for: Mapping[str, set[str]], rivals: list[str]) -> bool:
    return set(rivals) <= {form, *stands_for[form]}


def _words_by_form(simplified: Mapping[str, str], texts: Sequence[Text]) -> tuple[Words, Words]:
    """For each Traditional character, the Simplified words that may be spelled with it. Then those
    of them which only text spells so, and seldom: mostly two words that meet, as in 為瞭解."""
    spellings = {entry.traditional for entry in cedict_entries()}
    spellings |= {form for forms in opencc_table("STPhrases").values() for form in forms}
    table = str.maketrans(dict(simplified))
    known = {spelling.translate(table) for spelling in spellings if len(spelling) == 2}
    pairs: Counter[str] = Counter()
    for text in texts:
        # The project's own sentences are full of words that meet, on purpose.
        if text.region in REGIONS and text.kind != "everyday":
            pairs.update(map(str.__add__, text.text, text.text[1:]))
    met = {pair for pair, n in pairs.items() if n >= 2 and pair.translate(table) in known}
    uses: Counter[str] = Counter()
    for pair in met:
        uses[pair.translate(table)] += pairs[pair]
    words, chance = defaultdict(set), defaultdict(set)
    for spelling in spellings | met:
        word = spelling.translate(table)
        for form in spelling if len(spelling) > 1 else ():
            words[form].add(word)
            if spelling not in spellings and pairs[spelling] < _LEAST_SHARE_SPELT * uses[word]:
                chance[form].add(word)
    return dict(words), chance
