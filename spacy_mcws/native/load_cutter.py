"""Loading a pipeline's tokenizer without spaCy."""

from pathlib import Path

from ..errors import McwsError
from ..model.cutter import Cutter
from ..model.saved import Model
from ..model.sources import tokenizer_folder, tokenizer_settings
from .engine import NativeEngine


class NeedsTorchError(McwsError):
    """The model has a transformer, which only the torch engine runs."""


def load_cutter(source: str | Path | None = None, criterion: str | None = None) -> Cutter:
    """With the pipeline's own criterion, unless one is given, and all its user's words."""
    saved_criterion = tokenizer_settings(source)["criterion"]
    cutter = Cutter(native_engine, saved_criterion if criterion is None else criterion)
    return cutter.from_folder(tokenizer_folder(source))


def native_engine(model: Model) -> NativeEngine:
    if model.weights.architecture.transformer is not None:
        raise NeedsTorchError(
            'The native engine runs no transformer: use spacy.load, with engine set to "auto".'
        )
    return NativeEngine(model)
