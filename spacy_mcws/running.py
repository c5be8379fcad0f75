"""What every command does alike: errors without a traceback, and a clean end on a signal."""

import sys
from collections.abc import Callable

from .errors import McwsError
from .files.signals import unwinding_on_termination


def run(app: Callable[..., object]) -> None:
    """Of click or typer, which themselves end quietly on a closed pipe."""
    try:
        with unwinding_on_termination():
            # On Windows it would expand every argument as a file name, a --pattern too.
            app(windows_expand_args=False)
    except (McwsError, OSError) as error:
        sys.exit(f"Error: {error}")
