"""Finding the tagger's and the parser's files in a pipeline."""

from contextlib import suppress
from pathlib import Path

from ..errors import McwsError
from ..model.sources import tokenizer_folder
from .parser import PARSER_FILE, Parser
from .tagger import TAGGER_FILE, Tagger

_FOLDER = "mcws_tagger"
_FALLBACK = "zh_mcws_open"


def load_tagger(source: str | Path | None = None) -> Tagger:
    return Tagger(tagger_file(TAGGER_FILE, source).read_bytes())


def load_parser(source: str | Path | None = None) -> Parser:
    return Parser(parser_data(source))


def parser_data(source: str | Path | None = None) -> bytes:
    if not has_parser(source):
        raise McwsError(
            f"The tagger in {tagger_file(TAGGER_FILE, source).parents[1]} has no parser beside it, "
            f"and no other would understand it. Use {_FALLBACK} 0.4.0 or later."
        )
    return _parser_file(source).read_bytes()


def has_parser(source: str | Path | None = None) -> bool:
    return _parser_file(source).is_file()


def _parser_file(source: str | Path | None) -> Path:
    return tagger_file(TAGGER_FILE, source).parents[1] / "mcws_parser" / PARSER_FILE


def tagger_file(name: str, source: str | Path | None = None) -> Path:
    """From the pipeline `source`, or the default one. If that has none, from zh_mcws_open."""
    path = tokenizer_folder(source).parent / _FOLDER / name
    if not path.is_file():
        with suppress(McwsError):
            path = tokenizer_folder(_FALLBACK).parent / _FOLDER / name
    if not path.is_file():
        raise McwsError(
            f"Tags and keywords need {_FALLBACK} 0.3.0 or later. In a checkout of spacy-mcws, "
            f"`pip install ./pipelines/{_FALLBACK}` installs it."
        )
    return path
