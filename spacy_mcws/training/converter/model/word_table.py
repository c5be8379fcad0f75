"""The hashed tables of words: their costs in the lattice, and how the dictionaries convert them."""

import math
from collections import Counter, defaultdict

import numpy as np

from ....conversion._engine import extend_hashes, hash_text, make_table
from ....conversion.model_file import MAX_WORD, N_TAGS, WORD_CONTINUES, WORD_VOTES
from ....files.storage import Arrays
from ..spellings import Dictionaries
from .characters import Characters

_COST_PER_NAT = 8
# jieba's rarest words are many, and would double the table.
_LEAST_COUNT = 4
_LISTED_COUNT = 10
_VOTING_COUNT = 30  # or a rare word with a common character, such as 母后, loses the cut to it


def build_lexicon(dictionaries: Dictionaries, characters: Characters) -> Arrays:
    shadows = characters.shadows()
    votes = _collect_votes(dictionaries, characters)
    voting = {word for word, _ in votes}

    counts: Counter[str] = Counter()
    tags: dict[str, str] = {}
    listed = {word.translate(shadows) for word in dictionaries.cedict}
    for word, (count, tag) in dictionaries.frequencies.items():
        word = word.translate(shadows)
        is_kept = count >= _LEAST_COUNT or word in listed or word in voting
        if is_kept and count > counts[word]:
            counts[word], tags[word] = count, tag
    for word in sorted(listed):
        counts[word] = max(counts[word], _LISTED_COUNT)
    for word in sorted(voting):
        counts[word] = max(counts[word], _VOTING_COUNT)

    commonest = Counter(tags.values()).most_common(N_TAGS // 4 - 1)
    tag_numbers = {tag: number for number, (tag, _) in enumerate(commonest, 1)}
    total = counts.total()
    values: dict[str, int] = defaultdict(int)
    for word, count in counts.items():
        if len(word) > MAX_WORD:
            continue
        cost = max(1, round(_COST_PER_NAT * math.log(total / count)))
        values[word] |= cost | tag_numbers.get(tags.get(word, ""), 0) << 8
        values[word] |= WORD_VOTES * (word in voting)
        for end in range(1, len(word)):
            values[word[:end]] |= WORD_CONTINUES

    offsets = np.array([offset for _, offset in votes], dtype=np.uint64)
    vote_keys = extend_hashes(_hashes([word for word, _ in votes]), offsets)
    return {
        "lexicon": make_table(_hashes(list(values)), np.fromiter(values.values(), np.uint32)),
        "votes": make_table(vote_keys, np.fromiter(votes.values(), np.uint32)),
    }


def _collect_votes(
    dictionaries: Dictionaries, characters: Characters
) -> dict[tuple[str, int], int]:
    shadows = characters.shadows()
    votes: dict[tuple[str, int], int] = defaultdict(int)
    for number, entries in enumerate([dictionaries.phrases, dictionaries.cedict]):
        for word, forms in entries.items():
            for offset, char in enumerate(word if 1 < len(word) <= MAX_WORD else ""):
                candidates = characters.choices.get(char, {})
                for form in map(dictionaries.formalize, forms if candidates else ()):
                    if form[offset] in candidates:
                        bit = 8 * number + candidates[form[offset]]
                        votes[word.translate(shadows), offset] |= 1 << bit
    return votes


def _hashes(words: list[str]) -> np.ndarray:
    return np.fromiter(map(hash_text, words), dtype=np.uint64, count=len(words))
