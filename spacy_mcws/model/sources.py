"""Finding the files and settings of a trained pipeline, without spaCy."""

import json
import os
from configparser import ConfigParser
from configparser import Error as ConfigError
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..errors import McwsError

TOKENIZER = "spacy-mcws.Tokenizer.v1"
NORMALIZER_FOLDER = "normalizer"  # inside the tokenizer's
_DEFAULT_SOURCES = ("zh_mcws_open", "zh_mcws_pku")
_ADVICE = "In a checkout of spacy-mcws, `pip install ./pipelines/zh_mcws_open` installs one."


def default_source() -> str:
    """The pipeline to use when none is named."""
    if chosen := os.environ.get("MCWS_MODEL"):
        return chosen
    for name in _DEFAULT_SOURCES:
        if _installed(name):
            return name
    raise McwsError(f"No trained pipeline is installed. {_ADVICE}")


def tokenizer_folder(source: str | Path | None = None) -> Path:
    """`source` is what `spacy.load` takes: an installed package's name, or a folder."""
    source = default_source() if source is None else source
    folder = (isinstance(source, str) and _installed(source)) or Path(source)
    if not (folder / "config.cfg").is_file():
        origin = ", from MCWS_MODEL," * (source == os.environ.get("MCWS_MODEL"))
        raise McwsError(
            f"{str(source)!r}{origin} is neither an installed pipeline nor a pipeline's folder. "
            + _ADVICE
        )
    return folder / "tokenizer"


def tokenizer_settings(source: str | Path | None = None) -> dict[str, Any]:
    """The criterion, engine and normalizer settings in the pipeline's config."""
    path = tokenizer_folder(source).parent / "config.cfg"
    try:
        block = _tokenizer_block(path.read_text(encoding="utf-8"))
    except (ConfigError, KeyError, ValueError) as error:
        raise McwsError(f"Cannot read the tokenizer's settings in {path} ({error}).") from None
    if block.pop("@tokenizers", None) != TOKENIZER:
        raise McwsError(f"The pipeline {source} does not have a spacy-mcws tokenizer.")
    defaults = {"criterion": None, "engine": "auto"}
    return defaults | block | {"normalizer": block.get("normalizer") or {}}


def _tokenizer_block(config: str) -> dict[str, Any]:
    parser = ConfigParser(interpolation=None)
    parser.read_string(config)
    normalizer = "nlp.tokenizer.normalizer"
    sections = [
        parser["nlp.tokenizer"],
        parser[normalizer] if parser.has_section(normalizer) else {},
    ]
    try:
        block, inner = ({k: json.loads(v) for k, v in section.items()} for section in sections)
    except ValueError:
        # A variable or a bare string. spaCy's own parser takes longer to import than we to load.
        from confection import Config

        return dict(Config().from_str(config)["nlp"]["tokenizer"])
    return {"normalizer": inner} | block


def _installed(name: str) -> Path | None:
    """The data folder of a package that `spacy package` made. Importing it would import spaCy."""
    spec = find_spec(name) if name.isidentifier() else None
    if spec is None or spec.origin is None:
        return None
    package = Path(spec.origin).parent
    if not (package / "meta.json").is_file():
        return None
    meta = json.loads((package / "meta.json").read_bytes())
    return package / f"{meta['lang']}_{meta['name']}-{meta['version']}"
