"""The manifest of what a pipeline may learn from, and the gate that every build passes."""

import re
from collections.abc import Iterable
from dataclasses import field
from pathlib import Path

import srsly
from pydantic import ConfigDict, StrictBool, ValidationError
from pydantic.dataclasses import dataclass

from ...errors import McwsError

_SUFFIX = re.compile(r"\.(txt|tsv)(\.xz)?$")
_WILDCARD = re.compile(r"[*?[]")
_PARTS = ("train", "dev", "test")
_NON_COMMERCIAL = re.compile(r"\bNC\b|non-?commercial|research", re.IGNORECASE)
_NO_OTHER_FIELDS = ConfigDict(extra="forbid")


@dataclass(frozen=True, config=_NO_OTHER_FIELDS)
class Fetch:
    """Which files of a repository make a source, and how to read them."""

    format: str
    paths: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    parts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    sent_ids: dict[str, re.Pattern[str]] = field(default_factory=dict)
    keys: tuple[str, ...] = ()
    column: int = 0
    max_length: int | None = None
    simplified_only: StrictBool = False
    traditional_only: StrictBool = False


@dataclass(frozen=True, config=_NO_OTHER_FIELDS)
class DataSource:
    """A corpus, text, word list or model, with its terms. docs/terms.md explains each field."""

    name: str
    credit: str
    license: str
    commercial: StrictBool = False  # YAML reads `no` as a string, which would be true
    checked: str = ""
    note: str = ""
    notice: str = ""
    repository: str = ""
    commit: str = ""
    supplied_by: str = ""
    made_from: tuple[str, ...] = ()
    fetch: Fetch | None = None

    def __post_init__(self) -> None:
        if self.commercial and _NON_COMMERCIAL.search(self.license):
            raise ValueError(f"commercial is true, but its licence is {self.license}")
        if self.fetch and not (self.repository and re.fullmatch("[0-9a-f]{40}", self.commit)):
            raise ValueError("fetch needs a repository, and all 40 digits of a commit")

    @property
    def url(self) -> str:
        is_on_github = self.repository and "://" not in self.repository
        return f"https://github.com/{self.repository}" if is_on_github else self.repository

    def to_meta(self) -> dict[str, str]:
        """An entry of a pipeline's meta["sources"], where spaCy allows only strings."""
        return {"name": self.name, "license": self.license}


class Manifest:
    def __init__(self, path: Path, sources: Iterable[DataSource]) -> None:
        self.path = path
        self.sources = {source.name: source for source in sources}

    @classmethod
    def read(cls, path: Path) -> "Manifest":
        try:
            entries = srsly.read_yaml(path)
        except ValueError as error:
            raise McwsError(f"Cannot read {path}: {error}") from None
        if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
            raise McwsError(f"{path} must give each source's name, and its fields indented below.")
        sources = []
        for name, entry in entries.items():
            try:
                sources.append(DataSource(**entry | {"name": name}))
            except ValidationError as error:
                first = error.errors()[0]
                cause = ": ".join([*map(str, first["loc"]), first["msg"]])
                raise McwsError(f"{path}, {name}: {cause}.") from None
        return cls(path, sources)

    def admit(self, names: Iterable[str], commercial: bool) -> list[DataSource]:
        """The sources named and those that they were made from, each once.

        A commercial build is refused any that is not listed or not allowed.
        """
        admitted: dict[str, DataSource] = {}
        waiting = list(names)
        for name in waiting:
            if name not in admitted:
                if commercial:
                    self._check(name)
                admitted[name] = self.sources.get(name, DataSource(name, "not listed", "unknown"))
                waiting += admitted[name].made_from
        return list(admitted.values())

    def find(self, data: Path, patterns: Iterable[str], commercial: bool) -> dict[str, Path]:
        """The text files and corpus folders in `data` whose names match, by name.

        A wildcard skips the listed sources that the build may not use. A listed source that is
        not in `data` is skipped too, since not all can be downloaded.
        """
        found: dict[str, Path] = {}
        for pattern in patterns:
            paths = _matches(data, pattern)
            if _WILDCARD.search(pattern):
                barred = {n for n, s in self.sources.items() if commercial and not s.commercial}
                paths = {name: path for name, path in paths.items() if name not in barred}
            elif paths or pattern in self.sources:
                self.admit([pattern], commercial)
            else:
                raise McwsError(f"The source {pattern} is neither in {data} nor in {self.path}.")
            self.admit(paths, commercial)
            found |= paths
        return found

    def _check(self, name: str) -> None:
        refusal = f"A build for commercial use cannot learn from {name}"
        if name not in self.sources:
            raise McwsError(f"{refusal}: it is not listed in {self.path}. Add its terms there.")
        source = self.sources[name]
        if not source.commercial:
            why = f"{source.license}. {source.note}".strip()
            raise McwsError(f"{refusal}: {self.path} does not allow it. Its terms: {why}")


def pipeline_sources(folder: Path) -> list[str]:
    """The names of what a saved pipeline learned from; its own name, if it does not say."""
    meta = srsly.read_json(folder / "meta.json")
    names = [source["name"] for source in meta.get("sources", [])]
    return names or [f"{meta['lang']}_{meta['name']}-{meta['version']}"]


def _matches(data: Path, pattern: str) -> dict[str, Path]:
    suffixes = (".tsv", ".tsv.xz") if pattern.startswith("translations/") else (".txt", ".txt.xz")
    files = [path for suffix in suffixes for path in data.glob(pattern + suffix)]
    folders = [path for path in data.glob(pattern) if any(any(path.glob(f"{p}.*")) for p in _PARTS)]
    found: dict[str, Path] = {}
    for path in sorted(files + folders):
        name = _SUFFIX.sub("", path.relative_to(data).as_posix())
        if path.name.startswith((".", "SOURCES.")):
            continue
        if name in found:
            raise McwsError(f"{found[name]} and {path} are both the source {name}: keep one.")
        found[name] = path
    return found
