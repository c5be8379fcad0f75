"""Multi-criteria Chinese word segmentation for spaCy."""

import os
import sys
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any


def _compiled_package() -> list[str]:
    """Python started in a checkout imports the checkout. If that was never compiled, as after an
    install from a wheel or from another copy, the modules come from the installed package."""
    for folder in (*__path__, *(os.path.join(entry, __name__) for entry in sys.path)):
        if PathFinder.find_spec("_gaps", [os.path.join(folder, "text")]):
            return [folder]
    return __path__


__path__ = _compiled_package()

from .errors import McwsError  # noqa: E402

if TYPE_CHECKING:
    from .pipeline.keywords import keywords
    from .pipeline.language import install

__all__ = ["McwsError", "install", "keywords"]


def __getattr__(name: str) -> Any:
    # Late, because spaCy imports this package for every pipeline on the machine.
    if name == "install":
        from .pipeline.language import install

        return install
    if name == "keywords":
        from .pipeline.keywords import keywords

        return keywords
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
