"""The command `mcws run`."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import click
from click import option

from ..errors import McwsError

# Modules and metadata under the names that we answer to. On PYTHONPATH they reach every process
# that the program starts, and cost nothing until one is imported.
_STAND_INS = Path(__file__).with_name("stand_ins")


# What follows the program's name is the program's, options too.
@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("program", nargs=-1, required=True, metavar="PROGRAM [ARGS]...")
@option("-m", "module", is_flag=True, help="PROGRAM is a module's name.")
def run(program: Sequence[str], module: bool) -> None:
    """Run a script, a module or an installed command with our jieba and opencc."""
    start = [sys.executable, "-m", program[0]] if module else _command(program[0])
    arguments = [*start, *program[1:]]
    path = filter(None, [str(_STAND_INS), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
    if sys.platform == "win32":  # which has no exec. Its console sends Ctrl-C to the program too.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        raise SystemExit(subprocess.call(arguments, env=environment))
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    os.execve(arguments[0], arguments, environment)


def _command(name: str) -> list[str]:
    """A command of our own environment comes first, since only there can it import us."""
    found = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    if os.path.exists(name) and (name.endswith(".py") or not found):
        return [sys.executable, name]
    if not found:
        raise McwsError(f"{name} is neither a file nor an installed command. For a module, add -m.")
    return [found]
