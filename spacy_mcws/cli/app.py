"""The command `mcws`. Only the command that runs is imported."""

import atexit
import gc
import signal
import sys
from collections.abc import Iterable
from importlib import import_module

from click import Context, Group

from ..running import run

# Each is the command of that name in the module of that name.
COMMANDS = (
    *("segment", "tag", "sentences", "keywords", "convert"),
    *("compare", "evaluate", "adapt", "run"),
)


class _Commands(Group):
    def invoke(self, ctx: Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # of which click would make a message, and the status 1
            sys.exit(128 + signal.SIGINT)


def app_of(names: Iterable[str] = COMMANDS) -> Group:
    app = _Commands(
        help="Chinese words, tags, names, sentences and keywords, and script conversion.",
        context_settings={"show_default": True},
    )
    for name in names:
        app.add_command(getattr(import_module(f".{name}", __package__), name))
    return app


def __getattr__(name: str) -> Group:
    if name == "app":
        return app_of()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def main() -> None:
    names = set(sys.argv[1:2]).intersection(COMMANDS)
    if "convert" in names:  # searching its imports for garbage took a sixth of a short run
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    run(app_of(names or COMMANDS))
