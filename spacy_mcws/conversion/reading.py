"""Reading a data folder."""

import lzma
from pathlib import Path

from ..errors import McwsError


def check_folder(data: Path) -> None:
    if not data.is_dir():
        raise McwsError(f"The data folder {data} does not exist.")


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers. The file is UTF-8, and may be xz."""
    try:
        data = path.read_bytes()
        text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise McwsError(f"{path}, line {number}: not UTF-8. Save the file as UTF-8.") from None
    except (OSError, lzma.LZMAError) as error:
        raise McwsError(f"Cannot read {path}: {error}") from None
    lines = enumerate(text.split("\n"), 1)
    return [(number, line.rstrip("\r")) for number, line in lines if line.strip()]
