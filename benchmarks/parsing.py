"""F1 of unlabelled arcs on each treebank, beside spaCy's own."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc

from spacy_mcws.evaluation.annotations import score_annotations
from spacy_mcws.files.formats import Annotated, read_annotated
from spacy_mcws.files.storage import write_json
from spacy_mcws.training.tagger.passages import simplified

OURS, PEER, TEACHER = "zh_mcws_open", "zh_core_web_sm", "zh_core_web_md"


def f1(gold: Sequence[Annotated], docs: Iterable[Doc]) -> float:
    found = {}
    for record, doc in zip(gold, docs, strict=True):
        words, heads, deps = zip(*((t.text, t.head.i, t.dep_) for t in doc), strict=True)
        found[record.text] = Annotated(record.text, [*words], heads=[*heads], deps=[*deps])
    return score_annotations(gold, lambda texts: map(found.__getitem__, texts))["arcs"].f1


def main(data: Path, out: Path, part: str = "test") -> None:
    """Measure on DATA, and write parsing.json to the folder OUT."""
    nlp, peer = spacy.load(OURS), spacy.load(PEER)
    teacher = spacy.load(TEACHER, enable=["tok2vec", "parser"])

    def for_teacher(doc: Doc) -> Doc:
        words, starts = [simplified(t.text) for t in doc], [t.is_sent_start for t in doc]
        return Doc(teacher.vocab, words, sent_starts=[*starts])

    results = {}
    for path in sorted(data.glob(f"treebanks/*/{part}.*")):
        gold = [record._replace(tags=None, upos=None) for record in read_annotated(path)]
        texts = [record.text for record in gold]
        ours, plain = list(nlp.pipe(texts)), list(map(simplified, texts))
        row = results[path.parent.name] = {
            OURS: f1(gold, ours),
            "teacher": f1(gold, teacher.pipe(map(for_teacher, ours))),
            PEER: f1(gold, peer.pipe(plain, disable=["ner"])),
        }
        print(path.parent.name, row)
    rounded = {name: {key: round(x, 2) for key, x in row.items()} for name, row in results.items()}
    write_json(out / "parsing.json", rounded)


if __name__ == "__main__":
    typer.run(main)
