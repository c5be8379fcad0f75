"""Keywords by TF-IDF."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...tagging.idf import read_idf
from ..posseg import POSTokenizer
from ..tokenizer import Text
from .extractor import FilePath, KeywordExtractor, limit, shaped

# For programs that read IDFs themselves: jieba's commonest words. Our own are held as hashes.
DEFAULT_IDF = str(Path(__file__).with_name("idf.txt"))
_get_abs_path = os.path.abspath  # programs import it, private or not


class TFIDF(KeywordExtractor):
    def __init__(self, idf_path: FilePath | None = None) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer.tokenizer
        if idf_path:
            self.set_idf_path(idf_path)

    def set_idf_path(self, idf_path: FilePath) -> None:
        self._idf = read_idf(Path(idf_path))

    def extract_tags(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        tokenizer = self.postokenizer if allowPOS else POSTokenizer(self.tokenizer)
        keywords, flags = self._rank(tokenizer, sentence, allowPOS, limit(topK))
        return shaped(keywords, withWeight, flags if withFlag else [])
