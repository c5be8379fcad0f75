"""Chinese text for Whoosh."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from .. import tokenize

STOP_WORDS = analysis.STOP_WORDS | {"的", "了", "和"}


class ChineseTokenizer(analysis.Tokenizer):
    """A text gives its search terms and a query its words, so that each finds the other."""

    def __call__(self, text: str, mode: str = "", **options: Any) -> Iterator[analysis.Token]:
        token = analysis.Token(mode=mode, removestops=options.get("removestops", True))
        for word, start, end in tokenize(text, "default" if mode == "query" else "search"):
            if any(map(str.isalnum, word)):
                token.text = token.original = word
                token.pos, token.startchar, token.endchar = start, start, end
                yield token


def ChineseAnalyzer(
    stoplist: Collection[str] = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> analysis.Analyzer:
    stop_filter = analysis.StopFilter(stoplist, minsize)
    stem_filter = analysis.StemFilter(stemfn, cachesize=cachesize)
    return ChineseTokenizer() | analysis.LowercaseFilter() | stop_filter | stem_filter
