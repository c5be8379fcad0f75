"""F1 of tags, names and sentences, for zh_mcws_open and its peers, on every test set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean

import jieba.posseg
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_mcws.analysis import TAGS, Analyzer
from spacy_mcws.evaluation.annotations import Analyze, analyze, score_annotations, score_sets
from spacy_mcws.evaluation.scores import word_spans
from spacy_mcws.files.formats import Annotated, read_annotated
from spacy_mcws.files.storage import write_json
from spacy_mcws.native.load_cutter import load_cutter
from spacy_mcws.pipeline.loading import load_pipeline
from spacy_mcws.tagging.labels import KINDS
from spacy_mcws.tagging.loading import load_tagger
from spacy_mcws.training.tagger.cantonese import penn_tags
from spacy_mcws.training.tagger.passages import simplified

OURS = "zh_mcws_open"
PEERS = ("zh_core_web_sm", "zh_core_web_md")
JIEBA_NAMES = {"nr": "PER", "ns": "LOC", "nt": "ORG"}

Sets = dict[str, dict[str, list[Annotated]]]


def from_doc(doc: Doc) -> Annotated:
    entities = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
    return Annotated(doc.text, [t.text for t in doc], [t.tag_ for t in doc], None, entities)


def with_spacy(nlp: Language, texts: Sequence[str]) -> Analyze:
    found = dict(zip(texts, map(from_doc, nlp.pipe(texts)), strict=True))
    return partial(map, found.__getitem__)


def with_jieba(text: str) -> Annotated:
    pairs = jieba.posseg.lcut(text)
    spans = zip(word_spans(pair.word for pair in pairs), (p.flag[:2] for p in pairs), strict=True)
    return Annotated(text, entities=[(*s, JIEBA_NAMES[f]) for s, f in spans if f in JIEBA_NAMES])


def with_criterion(criterion: str) -> Analyze:
    cutter = load_cutter("zh_mcws_pku", criterion)
    return partial(analyze, Analyzer.load([TAGS], cutter, OURS))


def f1s(sets: Sets, tool: Analyze, jobs: Iterable[str]) -> dict[str, float]:
    found: dict[str, float] = {}
    for job in jobs:
        row = {name: score_annotations(gold, tool)[job].f1 for name, gold in sets[job].items()}
        found |= row | {f"{job}_mean": mean(row.values())}
    return found


def sentence_f1(nlp: Language, gold: list[Annotated]) -> float:
    docs = nlp.pipe(record.text for record in gold)
    found = ({(sent.start_char, sent.end_char) for sent in doc.sents} for doc in docs)
    return score_sets(zip((set(r.sentences or ()) for r in gold), found, strict=True)).f1


def by_kind(gold: list[Annotated], tool: Analyze) -> dict[str, float]:
    """F1 over all kinds and for each, with no label merged into another."""
    found = tool([record.text for record in gold])
    pairs = [({*g.entities}, {*f.entities}) for g, f in zip(gold, found, strict=True)]  # type: ignore[misc]
    f1 = {
        kind: score_sets(
            ({e for e in g if e[2] == kind}, {e for e in f if e[2] == kind}) for g, f in pairs
        ).f1
        for kind in KINDS
    }
    return f1 | {"today": score_sets(pairs).f1}


def cantonese_accuracy(data: Path) -> float:
    """The share of HKCanCor's dev words, punctuation aside, that get their tag as a Penn tag."""
    tagger, right = load_tagger(OURS), []
    for record in read_annotated(data / "tags/hkcancor/dev.txt"):
        words = list(map(simplified, record.words or ()))
        pairs = zip(penn_tags(words, record.tags or []), tagger.tag(words).tags, strict=True)
        right += [gold == ours for gold, ours in pairs if gold not in (None, "PU")]
    return 100 * mean(right)


def script_agreement(nlp: Language, texts: Sequence[str], converted: Sequence[str]) -> float:
    """The share of words that have the same span, tag and entity in the converted text."""
    first, second = (
        [{(t.idx, len(t), t.tag, t.ent_iob, t.ent_type) for t in doc} for doc in nlp.pipe(each)]
        for each in (texts, converted)
    )
    return score_sets(zip(first, second, strict=True)).recall


def main(data: Path, out: Path) -> None:
    """Measure on DATA, and write tagging.json to the folder OUT."""
    jieba.setLogLevel("ERROR")
    sets: Sets = {
        job: {p.parent.name: list(read_annotated(p)) for p in sorted(data.glob(f"{job}/*/test.*"))}
        for job in ("tags", "entities", "sentences")
    }
    paragraphs = sets.pop("sentences")["gcdt"]
    texts = [record.text for job in sets.values() for gold in job.values() for record in gold]
    today = sets["entities"].pop("today")
    nlp, tokenizer = load_pipeline(OURS)
    pipelines = {OURS: nlp} | {name: spacy.load(name) for name in PEERS}
    results, tools = {}, {}
    for name, pipeline in pipelines.items():
        with pipeline.select_pipes(disable=["parser"] * (name in PEERS)):
            tools[name] = with_spacy(pipeline, texts)
        results[name] = f1s(sets, tools[name], sets) | {"gcdt": sentence_f1(pipeline, paragraphs)}
        results[name] |= by_kind(today, tools[name])
    results["jieba"] = f1s(sets, partial(map, with_jieba), ["entities"])
    plain = spacy.load(OURS, exclude=nlp.pipe_names)
    plain.add_pipe("sentencizer")
    results["sentencizer"] = {"gcdt": sentence_f1(plain, paragraphs)}
    for criterion in ("ctb", "pku", "ud"):
        results[criterion] = f1s(sets, with_criterion(criterion), ["entities"])
    converted = list(map(tokenizer.normalizer.convert, texts))
    results[OURS]["script_agreement"] = script_agreement(nlp, texts, converted)
    results[OURS]["cantonese"] = cantonese_accuracy(data)
    counts = Counter(kind for record in today for *_, kind in record.entities or ())
    results["gold"] = {kind: counts[kind] for kind in KINDS} | {"today": counts.total()}
    for tool, row in results.items():
        results[tool] = {name: round(value, 3) for name, value in row.items()}
        print(tool, *(f"{name} {value:.2f}" for name, value in row.items()), sep="  ")
    write_json(out / "tagging.json", results)


if __name__ == "__main__":
    typer.run(main)
