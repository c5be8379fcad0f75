"""The trees that a pipeline such as zh_core_web_md gives our words and sentences."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...tagging.sentences import sentence_spans

NO_TREE = -1


def teacher_labels(nlp: Language) -> list[str]:
    return sorted({*nlp.get_pipe("parser").labels, "ROOT", "dep"})  # type: ignore[attr-defined]


def teacher_trees(nlp: Language, passages: Sequence[list[str]]) -> np.ndarray:
    """For each word: its place in its sentence, that of its head, and its label. Whitespace has
    NO_TREE, and so has a sentence to which the teacher gives several roots."""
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
    docs = (
        Doc(nlp.vocab, [words[i] for i in rows], sent_starts=[i == rows[0] for i in rows])
        for rows in sentences
    )
    others = [name for name in nlp.pipe_names if name not in ("tok2vec", "parser")]
    numbers = {label: number for number, label in enumerate(teacher_labels(nlp))}
    trees = np.full((len(words), 3), NO_TREE)
    for rows, doc in zip(sentences, nlp.pipe(docs, batch_size=128, disable=others), strict=True):
        tree = [(token.i, token.head.i, numbers[token.dep_]) for token in doc]
        if sum(place == head for place, head, _ in tree) == 1:
            trees[rows] = tree
    return trees
