"""jieba.analyse: keywords, and an analyzer for Whoosh where that is installed."""

from importlib.util import find_spec

from .extractor import FilePath
from .textrank import TextRank
from .tfidf import TFIDF

if find_spec("whoosh"):
    from .analyzer import ChineseAnalyzer as ChineseAnalyzer

default_tfidf = TFIDF()
default_textrank = TextRank()
extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: FilePath) -> None:
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)
