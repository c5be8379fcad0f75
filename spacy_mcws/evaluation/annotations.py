"""F1 of tags, entities, sentences and arcs, from raw text: span and label must both be right."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet

from ..analysis import SENTENCES, TAGS, TREES, Analyzer
from ..files.formats import Annotated
from ..tagging.labels import NAMES, UNIVERSAL, UNIVERSAL_TAGS
from ..tagging.tagger import Tagger
from .scores import Scores, markdown_table, word_spans

_MIN_KNOWN_SHARE = 0.9  # below it, the gold's tags are of another scheme
_OTHER_NAMES = {
    "PER": "nr peop people 人名 人物 姓名",
    "LOC": "ns location place 地名 地点 地點",
    "ORG": "nt organization organisation 机构 機構 机构名 機構名 组织 組織 组织名 組織名",
}

Labelled = tuple[int, int, str]
Analyze = Callable[[Sequence[str]], Iterable[Annotated]]


def wanted_by(gold: Sequence[Annotated]) -> list[str]:
    """What an Analyzer must compute to be scored against this gold."""
    needs = {
        TAGS: any(record.tags or record.upos or record.entities for record in gold),
        SENTENCES: any(record.sentences is not None for record in gold),
        TREES: any(record.heads for record in gold),
    }
    return [name for name, is_needed in needs.items() if is_needed]


def analyze(analyzer: Analyzer, texts: Sequence[str]) -> Iterable[Annotated]:
    """In the gold's form, but with the whitespace among the words."""
    for r in analyzer.analyze(texts):
        yield Annotated(
            r.text, r.words, r.tags, r.pos, r.entity_spans, r.sentences, r.heads, r.deps
        )


def gold_labels(gold: Sequence[Annotated], kinds: Iterable[str]) -> dict[str, str | None]:
    """Each label of the gold's entities as the tagger spells it, or None if it has no such kind."""
    known = {name: label for label, names in _OTHER_NAMES.items() for name in names.split()}
    own = [*NAMES, *NAMES.values(), *kinds]
    known |= {label.lower(): label for label in own} | {label: label for label in own}
    labels = sorted({label for record in gold for *_, label in record.entities or ()})
    return {label: known.get(label) or known.get(label.lower()) for label in labels}


def score_annotations(
    gold: Sequence[Annotated],
    analyze: Analyze,
    tagger: Tagger | None = None,
    deps: Iterable[str] = (),
) -> dict[str, Scores]:
    """Those of "tags", "upos", "entities", "sentences", "arcs" and "labelled_arcs" in the gold.

    A `tagger` tells of the labels that its user taught it. `deps` are the parser's.
    """
    tags, kinds = (tagger.tags, tagger.kinds) if tagger else ((), ())
    pairs: dict[str, list[tuple[AbstractSet, AbstractSet]]] = {}
    with_tags = _in_scheme([(r.words, r.tags) for r in gold], {*UNIVERSAL, *tags})
    with_upos = _in_scheme([(r.words, r.upos or r.tags) for r in gold], UNIVERSAL_TAGS)
    names = {label: name or label for label, name in gold_labels(gold, kinds).items()}
    with_entities = [record for record in gold if names and record.entities is not None]
    with_sentences = [record for record in gold if record.sentences is not None]
    with_heads = [record for record in gold if record.heads]
    texts = [record.text for record in with_entities + with_sentences + with_heads]
    texts = list(dict.fromkeys(texts + ["".join(words) for words, _ in with_tags + with_upos]))
    found = dict(zip(texts, analyze(texts), strict=True))
    for name, sentences in (("tags", with_tags), ("upos", with_upos)):
        for words, labels in sentences:
            ours = found["".join(words)]
            pair = _tag_spans(words, labels), _tag_spans(ours.words, getattr(ours, name))
            pairs.setdefault(name, []).append(pair)
    scored = set(names.values())
    for record in with_entities:
        right = {(start, end, names[label]) for start, end, label in record.entities or ()}
        pair = right, _with_labels(found[record.text].entities or (), scored)
        pairs.setdefault("entities", []).append(pair)
    for record in with_sentences:
        spans = {_stripped(record.text, *span) for span in record.sentences or ()}
        pairs.setdefault("sentences", []).append((spans, set(found[record.text].sentences or ())))
    own = _in_scheme([(r.words, _lower(r.deps)) for r in with_heads], set(_lower(deps)))
    for record in with_heads:
        if found[record.text].heads:
            arcs = _arcs(record), _arcs(found[record.text])
            pairs.setdefault("arcs", []).append((set(arcs[0]), set(arcs[1])))
            if own:
                pairs.setdefault("labelled_arcs", []).append((arcs[0].items(), arcs[1].items()))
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


def _arcs(record: Annotated) -> dict[tuple[int, ...], str]:
    """The label of each word that has a letter or a digit, by its span and its head's."""
    words, spans = record.words or [], list(word_spans(record.words or ()))
    return {
        (*spans[at], *(spans[head] if head != at else ())): dep
        for at, (head, dep) in enumerate(zip(record.heads or (), _lower(record.deps), strict=True))
        if any(map(str.isalnum, words[at]))
    }


def _lower(labels: Iterable[str] | None) -> list[str]:
    """spaCy's ROOT is CoNLL-U's root."""
    return [label.lower() for label in labels or ()]


def _with_labels(entities: Iterable[Labelled], labels: AbstractSet[str]) -> set[Labelled]:
    """Those that the gold has a label for, be it PER for PERSON or LOC for any place."""
    renamed = ((a, b, kind if kind in labels else NAMES.get(kind, "")) for a, b, kind in entities)
    return {entity for entity in renamed if entity[2] in labels}


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
