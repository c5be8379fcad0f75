"""F1 of tags, entities and sentences, from raw text: a span and its label must both be right."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet

from ..files.formats import Annotated
from ..model.cutter import Cutter
from ..tagging.labels import NAMES, UNIVERSAL, UNIVERSAL_TAGS
from ..tagging.sentences import sentence_spans
from ..tagging.tagger import Tagger
from .scores import Scores, markdown_table, word_spans

_MIN_KNOWN_SHARE = 0.9  # below it, the gold's tags are of another scheme

Labelled = tuple[int, int, str]
Analyze = Callable[[str], Annotated]


def analyze(text: str, cutter: Cutter, tagger: Tagger) -> Annotated:
    """All but the sentences. The words have the whitespace among them."""
    words = cutter.cut(text)
    tagged = tagger.tag(words)
    return Annotated(text, words, *tagged.with_user_tags(words, cutter), tagged.entity_spans(words))


def score_annotations(gold: Sequence[Annotated], analyze: Analyze) -> dict[str, Scores]:
    """Those of "tags", "upos", "entities" and "sentences" that the gold has."""
    pairs: dict[str, list[tuple[AbstractSet, AbstractSet]]] = {}
    with_tags = _in_scheme([(r.words, r.tags) for r in gold], UNIVERSAL.keys())
    with_upos = _in_scheme([(r.words, r.upos or r.tags) for r in gold], UNIVERSAL_TAGS)
    for name, sentences in (("tags", with_tags), ("upos", with_upos)):
        for words, tags in sentences:
            found = analyze("".join(words))
            pair = _tag_spans(words, tags), _tag_spans(found.words, getattr(found, name))
            pairs.setdefault(name, []).append(pair)
    labels = {label for record in gold for *_, label in record.entities or ()}
    for record in gold:
        if labels and record.entities is not None:
            pair = set(record.entities), _with_labels(analyze(record.text).entities or (), labels)
            pairs.setdefault("entities", []).append(pair)
        if record.sentences is not None:
            spans = (_stripped(record.text, *span) for span in record.sentences)
            pairs.setdefault("sentences", []).append((set(spans), set(sentence_spans(record.text))))
    return {name: score_sets(each) for name, each in pairs.items()}


def annotation_table(scores: Mapping[str, Mapping[str, Scores]]) -> str:
    rows = ([name, job, *row[:3]] for name, jobs in scores.items() for job, row in jobs.items())
    return markdown_table(["criterion", "gold", "P", "R", "F1"], rows)


def score_sets(pairs: Iterable[tuple[AbstractSet, AbstractSet]]) -> Scores:
    """From each text's gold and what was found in it."""
    counts = [(len(gold & found), len(gold), len(found)) for gold, found in pairs]
    n_right, n_gold, n_found = map(sum, zip(*counts, strict=True))
    sizes = (n_found, n_gold, (n_gold + n_found) / 2)
    precision, recall, f1 = (100 * n_right / size if size else 0.0 for size in sizes)
    return Scores(precision, recall, f1, None)


def _in_scheme(
    sentences: Iterable[tuple[list[str] | None, list[str] | None]], scheme: AbstractSet[str]
) -> list[tuple[list[str], list[str]]]:
    tagged = [(words, tags) for words, tags in sentences if words and tags]
    known = [tag in scheme for _, tags in tagged for tag in tags]
    return tagged if sum(known) >= _MIN_KNOWN_SHARE * len(known) else []


def _tag_spans(words: list[str] | None, tags: list[str] | None) -> set[Labelled]:
    return {(*span, tag) for span, tag in zip(word_spans(words or ()), tags or (), strict=True)}


def _with_labels(entities: Iterable[Labelled], labels: AbstractSet[str]) -> set[Labelled]:
    """Those that the gold has a label for, be it PER for PERSON or LOC for any place."""
    renamed = ((a, b, kind if kind in labels else NAMES.get(kind, "")) for a, b, kind in entities)
    return {entity for entity in renamed if entity[2] in labels}


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
