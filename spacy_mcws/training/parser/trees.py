"""Trees as rows of numbers, and those that a pipeline such as zh_core_web_md gives our words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...tagging.sentences import sentence_spans

NO_TREE = -1
Tree = tuple[list[int], list[str]]  # each word's head, and its label


def spacy_labels(nlp: Language) -> list[str]:
    return sorted({*nlp.get_pipe("parser").labels, "ROOT", "conj", "dep"})  # type: ignore[attr-defined]


def spacy_trees(nlp: Language, sentences: Sequence[list[str]]) -> Iterator[Tree]:
    docs = (Doc(nlp.vocab, s, sent_starts=[not at for at in range(len(s))]) for s in sentences)
    others = [name for name in nlp.pipe_names if name not in ("tok2vec", "parser")]
    for doc in nlp.pipe(docs, batch_size=128, disable=others):
        yield [token.head.i for token in doc], [token.dep_ for token in doc]


def tree_rows(
    passages: Sequence[list[str]],
    parse: Callable[[list[list[str]]], Iterable[Tree]],
    labels: Sequence[str],
) -> np.ndarray:
    """For each word: its place in its sentence, that of its head, and its label. Whitespace has
    NO_TREE, and so has a sentence to which `parse` gives several roots."""
    words = [word for passage in passages for word in passage]
    sentences: list[list[int]] = []
    at = 0
    for passage in passages:
        starts = {start for start, _ in sentence_spans("".join(passage))}
        for word, offset in zip(passage, accumulate(map(len, passage), initial=0), strict=False):
            if offset in starts or not offset:
                sentences.append([])
            if not word.isspace():
                sentences[-1].append(at)
            at += 1
    sentences = list(filter(None, sentences))
    trees = np.full((len(words), 3), NO_TREE)
    parsed = parse([[words[row] for row in rows] for rows in sentences])
    for rows, (heads, deps) in zip(sentences, parsed, strict=True):
        if sum(place == head for place, head in enumerate(heads)) == 1:
            trees[rows] = np.transpose([range(len(rows)), heads, list(map(labels.index, deps))])
    return trees


def sentence_rows(trees: np.ndarray) -> list[np.ndarray]:
    """The numbers of the rows of each sentence that has a tree."""
    rows = np.flatnonzero(trees[:, 0] != NO_TREE)
    return np.split(rows, np.flatnonzero(trees[rows, 0] == 0)[1:])
