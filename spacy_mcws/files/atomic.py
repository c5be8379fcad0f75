"""Replacing a file or a folder whole, or not at all."""

import os
import shutil
import stat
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

    Nobody can read it who cannot read each of the `sources`.
    """
    scratch = _beside(path)
    with unwinding_on_termination():
        try:
            if path.exists():
                scratch.touch(0o600)  # the old file may be private
            elif sources:
                scratch.touch(0o600 | 0o066 & sources[0].stat().st_mode)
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


def _narrow(path: Path, sources: Sequence[Path]) -> None:
    """Shut out the group, and the others, where a source does not let them read it."""
    for source in map(Path.stat, sources):
        status = path.stat()
        # To the source, the members of another group are anybody.
        groups_bit = stat.S_IRGRP if status.st_gid == source.st_gid else stat.S_IROTH
        denied = 0 if source.st_mode & groups_bit else stat.S_IRWXG
        denied |= 0 if source.st_mode & stat.S_IROTH else stat.S_IRWXO
        with suppress(OSError):  # some network and FAT file systems have no modes
            path.chmod(status.st_mode & ~denied)


def _rename(source: Path, target: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(seconds)
    return os.replace(source, target)
