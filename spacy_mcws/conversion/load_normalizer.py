"""Loading a pipeline's normalizer without spaCy."""

from functools import cached_property
from pathlib import Path

from ..model.sources import NORMALIZER_FOLDER, tokenizer_folder, tokenizer_settings
from .matching import Cut, TakesWords
from .model_file import MODEL_FILE
from .normalizer import TextNormalizer


def load_normalizer(source: str | Path | None = None) -> TextNormalizer:
    """With the pipeline's settings, phrases and glossary, and its segmenter once that is needed."""
    settings = dict(tokenizer_settings(source)["normalizer"])
    settings.pop("mode", None)
    normalizer = TextNormalizer(**settings)
    folder = tokenizer_folder(source) / NORMALIZER_FOLDER
    # By its path, the model is never in memory twice.
    paths = filter(Path.is_file, folder.glob("*"))
    normalizer.from_files({p.name: p if p.name == MODEL_FILE else p.read_bytes() for p in paths})
    normalizer.cut = _LazyCut(source, normalizer)
    return normalizer


class _LazyCut:
    """Plain conversion asks for no word boundaries, and so need not wait for the segmenter."""

    def __init__(self, source: str | Path | None, normalizer: TextNormalizer) -> None:
        self._source = source
        self._model = normalizer.rewriter.model

    def __call__(self, text: str) -> list[str]:
        return self._cut(text)

    def cut_with(self, text: str, word: str) -> list[str]:
        cut = self._cut
        return cut.cut_with(text, word) if isinstance(cut, TakesWords) else cut(text)

    @cached_property
    def _cut(self) -> Cut:
        from ..native.load_cutter import NeedsTorchError, load_cutter

        try:
            return load_cutter(self._source)
        except NeedsTorchError:
            if self._model is None:
                raise
            return self._model.cut
