"""What every command does alike: errors without a traceback, and a clean end on a signal."""

import sys

import typer

from .errors import McwsError
from .files.signals import unwinding_on_termination


def new_app(help: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=help, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )


def run(app: typer.Typer) -> None:
    """Typer itself ends quietly on a closed pipe."""
    try:
        with unwinding_on_termination():
            # On Windows it would expand every argument as a file name, a --pattern too.
            app(windows_expand_args=False)
    except (McwsError, OSError) as error:
        sys.exit(f"Error: {error}")
