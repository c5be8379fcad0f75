"""How a Doc's two scripts are kept in its `user_data`.

spaCy takes a key of the form `("._.", name, start, end)` for a span's and moves it with the text,
in `Doc.from_docs` and in `Span.as_doc(copy_user_data=True)`. A record is stored under such a key,
and is believed only where its text is the Doc's.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

_NAME = "mcws_scripts"


class Scripts(NamedTuple):
    original: str
    traditional: str


def write_record(user_data: dict[Any, Any], original: str, traditional: str, text: str) -> None:
    """`text` is the Doc's, and is one of the other two."""
    user_data["._.", _NAME, 0, len(text)] = (original, traditional, text != original)


def record_keys(user_data: Mapping[Any, Any]) -> list[tuple[str, str, int, int]]:
    return [key for key in user_data if isinstance(key, tuple) and key[:2] == ("._.", _NAME)]


def read_records(user_data: Mapping[Any, Any], text: str) -> Scripts | None:
    """Both scripts of a Doc's text, or None if some of it was never converted."""
    waiting = sorted(record_keys(user_data), key=lambda key: key[2], reverse=True)
    if not waiting:
        return None
    begun = []
    originals, traditionals = [], []
    done = 0
    while done < len(text):
        while waiting and waiting[-1][2] <= done:
            begun.append(waiting.pop())
        # The record of a Doc that was cut from a longer one reaches into its neighbours.
        begun = [key for key in begun if key[3] > done]
        best = Scripts("", "")
        for key in begun:
            original, traditional, is_replaced = user_data[key]
            start = done - key[2]
            end = start + _shared_length(
                text, done, traditional if is_replaced else original, start
            )
            if end - start > len(best.original):
                best = Scripts(original[start:end], traditional[start:end])
        if not best.original:
            # `Doc.from_docs` puts a space between two Docs.
            if not text[done].isspace():
                return None
            best = Scripts(text[done], text[done])
        originals.append(best.original)
        traditionals.append(best.traditional)
        done += len(best.original)
    return Scripts("".join(originals), "".join(traditionals))


def _shared_length(text: str, offset: int, other: str, other_offset: int) -> int:
    most = min(len(text) - offset, len(other) - other_offset)
    if other_offset == 0 and text.startswith(other, offset):
        return most
    return next((n for n in range(most) if text[offset + n] != other[other_offset + n]), most)
