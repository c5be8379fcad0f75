"""A user's own phrases, which overrule the converter."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import regex

from ..errors import McwsError, check_text

PHRASES_FILE = "phrases.json"

_HAN = regex.compile(r"\p{Han}")


class Phrases:
    """Immutable, so that one thread can swap them while another converts."""

    def __init__(self, forms: Mapping[str, str]) -> None:
        lengths = defaultdict(set)
        for phrase, form in forms.items():
            check_phrase(phrase, form)
            lengths[phrase[0]].add(len(phrase))
        self.forms = dict(forms)
        self._lengths = {char: sorted(found, reverse=True) for char, found in lengths.items()}
        self._starts = re.compile(f"[{re.escape(''.join(lengths))}]") if lengths else None

    @classmethod
    def from_bytes(cls, data: bytes) -> "Phrases":
        try:
            forms = json.loads(data.decode("utf-8-sig"))
            if not isinstance(forms, dict):
                raise TypeError("expected an object that maps phrases to their forms")
            return cls(forms)
        except (TypeError, ValueError) as error:
            raise McwsError(f"The normalizer's {PHRASES_FILE} is corrupt: {error}") from None

    def to_bytes(self) -> bytes:
        return (
            json.dumps(self.forms, ensure_ascii=False, indent=2, sort_keys=True) + "\n"
        ).encode()

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """The offset and form of each match. Of two that overlap, the earlier, then the longer."""
        end = 0
        while self._starts and (match := self._starts.search(text, end)):
            start, end = match.span()
            for length in self._lengths[text[start]]:
                if form := self.forms.get(text[start : start + length]):
                    yield start, form
                    end = start + len(form)
                    break

    def overrule(self, text: str, converted: str) -> str:
        parts = []
        end = 0
        for start, form in self.find(text):
            parts += [converted[end:start], form]
            end = start + len(form)
        return "".join([*parts, converted[end:]])


def check_phrase(phrase: str, form: str) -> None:
    check_text(phrase)
    check_text(form)
    if not phrase or len(phrase) != len(form):
        raise McwsError(
            f"Cannot convert {phrase!r} to {form!r}: a phrase and its form must have the same "
            "length, of one character or more."
        )
    for before, after in zip(phrase, form, strict=True):
        if before != after and not (_HAN.match(before) and _HAN.match(after)):
            raise McwsError(
                f"Cannot convert {phrase!r} to {form!r}: only a Han character may change, "
                "and only to another."
            )
