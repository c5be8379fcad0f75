"""The student's own vocabulary: small, and with a lexicon that knows parts of speech."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from operator import add

import numpy as np

from ...text.lexicon import word_table
from ...text.vocabulary import EDGE, Vocabulary, bigram_table
from ..data.dictionaries import cedict_entries, jieba_entries
from ..segmenter.embeddings import Embeddings

_PERSON, _PLACE, _NAME, _NOUN, _VERB, _OTHER, _COMMON = (1 << place for place in range(7))
_BY_FLAG = {"nr": _PERSON, "ns": _PLACE, "nt": _NAME, "nz": _NAME, "n": _NOUN, "v": _VERB}
_MIN_JIEBA_COUNT = 4  # its rarer words are mostly compounds
_MIN_BIGRAM_COUNT = 3
_MAX_WORD_LENGTH = 4  # longer entries are phrases, and would fill the table with their prefixes


def most_used(embeddings: Embeddings, texts: Iterable[str], n_bigrams: int) -> Embeddings:
    """With the bigrams that recur in the texts, and then the commonest others."""
    counts: Counter[str] = Counter()
    for text in map(embeddings.alphabet.fold, texts):
        counts.update(map(add, EDGE + text, text + EDGE))
    is_rare = [counts[bigram] < _MIN_BIGRAM_COUNT for bigram in embeddings.bigrams]
    rows = np.argsort(is_rare, kind="stable")[:n_bigrams]
    bigrams = [embeddings.bigrams[row] for row in rows]
    return replace(embeddings, bigrams=bigrams, bigram_vectors=embeddings.bigram_vectors[rows])


def build_vocabulary(embeddings: Embeddings) -> Vocabulary:
    words = defaultdict(list)
    for word, count, flag in jieba_entries():
        bit = _BY_FLAG.get(flag[:2]) or _BY_FLAG.get(flag[0], _OTHER)
        if count >= _MIN_JIEBA_COUNT or bit in (_PERSON, _PLACE, _NAME):
            words[bit].append(word)
    for entry in cedict_entries():
        words[_NAME if entry.is_proper else _COMMON] += [entry.simplified, entry.traditional]
    groups = [([w for w in ws if 1 < len(w) <= _MAX_WORD_LENGTH], bit) for bit, ws in words.items()]
    return Vocabulary(
        embeddings.alphabet,
        np.array(list(map(ord, embeddings.chars)), dtype=np.uint32),
        bigram_table(embeddings.bigrams),
        word_table(groups, embeddings.alphabet.keys),
    )
