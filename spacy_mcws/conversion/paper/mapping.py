"""The mapping table, and the dictionary-based BPE that keeps tokens inside it."""

import json
import re
import unicodedata
from collections.abc import Container
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from ...errors import McwsError
from ...files.storage import write_bytes

MAPPING_FILE = "mapping.json"
SIMPLIFIED_FILE = "simplified.arpa"
TRADITIONAL_FILE = "traditional.arpa"
LSTM_FILE = "lstm.safetensors"

LONGEST_CHUNK = 8
UNKNOWN, BEGIN, END = "<unk>", "<s>", "</s>"

_SENTENCE = re.compile(r"[^。！？!?\r\n]+[。！？!?]*|[。！？!?\r\n]")


@dataclass(frozen=True)
class MappingTable:
    forms: dict[str, list[str]]  # a Simplified token's Traditional ones, in Taiwan's characters
    hong_kong: dict[str, str]  # a Simplified character and its Taiwan form, to the Hong Kong form

    @classmethod
    def read(cls, folder: Path) -> "MappingTable":
        path = folder / MAPPING_FILE
        try:
            return cls(**json.loads(path.read_text(encoding="utf-8")))
        except (TypeError, ValueError) as error:
            raise McwsError(f"{path} is truncated or corrupt ({error}). Rebuild it.") from None

    def write(self, folder: Path) -> None:
        write_bytes(folder / MAPPING_FILE, json.dumps(asdict(self), ensure_ascii=False).encode())

    def in_region(self, segment: str, form: str, region: str) -> str:
        if region == "tw":
            return form
        pairs = zip(segment, form, strict=True)
        return "".join(self.hong_kong.get(before + after, after) for before, after in pairs)


def dictionary_bpe(text: str, tokens: Container[str]) -> list[str]:
    """Take every chunk of 8 characters that is a token, then of 7 from what is left, and so on."""
    lengths = [1] * len(text)
    is_taken = bytearray(len(text))
    for size in range(min(LONGEST_CHUNK, len(text)), 1, -1):
        for start in range(len(text) - size + 1):
            if text[start : start + size] in tokens and not any(is_taken[start : start + size]):
                is_taken[start : start + size] = b"\1" * size
                lengths[start : start + size] = [size] + [0] * (size - 1)
    return [text[start : start + size] for start, size in enumerate(lengths) if size]


def split_sentences(text: str) -> list[str]:
    """Pieces that join back to the text."""
    return _SENTENCE.findall(text)


@lru_cache(maxsize=1 << 16)
def model_token(token: str) -> str:
    """A token as the language models know it. The corpora differ in the width of their symbols."""
    narrow = unicodedata.normalize("NFKC", token)
    return narrow if len(narrow) == len(token) else token
