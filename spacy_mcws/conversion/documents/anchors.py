"""Links to headings. A site makes a heading's anchor from its text, so links follow that text."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from ..phrases import HAN

IMAGE_EDGE = "\ud801"  # stands on each side of an image's text. No text holds a surrogate.

_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PAGE_SUFFIXES = (".md", ".markdown", ".html", ".htm")
_INDEXES = ("", "index", "_index", "README")  # the page itself, or else a folder's


class _Heading(NamedTuple):
    letters: str
    cells: list[str]  # what each letter becomes in an anchor
    ranks: tuple[int, int]  # how many before it have the same letters, before and after conversion


class Anchors:
    """Those of one page. Sites differ in all but the letters that they keep, so these decide."""

    def __init__(self) -> None:
        self.ids: set[str] = set()  # those that the author gave, which stay
        self._headings: dict[str, _Heading] = {}
        self._old: Counter[str] = Counter()
        self._new: Counter[str] = Counter()

    def add_heading(self, changes: Iterable[tuple[str, str]]) -> None:
        """Each character, with what it becomes. Only some sites count the text of an image."""
        whole, plain, is_in_image = [], [], False
        for old, new in changes:
            is_in_image ^= old == IMAGE_EDGE
            if old.isalnum():
                whole.append((old.lower()[0], _slug(new)))
                plain += [] if is_in_image else whole[-1:]
        self._add(plain)
        if whole != plain:
            self._add(whole)

    def follow(self, fragment: str) -> str:
        """The fragment that reaches the same place after conversion."""
        text = unquote(fragment)
        han = "".join(HAN.findall(text))
        exact = self._headings.get(_letters(text))
        # An emoji's name or a badge may be in the heading and not in its anchor.
        heading = exact or (han and self._headings.get("#" + han))
        if not heading or text in self.ids:
            return fragment
        new, done = "", 0
        for char in text:
            at = heading.letters.find(char.lower(), done)
            is_changed = at >= 0 and heading.cells[at] != char.lower()
            new += heading.cells[at] if is_changed else char
            done = max(done, at + 1)
        old_rank, new_rank = heading.ranks
        if exact and old_rank != new_rank:
            stem = new.removesuffix(str(old_rank)) if old_rank else new + "-"
            new = f"{stem}{new_rank}" if new_rank else stem[:-1]
        return fragment if new == text else new if text == fragment else quote(new)

    def _add(self, pairs: list[tuple[str, str]]) -> None:
        old, new = "".join(a for a, _ in pairs), _letters("".join(b for _, b in pairs))
        heading = _Heading(old, [b for _, b in pairs], (self._old[old], self._new[new]))
        self._headings.setdefault(f"{old}{self._old[old] or ''}", heading)
        self._headings.setdefault("#" + "".join(HAN.findall(old)), heading)
        self._old[old] += 1
        self._new[new] += 1


class Site:
    """The pages that are converted together. `read` is asked only for those that links reach."""

    def __init__(self, pages: Iterable[Path], read: Callable[[Path], Anchors | None]) -> None:
        self._pages = {_address(page): page for page in pages}
        self._read = cache(read)

    def anchors(self, page: Path, link: str) -> Anchors | None:
        """Those of the page that a link on `page` names, as a file or by its address on a site."""
        if _EXTERNAL.match(link):
            return None
        path, page = unquote(link.partition("?")[0]), Path(os.path.abspath(page))
        if path.startswith("/"):  # from the site's root, perhaps with a prefix that it is served at
            parts = path.strip("/").split("/")
            tails = ["/".join(parts[i:]) for i in range(min(len(parts), 3))]
            candidates = [root / tail for tail in tails for root in reversed(page.parents)]
        else:
            candidates = [page.parent / path]
            if not path.endswith(".md"):  # MkDocs serves a.md as the folder a/
                candidates.append(page.with_suffix("") / path)
        addresses = (_address(each / name) for each in candidates for name in _INDEXES)
        found = next(filter(None, map(self._pages.get, addresses)), None)
        return self._read(found) if found else None


def _address(page: Path) -> Path:
    path = Path(os.path.abspath(page))
    return path.with_suffix("") if path.suffix.lower() in _PAGE_SUFFIXES else path


def _letters(text: str) -> str:
    return "".join(char.lower()[0] for char in text if char.isalnum())


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]", "", text.lower().replace(" ", "-"))
