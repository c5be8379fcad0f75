"""A region's quotation marks."""

import re
from collections.abc import Iterator

from .matching import LINE, Swap
from .phrases import HAN

_CORNERS = dict(zip("“”‘’", "「」『』", strict=True))
_CURLY = {corner: curly for curly, corner in _CORNERS.items()}
_CORNER = re.compile("[「」『』]")
# Not an apostrophe, as in don’t.
_QUOTE = re.compile("[“”‘’](?:(?<=[“”])|(?<![A-Za-z].)|(?![A-Za-z]))")


def curly_quotes(text: str) -> Iterator[Swap]:
    return ((match.start(), match.end(), _CURLY[match[0]]) for match in _CORNER.finditer(text))


def corner_quotes(text: str) -> Iterator[Swap]:
    """“ ” and ‘ ’ become 「 」 and 『 』, in lines that have Han."""
    for line in LINE.finditer(text):
        if not HAN.search(line[0]):
            continue
        opened = dict.fromkeys("”’", 0)
        for match in _QUOTE.finditer(text, *line.span()):
            mark, start = match[0], match.start()
            if mark not in opened:
                opened["”" if mark == "“" else "’"] += 1
            elif opened[mark]:
                opened[mark] -= 1
            elif text[start - 1 : start].isascii() and text[start - 1 : start].isalnum():
                continue  # inches, or a possessive
            yield start, start + 1, _CORNERS[mark]
