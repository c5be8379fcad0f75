"""The student's own vocabulary. Its lexicon knows parts of speech, and names by their kind."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import add

import numpy as np

from ...tagging.architecture import name_list_bit
from ...text.alphabet import Alphabet
from ...text.lexicon import word_table
from ...text.vocabulary import EDGE, Vocabulary, bigram_table
from ..data.dictionaries import cedict_entries, jieba_entries
from ..segmenter.embeddings import Embeddings

_PERSON, _PLACE, _NAME, _NOUN, _VERB, _OTHER, _COMMON = (1 << place for place in range(7))
_BY_FLAG = {"nr": _PERSON, "ns": _PLACE, "nt": _NAME, "nz": _NAME, "n": _NOUN, "v": _VERB}
_MIN_JIEBA_COUNT = 4  # its rarer words are mostly compounds
_MIN_BIGRAM_COUNT = 3
_MAX_WORD_LENGTH = 4  # longer entries are phrases, and would fill the table with their prefixes
_MAX_NAME_LENGTH = 12
# The segmenter folds these into classes. Names are spelled with the letters, and years, months and
# telephone numbers begin with a low digit.
_TOLD_APART = {char: char for char in string.ascii_letters + " 012"} | dict.fromkeys("3456789", "9")


def for_tagging(embeddings: Embeddings, texts: Iterable[str], n_bigrams: int) -> Embeddings:
    """With more characters told apart, each starting as its class. It has the bigrams that recur
    in the texts, and then the commonest others."""
    coarse, keys = embeddings.alphabet, dict(embeddings.alphabet.key_pairs.tolist())
    keys |= {
        code: ord(_TOLD_APART[form])
        for code in [*keys, *map(ord, _TOLD_APART)]
        if (form := coarse.canonicalize(chr(code))) in _TOLD_APART
    }
    alphabet = Alphabet(coarse.canonical_pairs, np.array(sorted(keys.items()), dtype=np.uint32))
    counts: Counter[str] = Counter()
    for text in map(alphabet.fold, texts):
        counts.update(map(add, EDGE + text, text + EDGE))
    recurring = [bigram for bigram, count in counts.most_common() if count >= _MIN_BIGRAM_COUNT]
    bigrams = [*dict.fromkeys(recurring + embeddings.bigrams)][:n_bigrams]
    chars = [*dict.fromkeys([*embeddings.chars, *_TOLD_APART.values()])]

    def vectors(new: list[str], old: list[str], table: np.ndarray) -> np.ndarray:
        rows = {key: row for row, key in enumerate(old)}
        return np.pad(table, [(0, 1), (0, 0)])[[rows.get(coarse.fold(key), -1) for key in new]]

    return Embeddings(
        alphabet,
        chars,
        vectors(chars, embeddings.chars, embeddings.char_vectors),
        bigrams,
        vectors(bigrams, embeddings.bigrams, embeddings.bigram_vectors),
    )


def build_vocabulary(embeddings: Embeddings, names: Mapping[str, Sequence[str]]) -> Vocabulary:
    words = defaultdict(list)
    for word, count, flag in jieba_entries():
        bit = _BY_FLAG.get(flag[:2]) or _BY_FLAG.get(flag[0], _OTHER)
        if count >= _MIN_JIEBA_COUNT or bit in (_PERSON, _PLACE, _NAME):
            words[bit].append(word)
    for entry in cedict_entries():
        words[_NAME if entry.is_proper else _COMMON] += [entry.simplified, entry.traditional]
    groups = [([w for w in ws if 1 < len(w) <= _MAX_WORD_LENGTH], bit) for bit, ws in words.items()]
    for index, listed in enumerate(names.values()):
        forms = {form for name in listed for form in (name, name.lower(), name.replace(" ", ""))}
        groups.append(([f for f in forms if 1 < len(f) <= _MAX_NAME_LENGTH], name_list_bit(index)))
    return Vocabulary(
        embeddings.alphabet,
        np.array(list(map(ord, embeddings.chars)), dtype=np.uint32),
        bigram_table(embeddings.bigrams),
        word_table(groups, embeddings.alphabet.keys),
    )
