"""The normalizer as a pipeline holds it: with a mode, which says what it does to a Doc."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ..conversion.normalizer import TextNormalizer
from ..conversion.rewriter import Rewriter
from ..errors import check_choice
from . import extensions

MODES = ("annotate", "replace", "off")


class Normalizer(TextNormalizer):
    """Takes the settings of `TextNormalizer`, whose methods work in every mode.

    mode: "annotate" keeps `doc.text`, "replace" builds the Doc on the Traditional text, and "off"
        leaves Docs alone.
    """

    def __init__(self, *, mode: str = "annotate", **settings: Any) -> None:
        super().__init__(**settings)
        self.mode = mode
        self._last: tuple[Rewriter, str, extensions.Conversion] | None = None

    @property
    def mode(self) -> str:
        return self._mode

    @mode.setter
    def mode(self, mode: str) -> None:
        check_choice("normalizer mode", mode, MODES)
        self._mode = mode

    @property
    def settings(self) -> dict[str, Any]:
        """The config block. It has `forms` and `prefer` only where they were set."""
        chosen = {"forms": self.rewriter.forms, "prefer": list(self.prefer)}
        settings = {"mode": self._mode, "region": self.region}
        return settings | {key: value for key, value in chosen.items() if value}

    def conversion(self) -> extensions.Conversion:
        """`convert` as it is set now, for a Doc that calls it later."""
        rewriter, region, last = self._rewriter, self._region, self._last
        if last is None or last[0] is not rewriter or last[1] != region:
            rewriter.converter  # noqa: B018 (a missing model is an error now, not later)
            phrases = rewriter.phrases.forms.checksum
            key = zlib.crc32(repr((region, self.forms, self.prefer, phrases)).encode())
            conversion = extensions.Conversion(partial(rewriter.convert, region=region), key)
            last = self._last = rewriter, region, conversion
        return last[2]

    def make_doc(self, text: str, build: Callable[[str], Doc]) -> Doc:
        """Call `build` on the text or on its conversion, as the mode says, and record both."""
        conversion = None if self._mode == "off" else self.conversion()
        return extensions.make_doc(text, build, self._mode, conversion)
