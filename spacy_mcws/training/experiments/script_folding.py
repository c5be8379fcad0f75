"""The other way to share two scripts: convert all text to Traditional, and fold nothing."""

from collections.abc import Callable, Iterable, Sequence
from operator import add

import numpy as np

from ...evaluation.scores import word_spans
from ...files.formats import Sentence
from ...text.alphabet import Alphabet
from ...text.vocabulary import EDGE
from ..data.corpora import Corpus
from ..segmenter.embeddings import Embeddings


def converted(corpus: Corpus, convert: Callable[[str], str]) -> Corpus:
    """The same cuts on the converted text. Conversion sees the text without them."""

    def recut(words: Sentence) -> Sentence:
        text = convert("".join(words))
        return [text[start:end] for start, end in word_spans(words)]

    train, dev, test = ([*map(recut, part)] for part in (corpus.train, corpus.dev, corpus.test))
    return Corpus(corpus.name, train, dev, test, word_list=[])


def unfolded(folded: Embeddings, texts: Iterable[str]) -> Embeddings:
    """A row for each character and bigram of `texts`, which starts as its folded form's row.

    So both ways start from the same knowledge, and differ only in whether 發 and 髮 can part.
    """
    alphabet = Alphabet.build({})
    text = EDGE + EDGE.join(map(alphabet.fold, texts)) + EDGE

    def fold(key: str) -> str:
        return EDGE.join(map(folded.alphabet.fold, key.split(EDGE)))

    def rows(keys: set[str], known: Sequence[str], vectors: np.ndarray) -> tuple[list, np.ndarray]:
        row_of = {key: row for row, key in enumerate(known)}
        found = {key: row_of.get(fold(key)) for key in sorted(keys)}
        kept = {key: row for key, row in found.items() if row is not None}
        return list(kept), vectors[list(kept.values())]

    return Embeddings(
        alphabet,
        *rows(set(text), folded.chars, folded.char_vectors),
        *rows(set(map(add, text, text[1:])), folded.bigrams, folded.bigram_vectors),
    )
