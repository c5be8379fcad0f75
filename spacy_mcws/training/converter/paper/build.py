"""Building the paper's table and language models from the SIGHAN 2005 corpora."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ....conversion.model_file import N_CODES
from ....conversion.paper.mapping import (
    LONGEST_CHUNK,
    LSTM_FILE,
    MAPPING_FILE,
    SIMPLIFIED_FILE,
    TRADITIONAL_FILE,
    MappingTable,
    dictionary_bpe,
    model_token,
)
from ....errors import McwsError
from ....files.storage import write_bytes
from ...data.corpora import read_part
from ..model.characters import describe_characters, encode
from ..spellings import Dictionaries
from .kneser_ney import KneserNey

_SIMPLIFIED = ("pku", "msr")
_TRADITIONAL = ("as", "cityu")

# The corpora spell some characters in several ways. The models know one, that of the table.
_VARIANTS = str.maketrans("台裏着爲衆綫衞説麪啓峯羣牀", "臺裡著為眾線衛說麵啟峰群床")


def build_mapping(dictionaries: Dictionaries, traditional_text: str) -> MappingTable:
    """A rare form is a candidate only if the Traditional text uses it."""
    counts = np.bincount(encode(traditional_text), minlength=N_CODES)
    characters = describe_characters(dictionaries, counts)
    hong_kong: dict[str, str] = {}
    forms: dict[str, list[str]] = {}
    for code in np.flatnonzero(characters.table[:, 2]):
        for tw, hk in characters.forms[characters.table[code, 2]].T:
            if tw:
                forms.setdefault(chr(code), []).append(chr(tw))
                hong_kong[chr(code) + chr(tw)] = chr(hk)

    def taiwanese(char: str, spelling: str) -> str:
        """The table's own form for a dictionary's spelling, so that each has one token."""
        number = characters.choices.get(char, {}).get(spelling, 0)
        return forms[char][number].translate(_VARIANTS) if char in forms else char

    words: dict[str, list[str]] = {}
    inverted = {found[0]: [word] for word, found in dictionaries.simplified_phrases.items()}
    for entries in (dictionaries.phrases, dictionaries.cedict, inverted):
        for word, spellings in entries.items():
            if 1 < len(word) <= LONGEST_CHUNK:
                words.setdefault(word, []).extend(
                    "".join(map(taiwanese, word, spelling)) for spelling in spellings
                )
    words |= {char: [form.translate(_VARIANTS) for form in forms[char]] for char in forms}
    return MappingTable(
        forms={word: list(dict.fromkeys(found)) for word, found in words.items()},
        hong_kong={pair: form for pair, form in hong_kong.items() if form != pair[1]},
    )


def build_ngram_models(data: Path, dictionaries: Dictionaries, folder: Path) -> None:
    table = build_mapping(dictionaries, "".join(map("".join, _read(data, _TRADITIONAL))))
    simplified = _sentences(data, _SIMPLIFIED, lambda w: dictionary_bpe(w, table.forms))
    corpora = {SIMPLIFIED_FILE: simplified, TRADITIONAL_FILE: _traditional_sentences(data, table)}
    for name, sentences in tqdm(corpora.items(), desc="5-gram models", unit="model"):
        # With no text, a model that knows only the full stop leaves every choice to the table.
        KneserNey.estimate(sentences or [["。"] * 3]).write_arpa(folder / name)
    table.write(folder)


def build_lstm(data: Path, folder: Path, *, n_steps: int, seed: int, gpu_id: int) -> None:
    from .lstm import train_lstm

    if not (folder / MAPPING_FILE).is_file():
        raise McwsError(f"{folder} has no {MAPPING_FILE}. Run the command `build-paper` first.")
    sentences = _traditional_sentences(data, MappingTable.read(folder))
    if not sentences:
        raise McwsError(f"{data} has neither corpora/as/train.txt nor corpora/cityu/train.txt.")
    checkpoint = folder / "checkpoint.safetensors"
    model = train_lstm(sentences, n_steps=n_steps, seed=seed, gpu_id=gpu_id, checkpoint=checkpoint)
    write_bytes(folder / LSTM_FILE, model.to_bytes())


def _traditional_sentences(data: Path, table: MappingTable) -> list[list[str]]:
    tokens = {form for forms in table.forms.values() for form in forms}
    return _sentences(
        data, _TRADITIONAL, lambda word: dictionary_bpe(word.translate(_VARIANTS), tokens)
    )


def _sentences(
    data: Path, corpora: Iterable[str], split: Callable[[str], list[str]]
) -> list[list[str]]:
    """The corpora's lines, with each word split until its parts are in the mapping table."""
    tokens_of = cache(lambda word: [model_token(token) for token in split(word)])
    return [[t for word in words for t in tokens_of(word)] for words in _read(data, corpora)]


def _read(data: Path, corpora: Iterable[str]) -> list[list[str]]:
    return [words for name in corpora for words in read_part(data / "corpora" / name, "train")]
