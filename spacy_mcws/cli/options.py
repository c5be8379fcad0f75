"""The options that several commands share."""

import glob
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..files.formats import FORMATS


def expand_wildcards(paths: list[Path] | None) -> list[Path]:
    """As a POSIX shell does. Those of Windows leave it to the program."""
    matches = ([] if path.exists() else sorted(glob.glob(str(path))) for path in paths or ())
    pairs = zip(paths or (), matches, strict=True)
    return [Path(match) for path, found in pairs for match in found or [str(path)]]


Files = Annotated[
    list[Path] | None,
    Argument(
        help="Input files. None, or -, is stdin.",
        callback=expand_wildcards if os.name == "nt" else None,
    ),
]
Model = Annotated[
    str | None,
    Option(
        "--model",
        "-m",
        help="An installed pipeline, or its folder. Default: $MCWS_MODEL, else zh_mcws_open.",
    ),
]
Output = Annotated[
    Path | None, Option("--output", "-o", help="A file in place of stdout.", readable=False)
]
Encoding = Annotated[str, Option(help="Of the files that are read. Output is always UTF-8.")]
Processes = Annotated[int, Option(min=1, max=256, help="Worker processes.")]
Engine = Annotated[str | None, Option(help="auto, native or torch.")]
Format = Annotated[str, Option(help=f"The gold's layout: auto, {', '.join(FORMATS)}.")]
Criterion = Annotated[str | None, Option("--criterion", "-c", help="Default: the pipeline's own.")]
Criteria = Annotated[
    list[str] | None, Option("--criterion", "-c", help="Repeat it for several. Default: all.")
]
Words = Annotated[
    list[Path] | None, Option(help="A dictionary of words to take wherever they can be words.")
]
ForcedWords = Annotated[
    list[Path] | None, Option(help="A dictionary of words to keep whole wherever they stand.")
]
Hints = Annotated[list[Path] | None, Option(help="A dictionary that only informs the model.")]
Patterns = Annotated[
    list[str] | None, Option("--pattern", help="A regular expression whose matches stay whole.")
]
