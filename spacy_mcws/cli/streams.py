"""Files or stdin in, stdout or a file out."""

import errno
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from ..errors import McwsError
from ..files.atomic import replacing
from ..files.lines import decode_lines, open_binary, read_lines
from .progress import progress

STANDARD = Path("-")
# JSON allows these in a string, but `str.splitlines` and JavaScript end a line at them.
_LINE_ENDS = "\x85\u2028\u2029"
_read_already: WeakSet[IO[str]] = WeakSet()


def inputs(
    paths: Sequence[Path] | None,
    encoding: str,
    max_length: int | None = None,
    *,
    keep_ends: bool = False,
) -> list[tuple[str, Iterator[str]]]:
    """The name and the lines of each input, which are read lazily. No file, or "-", is stdin."""
    found = []
    for path in paths or [STANDARD]:
        if path == STANDARD:
            found.append(("stdin", _stdin_lines(encoding, max_length, keep_ends)))
        else:
            check_file(path)
            found.append((str(path), read_lines(path, encoding, max_length, keep_ends=keep_ends)))
    return found


def check_file(path: Path) -> None:
    if path.is_dir() or not path.exists():  # a named pipe will do
        raise McwsError(f"{path} is not a file.")


def input_lines(paths: Sequence[Path] | None, encoding: str, max_length: int) -> Iterator[str]:
    parts = inputs(paths, encoding, max_length)
    return with_progress((line for _, part in parts for line in part), paths)


def with_progress(lines: Iterator[str], paths: Sequence[Path] | None) -> Iterator[str]:
    # A bar would garble a terminal that also shows the text.
    if sys.stdout.isatty() or (STANDARD in (paths or [STANDARD]) and sys.stdin.isatty()):
        return lines
    return progress(lines, "lines")


def is_dialogue(paths: Sequence[Path] | None, output: Path | None) -> bool:
    """Whether a person or a program may wait for the answer to a line before it sends the next."""
    reads_stdin = STANDARD in (paths or [STANDARD])
    return reads_stdin and _is_stdout(output) and not _is_regular(_status(sys.stdin))


def check_output(output: Path | None, files: Sequence[Path] | None, *others: Path | None) -> None:
    """Refuse an output that is one of the inputs, under any name, before any work is done."""
    is_stdout = _is_stdout(output)
    status = _status(sys.stdout if is_stdout or output is None else output)
    if status is not None and stat.S_ISDIR(status.st_mode):
        raise McwsError(f"{output} is a folder. Give --output the name of a file.")
    if status is None or not _is_regular(status):
        return
    for path in filter(None, [*(files or [STANDARD]), *others]):
        source = _status(sys.stdin if path == STANDARD else path)
        if source is not None and os.path.samestat(source, status):
            name = "stdin" if path == STANDARD else path
            raise McwsError(f"The output is the same file as the input {name}. Choose another.")
    if not is_stdout and output is not None and not os.access(output, os.W_OK):
        raise McwsError(f"{output} is read-only. Choose another --output.")


def write(
    parts: Iterable[str | bytes], output: Path | None, sources: Sequence[Path] | None = None
) -> None:
    """Text in UTF-8, with line ends as given. A file is replaced only once all of it is written,
    and nobody can read it who cannot read the sources."""
    data = (part.encode() if isinstance(part, str) else part for part in parts)
    if output is None or _is_stdout(output):
        _write_through(data, sys.stdout.buffer)
    elif output.exists() and not output.is_file():  # a device or a named pipe
        with output.open("wb") as stream:
            _write_through(data, stream)
    else:
        target = output.resolve() if output.is_symlink() else output
        files = [path for path in sources or () if path != STANDARD and path.is_file()]
        with replacing(target, files) as scratch, open_binary(scratch, "wb") as file:
            file.writelines(data)


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    for char in _LINE_ENDS:
        line = line.replace(char, f"\\u{ord(char):04x}")
    return line + "\n"


def _stdin_lines(encoding: str, max_length: int | None, keep_ends: bool) -> Iterator[str]:
    if sys.stdin in _read_already:
        raise McwsError("stdin can be read only once. Name a file in its place.")
    _read_already.add(sys.stdin)
    yield from decode_lines(sys.stdin.buffer, "stdin", encoding, max_length, keep_ends=keep_ends)


def _write_through(parts: Iterable[bytes], stream: IO[bytes]) -> None:
    for part in parts:
        try:
            stream.write(part)
            stream.flush()
        except OSError as error:
            if os.name == "nt" and error.errno == errno.EINVAL:  # its word for a closed pipe
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def _is_stdout(output: Path | None) -> bool:
    return output is None or output in (STANDARD, Path("/dev/stdout"))


def _status(file: Path | IO) -> os.stat_result | None:
    try:
        return file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:  # a missing input is reported when it is read
        return None


def _is_regular(status: os.stat_result | None) -> bool:
    return status is not None and stat.S_ISREG(status.st_mode)
