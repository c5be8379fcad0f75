"""The component `mcws_normalizer`: the converter alone, behind any tokenizer.

spaCy imports this module for every pipeline on the machine, so the converter is imported late.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import McwsError
from ..files.forks import LOCK
from ..model.sources import NORMALIZER_FOLDER, tokenizer_folder

if TYPE_CHECKING:
    from .normalizer import Normalizer


class NormalizerComponent:
    """Sets `._.traditional`. The model is fetched on first use, unless a saved one is loaded."""

    def __init__(
        self, normalizer: "Normalizer", *, own: "Normalizer | None", source: str | None
    ) -> None:
        """`own` is the normalizer of the pipeline's tokenizer, if it has one."""
        self._normalizer = normalizer
        self._own = own
        self._source = source
        self._is_loaded = False

    @property
    def normalizer(self) -> "Normalizer":
        with LOCK:
            if not self._is_loaded:
                self._load(_find_files(self._own, self._source))
        return self._normalizer

    def __call__(self, doc: Doc) -> Doc:
        mode, original = self._normalizer.mode, doc._.original or doc.text
        # Annotating a Doc that an earlier normalizer rewrote would put the input back.
        if mode == "off" or (mode == "annotate" and original != doc.text):
            return doc
        return self.normalizer.make_doc(original, lambda text: _with_text(doc, text))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.normalizer.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "NormalizerComponent":
        self._load(srsly.msgpack_loads(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from ..files.storage import write_files

        write_files(Path(path), self.normalizer.to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "NormalizerComponent":
        from ..files.storage import read_files

        self._load(read_files(Path(path)))
        return self

    def _load(self, files: dict[str, bytes]) -> None:
        self._normalizer.from_files(files)
        self._is_loaded = True


@Language.factory(
    "mcws_normalizer",
    default_config={
        "mode": "annotate",
        "region": "tw",
        "forms": None,
        "prefer": [],
        "source": None,
    },
    assigns=["doc._.traditional", "doc._.original"],
)
def make_normalizer(
    nlp: Language,
    name: str,
    mode: str,
    region: str,
    forms: str | None,
    prefer: list[str],
    source: str | None,
) -> NormalizerComponent:
    """The model comes from the pipeline's own tokenizer if that has one, or else from `source`."""
    from .normalizer import Normalizer

    own = getattr(nlp.tokenizer, "normalizer", None)
    own = own if isinstance(own, Normalizer) else None
    normalizer = Normalizer(mode=mode, region=region, forms=forms, prefer=prefer)
    if own is not None:
        normalizer.cut = own.cut
    return NormalizerComponent(normalizer, own=own, source=source)


def _find_files(own: "Normalizer | None", source: str | None) -> dict[str, bytes]:
    from ..conversion.model_file import MODEL_FILE
    from ..files.storage import read_files

    if own is not None and MODEL_FILE in (files := own.to_files()):
        return files
    folder = tokenizer_folder(source) / NORMALIZER_FOLDER
    if not (folder / MODEL_FILE).is_file():
        raise McwsError(
            f"mcws_normalizer found no converter in {folder.parents[1]}. Set the component's "
            "`source` to a pipeline that has one, such as zh_mcws_open."
        )
    return read_files(folder)


def _with_text(doc: Doc, text: str) -> Doc:
    """The Doc with other text of the same length, and all of its annotations."""
    if text == doc.text:
        return doc
    rewritten = Doc(doc.vocab).from_dict(
        doc.to_dict(exclude=["user_data", "user_hooks"]) | {"text": text}
    )
    rewritten.user_data = dict(doc.user_data)
    rewritten.user_hooks = dict(doc.user_hooks)
    rewritten.user_span_hooks = dict(doc.user_span_hooks)
    rewritten.user_token_hooks = dict(doc.user_token_hooks)
    rewritten._context = doc._context  # where `nlp.pipe(as_tuples=True)` keeps the context
    return rewritten
