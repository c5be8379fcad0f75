"""An earlier release's pipeline, taken from git history."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

from ...errors import McwsError
from ...files.storage import replacing_folder


def export_release(tree: str, out: Path) -> None:
    """`tree` is COMMIT:FOLDER, as git writes it."""
    cure = "Use a full clone, or take the release out of the config: see docs/training.md."
    if shutil.which("git") is None:
        raise McwsError(f"Reading {tree} needs git. {cure}")
    command = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", "-0", "--", tree]
    result = subprocess.run(command, capture_output=True)
    if result.returncode:
        raise McwsError(f"git has no {tree} here. {cure}")
    with replacing_folder(out) as scratch:
        zipfile.ZipFile(io.BytesIO(result.stdout)).extractall(scratch)
