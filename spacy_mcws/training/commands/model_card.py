"""A pipeline's licence, model card and notices, written from the sources that it learned from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...files.storage import write_files
from ..data.manifest import DataSource

OPEN = "CC BY-SA 4.0"
RESEARCH_ONLY = "Research use only: see README.md"

_CC = "https://creativecommons.org"
_LICENSE_URLS = {
    "Apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0",
    "CC BY 2.0 FR": f"{_CC}/licenses/by/2.0/fr/",
    "CC BY 4.0": f"{_CC}/licenses/by/4.0/",
    "CC BY-NC 4.0": f"{_CC}/licenses/by-nc/4.0/",
    "CC BY-NC-SA 3.0": f"{_CC}/licenses/by-nc-sa/3.0/",
    "CC BY-NC-SA 4.0": f"{_CC}/licenses/by-nc-sa/4.0/",
    "CC BY-ND 3.0 TW": f"{_CC}/licenses/by-nd/3.0/tw/",
    "CC BY-SA 3.0": f"{_CC}/licenses/by-sa/3.0/",
    "CC BY-SA 4.0": f"{_CC}/licenses/by-sa/4.0/",
    "CC0": f"{_CC}/publicdomain/zero/1.0/",
}
_TERMS = {
    OPEN: f"""\
The weights are under {OPEN} ({_LICENSE_URLS[OPEN]}),
which allows commercial use, and come with no warranty. If you pass them on, changed or not, keep
this credit and these notices, and keep that licence on them; using them asks nothing of you, and
your own code stays yours. It is unsettled whether trained weights are an adaptation of their
sources at all, and the notes on the sources say what could not be confirmed.""",
    RESEARCH_ONLY: """\
The weights are for research only, and come with no warranty: they learned from sources whose terms
forbid commercial use or do not grant it.""",
}
_CODE_TERMS = "The plugin's code is under the MIT licence; these weights are not."


def license_of(sources: Sequence[DataSource]) -> str:
    """meta["license"]. Every pipeline learns from CC-CEDICT, so an open one is share-alike."""
    return OPEN if sources and all(source.commercial for source in sources) else RESEARCH_ONLY


def describe(sources: Sequence[DataSource]) -> str:
    """The card's section on the sources, in Markdown."""
    rows = [
        ("source", "credit", "terms", "commercial use", "terms checked against", "note"),
        ("---",) * 6,
        *(_row(source, names) for source, names in _grouped(sources).items()),
    ]
    table = "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)
    return (
        "## Sources\n\n"
        "The pipeline holds parameters and tables that were computed from these sources.\n"
        "LICENSES_SOURCES has their notices, and the licence texts that must go with them.\n\n"
        f"{table}"
    )


def notices(sources: Sequence[DataSource], license_texts: Path) -> str:
    """Each source's credit, then the text of each licence that has a file in `license_texts`."""
    blocks = []
    for source in _grouped(sources):
        terms = f"Terms: {source.license} {_LICENSE_URLS.get(source.license, '')}".strip()
        blocks.append("\n".join(filter(None, [source.credit, source.url, source.notice, terms])))
    used = {source.license for source in sources}
    for path in sorted(license_texts.iterdir()):
        if path.stem in used:
            heading = f"The text of {path.stem}, for the sources above that name it"
            blocks.append(f"{heading}\n{'=' * len(heading)}\n\n{path.read_text('utf-8').rstrip()}")
    return "\n\n".join(dict.fromkeys(blocks)) + "\n"


def write_card(
    folder: Path, template: Path, name: str, sources: Sequence[DataSource], **fields: str
) -> None:
    """Write the three files that `spacy package` ships. licenses/ lies beside the template."""
    terms = f"{_TERMS[license_of(sources)]}\n\n{_CODE_TERMS}"
    card = template.read_text("utf-8").format(
        name=name, terms=terms, sources=describe(sources), **fields
    )
    files = {
        "README.md": card,
        "LICENSE": f"{name}\n\n{terms}\n\nREADME.md and LICENSES_SOURCES credit the sources.\n",
        "LICENSES_SOURCES": notices(sources, template.parent / "licenses"),
    }
    write_files(folder, {file: text.encode() for file, text in files.items()})


def _grouped(sources: Sequence[DataSource]) -> dict[DataSource, list[str]]:
    """The names of the sources that differ in nothing else that the card shows."""
    groups: dict[DataSource, list[str]] = {}
    for source in sorted(sources, key=lambda source: source.name):
        groups.setdefault(replace(source, name="", fetch=None), []).append(source.name)
    return groups


def _row(source: DataSource, names: Sequence[str]) -> tuple[str, ...]:
    return (
        ", ".join(f"`{name}`" for name in names),
        _link(source.credit, source.url),
        _link(source.license, _LICENSE_URLS.get(source.license, "")),
        "yes" if source.commercial else "no",
        source.checked or "unchecked",
        source.note,
    )


def _link(text: str, url: str) -> str:
    return f"[{text}]({url})" if url else text


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
