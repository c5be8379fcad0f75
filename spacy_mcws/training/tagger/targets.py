"""What a network is to say of each character: the probability of each label."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...files.formats import Annotated
from ...files.storage import pack, unpack, write_bytes
from ...tagging.labels import BEGIN, INSIDE, KINDS, LAST, N_ENTITY_LABELS, NAMES, PLACES, TAGS, UNIT

GOLD_KINDS = tuple(dict.fromkeys(NAMES.values()))
WIDTHS = (len(TAGS), N_ENTITY_LABELS, 1 + len(GOLD_KINDS) * len(PLACES))  # of `Targets`
_FILE = "labels.safetensors"
_VERSION = 1


class Targets(NamedTuple):
    """Characters × labels. Rows of zeros teach nothing."""

    tags: np.ndarray
    entities: np.ndarray  # of zh_core_web_md's kinds
    names: np.ndarray  # of the gold's kinds


Example = tuple[str, Targets]


def entity_targets(
    n_chars: int, spans: Iterable[tuple[int, int, str]], kinds: Sequence[str]
) -> np.ndarray:
    labels = np.zeros(n_chars, dtype=int)
    for start, end, kind in spans:
        places = [BEGIN, *[INSIDE] * (end - start - 2), LAST] if end - start > 1 else [UNIT]
        labels[start:end] = np.add(places, 1 + kinds.index(kind) * len(PLACES))
    return np.eye(1 + len(kinds) * len(PLACES), dtype=np.float16)[labels]


def spacy_targets(nlp: Language, texts: Iterable[str | Doc]) -> Iterator[Targets]:
    """The tags and entities of a pipeline such as zh_core_web_md."""
    tagger = nlp.get_pipe("tagger")
    columns = list(map(tagger.labels.index, TAGS))  # type: ignore[attr-defined]
    for doc in nlp.pipe(texts, batch_size=64, disable=["tagger", "parser", "attribute_ruler"]):
        odds = np.exp(tagger.model.predict([doc])[0][:, columns], dtype=float)  # type: ignore[attr-defined]
        probs = (odds / odds.sum(1, keepdims=True)).astype(np.float16)
        tags = probs.repeat([len(token.text_with_ws) for token in doc], 0)
        spans = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
        no_names = 0 * entity_targets(len(tags), [], GOLD_KINDS)
        yield Targets(tags, entity_targets(len(tags), spans, KINDS), no_names)


def gold_examples(nlp: Language, gold: Sequence[Annotated]) -> list[Example]:
    """The gold's names, with the pipeline's tags and entities."""
    texts = [record.text for record in gold]
    return [
        (r.text, targets._replace(names=entity_targets(len(r.text), r.entities or (), GOLD_KINDS)))
        for r, targets in zip(gold, spacy_targets(nlp, texts), strict=True)
    ]


def write_labels(folder: Path, texts: Sequence[str], probs: np.ndarray) -> None:
    """`probs` has the fields of `Targets` side by side, for all characters in a row."""
    write_bytes(folder / _FILE, pack("labels", _VERSION, {"probs": probs}, texts))


def read_labels(folder: Path) -> list[Example]:
    arrays, texts = unpack("labels", _VERSION, folder / _FILE)
    by_text = np.split(arrays["probs"], np.cumsum(list(map(len, texts)))[:-1])
    return [
        (text, Targets(*np.split(probs, np.cumsum(WIDTHS)[:-1], 1)))
        for text, probs in zip(texts, by_text, strict=True)
    ]
