"""Which file of some folders becomes which file of another, so that none is lost or passed over."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ..errors import McwsError
from .streams import STANDARD, check_file


class Plan:
    """Refused before anything is written, if a file could be lost. `lists` are read too."""

    def __init__(
        self,
        paths: Sequence[Path],
        folder: Path,
        is_wanted: Callable[[Path], bool],
        lists: Iterable[Path | None],
    ) -> None:
        if not paths or STANDARD in paths:
            raise McwsError("--output-dir needs files or folders to convert, not stdin.")
        if folder.exists() and not folder.is_dir():
            raise McwsError(f"{folder} is a file. Give --output-dir a folder.")
        self.folder, self.named = folder, set(paths)
        self.sources: dict[Path, Path] = {}  # each output's input
        self._left_out: Counter[str] = Counter()
        self._links: list[str] = []
        for path in paths:
            if not path.is_dir():
                check_file(path)
                self._add(folder / path.name, path)
                continue
            if _is_within(folder, path) or _is_within(path, folder):
                raise McwsError(
                    f"One of {path} and {folder} lies inside the other, so an output could replace "
                    "a file that is also an input, or one beside it. Choose another --output-dir."
                )
            for file in self._walk(path):
                if is_wanted(file):
                    self._add(folder / file.relative_to(path), file)
                else:
                    self.leave_out(file)
        if not self.sources:
            raise McwsError(f"Found no file to convert.{self.account()} See --format.")
        read = {_identity(path) for path in [*self.sources.values(), *lists] if path is not None}
        for target in self.sources:
            if target.exists() and _identity(target) in read:
                raise McwsError(f"{target} is also an input. Choose another --output-dir.")
            if not _is_within(target, folder):
                raise McwsError(f"{target} leads out of {folder}, by a symbolic link. Remove it.")

    def leave_out(self, file: Path) -> None:
        self._left_out[file.suffix.lower() or "without an extension"] += 1

    def account(self) -> str:
        """Of all that is left out."""
        kinds = [f"{n} {kind}" for kind, n in self._left_out.most_common()]
        links = [f"the symbolic link {link}" for link in self._links]
        return f" Left out: {', '.join(kinds + links)}." if kinds or links else ""

    def make_folders(self, target: Path) -> None:
        """Those that are new are no more open than the input's."""
        source = self.sources[target]
        depth = 0 if source in self.named else len(target.relative_to(self.folder).parts)
        for new, old in reversed(list(zip(target.parents, source.parents[:depth], strict=False))):
            new.mkdir(old.stat().st_mode & 0o777 | 0o700, parents=True, exist_ok=True)

    def _add(self, target: Path, source: Path) -> None:
        if self.sources.setdefault(target, source) != source:
            raise McwsError(f"{self.sources[target]} and {source} would both become {target}.")

    def _walk(self, folder: Path, root: Path | None = None) -> Iterator[Path]:
        """Without what is hidden, such as .git, and without links that lead out of the root."""
        root = root or folder
        for path in sorted(folder.iterdir()):
            if path.name.startswith("."):
                self._left_out["hidden"] += 1
            elif path.is_symlink() and not (path.is_file() and _is_within(path, root)):
                self._links.append(str(path))
            elif path.is_dir():
                yield from self._walk(path, root)
            elif path.is_file():
                yield path
            else:
                self.leave_out(path)


def _is_within(path: Path, folder: Path) -> bool:
    """By identity where it can, since a file system may ignore case."""
    real = Path(os.path.realpath(path))
    if not folder.exists():
        return real.is_relative_to(os.path.realpath(folder))
    return any(each.exists() and each.samefile(folder) for each in (real, *real.parents))


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
