"""From a training run to a pipeline, and from that to a package for each criterion."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.cli.package import package
from tqdm import tqdm

from ...errors import McwsError
from ...evaluation.scores import score, score_table
from ...files.storage import read_files, replacing_folder, write_bytes, write_files, write_json
from ...pipeline.language import install
from ...pipeline.loading import load_pipeline
from ...pipeline.tokenizer import Tokenizer
from ..data.corpora import read_corpora
from ..data.manifest import Manifest
from .build import MANIFEST, Build, sources_of
from .model_card import license_of, write_card

_CARD = Path("configs/model_card.md")
_SPACY_VERSIONS = ">=3.8.0,<3.9.0"  # spaCy would write the installed version as the oldest


def assemble(build: Build, trained: Path, converter: Path, out: Path) -> None:
    """The trained tokenizer, the converter and any tagger and parser, without the trainer."""
    parts = build.config.get("assemble", {})
    tagger, parser = (list(map(Path, parts.get(name, ()))) for name in ("tagger", "parser"))
    inherited = build.inherit(trained, converter, *tagger, *parser)
    sources = build.manifest.admit(inherited, build.is_commercial)
    criterion = load_pipeline(trained)[1].criterion
    normalizer = {"mode": "annotate", "region": "tw"}
    nlp = install(spacy.blank("zh"), criterion, source=trained, normalizer=normalizer)
    assert isinstance(nlp.tokenizer, Tokenizer)
    nlp.tokenizer.normalizer.use_converter(read_files(converter))
    if tagger:
        nlp.add_pipe("mcws_senter")
        with TemporaryDirectory() as together:
            for folder in tagger:
                write_files(Path(together), read_files(folder))
            nlp.add_pipe("mcws_tagger").from_disk(Path(together))  # type: ignore[attr-defined]
    for folder in parser:
        # So that whoever leaves out the other two only cuts.
        component = nlp.add_pipe("mcws_parser", config={"standalone": False})
        component.from_disk(folder)  # type: ignore[attr-defined]
    nlp.meta = {
        "license": license_of(sources),
        "sources": [source.to_meta() for source in sources],
        "requirements": [f"spacy-mcws>={version('spacy-mcws')}"],
        "spacy_version": _SPACY_VERSIONS,
    }
    with replacing_folder(out) as scratch:
        nlp.to_disk(scratch)


def evaluate(pipeline: Path, corpus: Path, out: Path) -> str:
    """Write each test set's scores as JSON, and beside it the table that is returned."""
    cut = load_pipeline(pipeline)[1].cut_many
    scores = {
        c.name: score(c.test, cut(map("".join, c.test), c.criterion), c.known_words())
        for c in read_corpora(corpus)
        if c.test
    }
    write_json(out, {name: row._asdict() for name, row in scores.items()})
    write_bytes(out.with_suffix(".md"), f"{score_table(scores)}\n".encode())
    return score_table(scores)


def build_packages(pipeline: Path, table: str, out: Path, release: str, name: str) -> None:
    """Write the source of each package to `out`/<name>, and its wheel to `out`.

    Without a name there is one package for each criterion, which is its default.
    """
    nlp, tokenizer = load_pipeline(str(pipeline))
    sources = Manifest.read(MANIFEST).admit(sources_of(pipeline), commercial=False)
    defaults = {f"zh_mcws_{criterion}": criterion for criterion in tokenizer.criteria}
    defaults = {name: tokenizer.criterion} if name else defaults
    gives = "words, sentences, tags, names and a parse" if nlp.pipe_names else "words"
    with replacing_folder(out) as packages, TemporaryDirectory() as temporary:
        packages.mkdir()
        for name, criterion in tqdm(defaults.items(), "package", unit="wheel", disable=None):
            folder = Path(temporary, criterion)
            tokenizer.criterion = criterion
            nlp.meta.update(
                name=name.removeprefix("zh_"),
                version=release,
                description=f"Chinese {gives}, by default by the criterion {criterion}",
                author="The spacy-mcws maintainers",
            )
            nlp.to_disk(folder)
            write_card(
                folder,
                template=_CARD,
                name=name,
                gives=gives,
                criterion=criterion,
                scores=table,
                sources=sources,
            )
            package(folder, Path(temporary), create_sdist=False)
            source = Path(temporary, f"{name}-{release}")
            # Installing makes this same copy, and would else leave a checkout changed.
            shutil.copy(source / "meta.json", source / name / source.name)
            shutil.copytree(source, packages / name)
            _build_wheel(source, packages)


def publish(folders: list[Path], out: Path) -> list[str]:
    """Put the source of each package in `folders` in the place of its namesake in `out`."""
    sources = [setup.parent for folder in folders for setup in folder.glob("*/setup.py")]
    if not sources:
        raise McwsError("There is no package yet: run the workflow `distill` or `open` first.")
    for source in sources:
        with replacing_folder(out / source.name) as scratch:
            shutil.copytree(source, scratch)
    return [source.name for source in sources]


def _build_wheel(source: Path, out: Path) -> None:
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(out)]
    result = subprocess.run([*command, str(source)], capture_output=True, text=True)
    if result.returncode:
        raise McwsError(f"Could not build the wheel of {source.name}:\n{result.stderr}")
