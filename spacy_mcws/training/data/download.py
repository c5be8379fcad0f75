"""Downloading the sources into a data folder. spaCy's own assets step exits 0 when it fails."""

import lzma
import shutil
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import BadZipFile

from ...errors import McwsError
from ...files.storage import write_bytes
from . import extraction
from .manifest import DataSource, Fetch, Manifest
from .repository import Repository

CACHE = "downloads"


def fetch(manifest: Manifest, data: Path, patterns: Sequence[str] = ("*",)) -> None:
    """Write each source whose name matches to `data`, and name those that cannot be fetched.

    One that fails does not stop the others: the error at the end names them all.
    """
    if not shutil.which("git"):
        raise McwsError("Fetching the sources needs git, which is not installed.")
    sources = [source for name, source in manifest.sources.items() if _matches(name, patterns)]
    failures = []
    for source in sources:
        if source.fetch:
            print(f"Fetching {source.name} from {source.url}", flush=True)
            try:
                for path, content in _convert(source, source.fetch, data / CACHE).items():
                    write_bytes(data / path, content)
            except (ValueError, OSError, BadZipFile) as error:
                failures.append(f"Could not fetch {source.name} from {source.url}: {error}")
    left = [s.name for s in sources if not (s.fetch or s.supplied_by or s.made_from)]
    if left:
        print(f"Not fetched, since {manifest.path} has no recipe for them. Builds go without them,")
        print(f"unless you put them in {data} yourself:")
        print(textwrap.indent(textwrap.fill(", ".join(left), break_on_hyphens=False), "  "))
    if failures:
        advice = f"Try again, or go without a source: delete its fetch in {manifest.path}."
        raise McwsError("\n".join([*failures, advice]))


def _convert(source: DataSource, recipe: Fetch, cache: Path) -> dict[str, bytes]:
    """The files that the source becomes, by their paths in a data folder."""
    repository = Repository(source.url, source.commit, cache)
    listed = {path: b for path, b in repository.files().items() if not _matches(path, recipe.skip)}
    wanted = [*recipe.paths, *(pattern for each in recipe.parts.values() for pattern in each)]
    for pattern in wanted:
        if not any(fnmatchcase(path, pattern) for path in listed):
            raise McwsError(f"no file matches {pattern} at the commit {source.commit}")
    files = repository.read({path: b for path, b in listed.items() if _matches(path, wanted)})
    if not recipe.parts:
        text = _joined(extraction.lines(files, recipe), "text")
        return {f"{source.name}.txt.xz": lzma.compress(text, preset=1)}
    suffix = "jsonl" if recipe.format == "iob2" else "txt"
    return {
        f"{source.name}/{part}.{suffix}": _joined(lines, f"part {part}")
        for part, lines in _split(files, recipe).items()
    }


def _split(files: extraction.Files, recipe: Fetch) -> Mapping[str, list[str]]:
    parts: dict[str, list[str]] = {part: [] for part in (*recipe.parts, *recipe.sent_ids)}
    for path, content in files:
        first = next((p for p, patterns in recipe.parts.items() if _matches(path, patterns)), None)
        if first is None:
            raise McwsError(f"{path} is in no part: give either paths or parts")
        if recipe.format == "iob2":
            parts[first] += extraction.entities(content)
            continue
        for part, words in extraction.sentences(path, content, recipe, first):
            parts[part].append(" ".join(words))
    return parts


def _joined(lines: Sequence[str], what: str) -> bytes:
    if not lines:
        raise McwsError(f"its recipe leaves the {what} empty")
    return "".join(f"{line}\n" for line in lines).encode()


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
