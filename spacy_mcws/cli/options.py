"""The options that several commands share."""

import glob
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import click
from click import option

FILES = "With no FILES, or with -, it reads stdin."
PATH = click.Path(path_type=Path)
NEW_PATH = click.Path(path_type=Path, readable=False)


def expand_wildcards(paths: Sequence[Path]) -> list[Path]:
    """As a POSIX shell does. Those of Windows leave it to the program."""
    matches = ([] if path.exists() else sorted(glob.glob(str(path))) for path in paths)
    pairs = zip(paths, matches, strict=True)
    return [Path(match) for path, found in pairs for match in found or [str(path)]]


def _inputs(
    context: click.Context, parameter: click.Parameter, paths: Sequence[Path]
) -> list[Path]:
    return expand_wildcards(paths) if os.name == "nt" else list(paths)


def _dictionaries(name: str, help: str) -> Callable:
    return option(name, type=PATH, multiple=True, help=f"A dictionary {help}.")


files = click.argument("files", nargs=-1, type=PATH, callback=_inputs)
model = option(
    "--model",
    "-m",
    help="An installed pipeline, or its folder. Default: $MCWS_MODEL, else zh_mcws_open.",
)
output = option("--output", "-o", type=NEW_PATH, help="A file in place of stdout.")
encoding = option(
    "--encoding", default="utf-8", help="Of the files that are read. Output is always UTF-8."
)
n_process = option("--n-process", type=click.IntRange(1, 256), default=1, help="Worker processes.")
engine = option("--engine", help="auto, native or torch.")
criterion = option("--criterion", "-c", help="Default: the pipeline's own.")
criteria = option("--criterion", "-c", multiple=True, help="Repeat it for several. Default: all.")
user_words = _dictionaries("--user-words", "of words to take wherever they can be words")
forced_words = _dictionaries("--forced-words", "of words to keep whole wherever they stand")
hints = _dictionaries("--hints", "that only informs the model")
patterns = option(
    "--pattern", "patterns", multiple=True, help="A regular expression whose matches stay whole."
)
