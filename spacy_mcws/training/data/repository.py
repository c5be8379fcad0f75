"""Files of a git repository at one commit, whose hash is the checksum of them all."""

import hashlib
import os
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...errors import McwsError

_STALLED = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60")
_FETCH = (*_STALLED, "fetch", "--quiet", "--no-tags", "--filter=blob:none")


class Repository:
    """A partial clone in `cache`, with only the files asked for.

    It has no working tree, so no setting of the user's changes a line ending or runs a filter.
    """

    def __init__(self, url: str, commit: str, cache: Path) -> None:
        self._commit = commit
        self._folder = cache / commit
        self._folder.mkdir(parents=True, exist_ok=True)
        self._git("init", "--quiet", "--bare", "--object-format=sha1")  # that of the pins
        self._git("config", "remote.origin.url", url)
        if not self._git("for-each-ref", "refs/pinned"):
            self._git(*_FETCH, "--depth=1", "origin", f"{commit}:refs/pinned")

    def files(self) -> dict[str, str]:
        """Each file's path and blob hash."""
        listing = self._git("ls-tree", "-r", "-z", self._commit).decode(errors="replace")
        entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry)
        return {path: about.split()[2] for about, path in entries if about.startswith("100")}

    def read(self, files: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """The path and the verified content of each of these entries of `files()`."""
        objects = self._git("rev-list", "--objects", "--missing=print", self._commit).split(b"\n")
        missing = {f"?{blob}".encode() for blob in files.values()}.intersection(objects)
        if missing:  # in one request: left to itself, git makes one for each file
            wanted = b"".join(line[1:] + b"\n" for line in missing)
            negotiation = ("-c", "fetch.negotiationAlgorithm=noop")
            self._git(*negotiation, *_FETCH, "--stdin", "origin", stdin=wanted)
        batch = self._git("cat-file", "--batch", stdin="\n".join(files.values()).encode() + b"\n")
        end = -1
        for path, blob in files.items():
            start = batch.index(b"\n", end + 1) + 1
            size = batch[end + 1 : start].split()[-1]
            end = start + (int(size) if size.isdigit() else 0)
            if blob_sha1(content := batch[start:end]) != blob:
                raise McwsError(f"wrong checksum for {path}. Delete {self._folder}, and try again")
            yield path, content

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        command = ["git", f"--git-dir={self._folder}", *arguments]
        # GitHub asks for a password where a repository is gone.
        environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
        result = subprocess.run(command, input=stdin, capture_output=True, env=environment)
        if result.returncode:
            raise McwsError(" ".join(result.stderr.decode(errors="replace").split()))
        return result.stdout


def blob_sha1(content: bytes) -> str:
    """What `git hash-object` prints."""
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
