"""Replacing a file or a folder whole, or not at all."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .signals import unwinding_on_termination

_MAX_SUFFIX = 16
# On Windows an open file cannot be replaced, and a virus scanner opens each new one for a moment.
_RETRY_SECONDS = (0.05, 0.2, 0.5, 1.0) if os.name == "nt" else ()


@contextmanager
def replacing(path: Path, sources: Sequence[Path] = ()) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds.

    It gives others no access that one of the `sources` denies them.
    """
    scratch = _beside(path)
    with unwinding_on_termination():
        try:
            if path.exists():
                scratch.touch(0o600)  # the old file may be private
            elif sources:
                scratch.touch(0o666 & _allowed(sources))
            _narrow(scratch, sources)
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            _copy_access(path, scratch)
            _narrow(scratch, sources)
            _rename(scratch, path)
        except OSError as error:
            if error.filename == str(scratch):
                raise OSError(error.errno, error.strerror, str(path)) from None
            raise
        finally:
            with suppress(OSError):
                scratch.unlink()


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """As `replacing`, for a folder. The scratch folder does not exist yet."""
    # Not a TemporaryDirectory: on Windows, what is made in one stays private after it moves out.
    scratch = _beside(path)
    old, new = scratch / "old", scratch / "new"
    with unwinding_on_termination():
        try:
            scratch.mkdir()
            if path.exists():
                shutil.copymode(path, scratch)
            yield new
            _copy_access(path, new)
            if path.exists():
                _rename(path, old)
            _rename(new, path)
        finally:
            if old.exists() and not path.exists():
                _rename(old, path)
            shutil.rmtree(scratch, ignore_errors=True)


def _beside(path: Path) -> Path:
    """A short name, whatever the length of the path's. Some writers go by the suffix."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.parent / f".{os.urandom(8).hex()}{path.suffix[:_MAX_SUFFIX]}"


def _copy_access(source: Path, target: Path) -> None:
    if not source.exists():
        return
    if hasattr(os, "chown"):
        status = source.stat()
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # only root may give a file away
                os.chown(target, *owner)
    with suppress(OSError):  # some network and FAT file systems have no modes
        shutil.copymode(source, target)


def _allowed(sources: Sequence[Path], group: int | None = None) -> int:
    allowed = 0o7777
    for status in map(Path.stat, sources):
        # To the source, the members of another group are anybody.
        is_same_group = group in (None, status.st_gid)
        allowed &= 0o700 | (status.st_mode if is_same_group else (status.st_mode & 0o7) * 0o11)
    return allowed


def _narrow(path: Path, sources: Sequence[Path]) -> None:
    if sources:
        status = path.stat()
        with suppress(OSError):  # some network and FAT file systems have no modes
            path.chmod(status.st_mode & _allowed(sources, status.st_gid))


def _rename(source: Path, target: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(seconds)
    return os.replace(source, target)
