"""The swaps that `localize` made, as a file that a localizer can mend and use as a glossary."""

from collections import Counter

from .matching import Swap

_REACH = 12


class SwapReport:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], str] = {}

    def add(self, text: str, swaps: list[Swap]) -> None:
        for start, end, word in swaps:
            swap = text[start:end], word
            self._counts[swap] += 1
            if swap not in self._examples:
                marked = (
                    f"{text[max(start - _REACH, 0) : start]}【{swap[0]}】{text[end : end + _REACH]}"
                )
                self._examples[swap] = " ".join(marked.replace('"', "'").split())

    def lines(self) -> list[str]:
        """The commonest first. A glossary has one word for a term, so any other is a comment."""
        lines, seen = ["term\treplacement\tnote\tcount\n"], set()
        for (term, word), count in self._counts.most_common():
            # Behind the dots, no spreadsheet takes an example for a formula.
            line = f"{term}\t{word}\t…{self._examples[term, word]}…\t{count}\n"
            lines.append(f"# {line}" if term in seen else line)
            seen.add(term)
        return lines
