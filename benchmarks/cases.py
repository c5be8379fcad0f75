"""The share of rows that hold in each file of tests/cases. The rows are model-labelled.

A row wants `token:X` (X is one token), `edges:X` (a boundary at each end of X), `word/UPOS`,
`LABEL:X` (X is that entity) or `none:X` (no person, place or organization overlaps X).
"""

import csv
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_mcws.files.storage import write_json
from spacy_mcws.tagging.labels import NAMES

CASES = Path(__file__).parents[1] / "tests/cases"
FILES = {"zh_mcws_open": "*.tsv", "zh_mcws_pku": "spans*.tsv"}  # the second has no tagger

Row = tuple[str, str, list[str]]  # its kind, its sentence and what it wants


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(kind, sentence, wanted.split()) for kind, sentence, wanted in rows]


def holds(doc: Doc, wanted: str) -> bool:
    label, is_span, text = wanted.partition(":")
    if not is_span:
        return any(f"{token.text}/{token.pos_}" == wanted for token in doc)
    start = doc.text.index(text)
    end = start + len(text)
    if label in ("token", "edges"):
        span = doc.char_span(start, end)
        return span is not None and (label == "edges" or len(span) == 1)
    if label == "none":
        return not any(
            e.label_ in NAMES and e.start_char < end and start < e.end_char for e in doc.ents
        )
    return any((ent.label_, ent.text) == (label, text) for ent in doc.ents)


def failures(nlp: Language, rows: list[Row]) -> list[Row]:
    pairs = zip(rows, nlp.pipe(sentence for _, sentence, _ in rows), strict=True)
    return [row for row, doc in pairs if not all(holds(doc, wanted) for wanted in row[2])]


def main(out: Path) -> None:
    """Print the rows that fail, and write cases.json to the folder OUT."""
    results: dict[str, dict[str, float]] = {}
    for name, pattern in FILES.items():
        nlp = spacy.load(name)
        for path in sorted(CASES.glob(pattern)):
            rows = read_rows(path)
            failed = failures(nlp, rows)
            result = results.setdefault(path.stem, {"rows": len(rows)})
            result[name] = round(100 * (1 - len(failed) / len(rows)), 1)
            print(f"{name}, {path.name}: {len(rows) - len(failed)} of {len(rows)} hold")
            for _, sentence, wanted in failed:
                print(" ", sentence, *wanted)
    write_json(out / "cases.json", results)


if __name__ == "__main__":
    typer.run(main)
