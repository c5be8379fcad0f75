"""Starting embeddings: characters from BERT's table, bigrams from word2vec."""

import random
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import add
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from tqdm import tqdm

from ...files.lines import read_lines
from ...text.vocabulary import EDGE
from ..data.corpora import Corpus
from ..data.dictionaries import folding_alphabet
from ..data.held_out import HeldOut
from ..data.sampling import draw_evenly
from ..kit.bert import character_vectors
from .embeddings import Embeddings

_CHAR_SCALE = 0.4
_BIGRAM_SCALE = 0.25
_EDGE_TOKEN = "\ue000"  # word2vec's file reader would take NUL for the end of a token


@dataclass(frozen=True, kw_only=True)
class Settings:
    bert: str = "google-bert/bert-base-chinese"  # "none" takes the characters from word2vec too
    char_width: int = 64
    bigram_width: int = 32
    min_count: int = 4
    max_bigrams: int = 260_000
    text_chars: int = 50_000_000
    n_epochs: int = 2
    seed: int = 0


def pretrain(
    corpora: Sequence[Corpus],
    text_paths: Sequence[Path],
    held_out: HeldOut,
    settings: Settings,
    written: Iterable[str] = (),
) -> Embeddings:
    alphabet, rng = folding_alphabet(), random.Random(settings.seed)
    gold = ["".join(words) for corpus in corpora for words in corpus.train]
    gold += (line for line in written if line not in held_out)
    sources = [list(dict.fromkeys(filter(None, read_lines(path)))) for path in text_paths]
    raw = draw_evenly(sources, settings.text_chars, held_out, rng)
    # The gold and the written text count twice: they are what the model will see most of.
    lines = list(map(alphabet.fold, [*gold, *raw, *gold]))
    rng.shuffle(lines)

    counts: Counter[str] = Counter()
    for line in lines:
        counts.update(line)
    chars = [char for char, count in counts.most_common() if count >= 2]
    if settings.bert == "none":
        found, vectors = _word2vec(map(list, lines), settings.char_width, 2, settings)
    else:
        found, vectors = character_vectors(settings.bert, settings.char_width, alphabet)
    char_vectors = _standardize(vectors, _CHAR_SCALE)
    row_of = dict(zip(found, char_vectors, strict=True))
    zero = np.zeros(settings.char_width, dtype=np.float32)

    padded = (f"{_EDGE_TOKEN}{line}{_EDGE_TOKEN}" for line in lines)
    pairs = (list(map(add, line, line[1:])) for line in padded)
    bigrams, vectors = _word2vec(pairs, settings.bigram_width, settings.min_count, settings)
    return Embeddings(
        alphabet,
        chars,
        np.stack([row_of.get(char, zero) for char in chars]),
        [bigram.replace(_EDGE_TOKEN, EDGE) for bigram in bigrams],
        _standardize(vectors, _BIGRAM_SCALE),
    )


class _Progress(CallbackAny2Vec):
    def __init__(self, bar: tqdm) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update()


def _word2vec(
    texts: Iterator[list[str]], width: int, min_count: int, settings: Settings
) -> tuple[list[str], np.ndarray]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "tokens.txt"
        with path.open("w", encoding="utf-8") as file:
            for tokens in tqdm(texts, desc="word2vec input", unit=" lines", disable=None):
                print(" ".join(tokens), file=file)
        with tqdm(total=settings.n_epochs, desc="word2vec", unit="epoch", disable=None) as bar:
            model = Word2Vec(
                corpus_file=str(path),
                vector_size=width,
                sg=1,
                window=3,
                negative=4,
                sample=1e-4,
                alpha=0.05,
                min_count=min_count,
                max_final_vocab=settings.max_bigrams,
                epochs=settings.n_epochs,
                seed=settings.seed,
                hashfxn=lambda token: zlib.crc32(token.encode()),
                workers=1,  # more would make the result depend on timing
                callbacks=[_Progress(bar)],
            )
    return list(model.wv.index_to_key), model.wv.vectors


def _standardize(vectors: np.ndarray, scale: float) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    return (centred * (scale / centred.std())).clip(-2, 2).astype(np.float32)
