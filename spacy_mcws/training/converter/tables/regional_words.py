"""Reading and checking the tables of regional words. Their README.md gives the format."""

from collections import defaultdict
from pathlib import Path

from ....conversion.model_file import LOCALES
from ....conversion.regional import Sense
from ....errors import McwsError
from ....files.lines import read_lines
from .simplified_forms import usual_forms

Senses = dict[str, dict[str, list[Sense]]]  # by region and term

_HEADER = ["term", "word", "topic", "cues"]
_TOPICS = ("any", "computing", "jargon", "name", "spelling")
_STAYS = "="


def read_senses(folder: Path) -> Senses:
    return {region: _read_table(folder / f"{region}.tsv") for region in LOCALES}


def fold_senses(senses: dict[str, list[Sense]], fold: dict[int, str]) -> dict[str, list[Sense]]:
    """Terms and cues are looked for in text that is folded to Simplified."""
    folded: dict[str, list[Sense]] = defaultdict(list)
    for term, rows in senses.items():
        folded[term.translate(fold)] += [
            row._replace(cues=row.cues.translate(fold)) for row in rows if row.topic != "spelling"
        ]
    return {term: rows for term, rows in folded.items() if rows}


def _read_table(path: Path) -> dict[str, list[Sense]]:
    if not path.is_file():
        raise McwsError(f"{path} is missing. Run the build from the project's root.")
    senses: dict[str, list[Sense]] = defaultdict(list)
    fold = str.maketrans(usual_forms())
    spellings: dict[str, str] = {}
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if not line.strip() or line.startswith("#") or cells == _HEADER:
            continue
        term = spellings.setdefault(cells[0].translate(fold), cells[0])
        if problem := _problem(cells, senses[term]):
            raise McwsError(f"{path}, line {number}: {problem}.")
        _, word, topic, *cues = cells
        senses[term].append(Sense("" if word == _STAYS else word, topic, "".join(cues)))
    return senses


def _problem(cells: list[str], earlier: list[Sense]) -> str | None:
    if len(cells) not in (3, 4) or not all(cells):
        return "expected a term, a word, a topic and perhaps cues, with tabs between them"
    term, word, topic, *cues = cells
    if topic not in _TOPICS:
        return f"the topic {topic!r} is not one of {', '.join(_TOPICS)}"
    if topic == "spelling" and (cues or len(word) != len(term)):
        return "a spelling has its term's length, and no cues"
    if any(not row.cues and row.topic in ("any", topic) for row in earlier):
        return f"an earlier row for {term} always holds where this one does"
    return None
