"""Multi-criteria Chinese word segmentation for spaCy."""

from typing import TYPE_CHECKING, Any

from .errors import McwsError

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
