"""What a config asks for, found in a data folder and passed through the manifest's gate."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import spacy
import srsly

from ...errors import McwsError
from ...files.lines import read_lines
from ...files.storage import replacing_folder, write_bytes, write_json
from ..data.corpora import read_text_corpora, write_corpora
from ..data.held_out import held_out_text
from ..data.manifest import Manifest, pipeline_sources
from ..data.written import Written

if TYPE_CHECKING:
    import torch

MANIFEST = Path("assets/sources.yml")
_DICTIONARIES = ("jieba", "cc-cedict", "opencc")
_SOURCES_FILE = "sources.json"
_T = TypeVar("_T")


@dataclass(frozen=True)
class Build:
    """`config` is a pipeline's or one step's, with its variables filled in."""

    config: Mapping[str, Any]
    manifest: Manifest
    file: Path

    @classmethod
    def read(cls, config: Path, overrides: Mapping[str, Any] | None = None) -> "Build":
        loaded = spacy.util.load_config(config, dict(overrides or {}), interpolate=True)
        return cls(loaded, Manifest.read(MANIFEST), config)

    @property
    def is_commercial(self) -> bool:
        return self.config["data"]["commercial"]

    def path(self, name: str) -> Path:
        return Path(self.config["paths"][name])

    @property
    def device(self) -> "torch.device":
        from ..kit.device import choose_device

        return choose_device(self.config["system"]["gpu_id"])

    @property
    def written(self) -> Written:
        folder = self.config["data"].get("written")
        return Written(folder and Path(folder))

    def settings(self, make: Callable[..., _T], *others: str) -> _T:
        """The step's own block with the seed, less the keys `others`."""
        block = {key: value for key, value in self.config["step"].items() if key not in others}
        return make(**block, seed=self.config["system"]["seed"])

    @staticmethod
    def checkpoint(out: Path) -> Path:
        return out.with_name(f"{out.name}-checkpoint.safetensors")

    @staticmethod
    def cache(out: Path) -> Path:
        return out.with_name(f"{out.name}-cache")

    def texts(self) -> dict[str, Path]:
        return self.find(self.path("data"), self.config["data"]["text"])

    def find(self, data: Path, patterns: Iterable[str]) -> dict[str, Path]:
        return self.manifest.find(data, patterns, self.is_commercial)

    def wanted(self) -> list[str]:
        """The names of the listed sources that the config asks for, and may use."""
        settings = self.config["data"]
        patterns = [*settings["corpora"], *settings["text"], *settings.get("also", ())]
        patterns += chain.from_iterable(settings["word_lists"].values())
        return [
            name
            for name, source in self.manifest.sources.items()
            if any(fnmatchcase(name, pattern) for pattern in patterns)
            and (source.commercial or not self.is_commercial)
        ]

    def admit(self, names: Iterable[str]) -> list[str]:
        return [source.name for source in self.manifest.admit(names, self.is_commercial)]

    def inherit(self, *outputs: Path | str) -> list[str]:
        """The sources of pipelines and of earlier steps' folders, if this build may use them."""
        return self.admit(name for output in outputs for name in sources_of(Path(output)))


def sources_of(folder: Path) -> list[str]:
    if (folder / _SOURCES_FILE).is_file():
        return srsly.read_json(folder / _SOURCES_FILE)
    if not (folder / "meta.json").is_file():
        raise McwsError(f"{folder} does not say what it was made from. Run the step that makes it.")
    return pipeline_sources(folder)


def write_sources(folder: Path, names: Sequence[str]) -> None:
    write_json(folder / _SOURCES_FILE, names)


def write_output(folder: Path, name: str, data: bytes, sources: Sequence[str]) -> None:
    """A step's folder, with its one file."""
    with replacing_folder(folder) as scratch:
        write_bytes(scratch / name, data)
        write_sources(scratch, sources)


def prepare_corpus(build: Build, exclude: Sequence[str]) -> None:
    """Write the corpora as DocBins, and the word lists apart: the teacher reads none."""
    settings, data = build.config["data"], build.path("data")
    found = build.find(data, settings["corpora"])
    folders = {name: path for name, path in found.items() if path.name not in exclude}
    lists = {kind: build.find(data, names) for kind, names in settings["word_lists"].items()}
    sources = build.admit([*folders, *_DICTIONARIES])
    tests = held_out_text(data, ["test"])
    corpora = read_text_corpora(folders.values(), tests, settings["criteria"])
    words = {
        kind: [line.strip() for path in paths.values() for line in read_lines(path)]
        for kind, paths in lists.items()
        if paths
    }
    if names := build.written.names():
        words["terms"] = [*words.get("terms", ()), *chain(*names.values())]
    with replacing_folder(build.path("corpus")) as scratch:
        write_corpora(corpora, scratch)
        write_sources(scratch, sources)
    write_json(build.path("word_lists"), words)
    write_json(build.path("word_lists").with_name("names.json"), names)
    write_sources(
        build.path("word_lists").parent, [*chain(*lists.values()), *build.written.sources]
    )
