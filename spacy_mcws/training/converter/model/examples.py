"""Training examples: simplify Traditional text, and ask for the original back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

import numpy as np
from tqdm import tqdm

from ....conversion._engine import Engine, extend_hashes
from ....conversion.model_file import N_CODES, N_LOCAL_FEATURES, SIMPLIFIED_ONLY, expand_arrays
from ....files.storage import Arrays
from ...data.dictionaries import Entries
from ..settings import Settings
from ..spellings import Dictionaries
from ..texts import Kind, Text
from .characters import Characters, encode
from .word_table import build_lexicon

Pair = tuple[str, str]  # Simplified text, and its Traditional form, with spaces where it has none

_N_VOTE_FEATURES = 3  # the last of the local features
_REPEAT_REACH = 3
_COMMON_COUNT = 200


@dataclass(frozen=True)
class Origin:
    name: str
    region: str | None  # None for a dictionary
    kind: Kind
    n_examples: int


@dataclass(frozen=True)
class Examples:
    evidence: np.ndarray
    groups: np.ndarray
    labels: np.ndarray
    origins: list[Origin]  # the examples of each follow those of the one before

    def epoch(self, settings: Settings) -> np.ndarray:
        """The numbers of the examples, each as often as it is to be seen."""
        repeats = np.array([settings.examples.repeats(o.n_examples, o.kind) for o in self.origins])
        return np.repeat(np.arange(len(self.labels)), repeats[self.origin_numbers])

    @property
    def origin_numbers(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.origins)), [o.n_examples for o in self.origins])


def collect_examples(
    sources: list[Text],
    dictionaries: Dictionaries,
    characters: Characters,
    arrays: Arrays,
    seed: int,
) -> Examples:
    """`arrays` is a model with its tables, through which the text is seen."""
    engine = Engine(expand_arrays(arrays))
    parts = []
    origins = []
    for source in tqdm(sources, desc="Examples", unit="source"):
        text = "\n".join(source.lines)
        pair = dictionaries.simplify(text), dictionaries.formalize(text)
        part = _examples([pair], characters, engine)
        parts.append(part)
        origins.append(Origin(source.name, source.region, source.kind, len(part[0])))

    opencc, cedict = _pairs(dictionaries.phrases), _pairs(dictionaries.cedict)
    # Users' text has compounds that no dictionary lists. Rare entries stand in for them: set among
    # other words, and seen through a lexicon that lacks them.
    common = dictionaries.common_words(_COMMON_COUNT)
    reduced = Engine(expand_arrays(arrays | build_lexicon(common, characters)))
    rare = sorted(pair for pair in {*opencc, *cedict} if pair[0] not in common.frequencies)
    for name, pairs, featurizer in [
        ("opencc", opencc, engine),
        ("cedict", cedict, engine),
        ("compounds", _among_words(rare, common, characters, seed), reduced),
    ]:
        part = _examples([(a, dictionaries.formalize(b)) for a, b in pairs], characters, featurizer)
        # An entry always agrees with itself, which would teach blind trust in the votes.
        part[0]["votes"] = 0
        part[0]["features"][:, N_LOCAL_FEATURES - _N_VOTE_FEATURES : N_LOCAL_FEATURES] = 0
        parts.append(part)
        origins.append(Origin(name, None, "dictionary", len(part[0])))
    evidence, groups, labels = (np.concatenate(columns) for columns in zip(*parts, strict=True))
    return Examples(evidence, groups, labels, origins)


def _pairs(entries: Entries) -> list[Pair]:
    return [(word, form) for word, forms in entries.items() for form in forms if len(word) > 1]


def _among_words(
    pairs: list[Pair], common: Dictionaries, characters: Characters, seed: int
) -> list[Pair]:
    """Put up to three unambiguous words, drawn by frequency, on each side of each entry."""
    random = Random(seed)
    words = [word for word in common.frequencies if characters.choices.keys().isdisjoint(word)]
    totals = list(accumulate(common.frequencies[word][0] for word in words))
    padded = []
    for word, form in pairs:
        if not characters.choices.keys().isdisjoint(word):
            left, right = (
                "".join(random.choices(words, cum_weights=totals, k=random.randint(0, 3)))
                for _ in range(2)
            )
            padded.append((left + word + right, " " * len(left) + form + " " * len(right)))
    return padded


def _examples(
    lines: Sequence[Pair], characters: Characters, engine: Engine
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    simplified, traditional = ("\n".join(pair[side] for pair in lines) for side in (0, 1))
    codes, answers = encode(simplified), encode(traditional)
    groups = characters.table[codes, 2].astype(np.int64)
    is_ambiguous = characters.forms[:, 0, 1] > 0
    positions = np.flatnonzero(is_ambiguous[groups] & _in_traditional_lines(answers, characters))

    pairs = codes[positions].astype(np.int64) * N_CODES + answers[positions]
    distinct, inverse = np.unique(pairs, return_inverse=True)
    numbers = [
        characters.choices[chr(pair // N_CODES)].get(chr(pair % N_CODES), -1) for pair in distinct
    ]
    labels = np.array(numbers, dtype=np.int64)[inverse]
    kept = _first_occurrences(codes, positions, labels)
    kept = kept[labels[kept] >= 0]
    return engine.gather(simplified, positions[kept]), groups[positions[kept]], labels[kept]


def _in_traditional_lines(codes: np.ndarray, characters: Characters) -> np.ndarray:
    """False along any line that is itself Simplified, such as a quotation."""
    lines = np.cumsum(codes == ord("\n"))
    strays = lines[characters.table[codes, 1] == SIMPLIFIED_ONLY]
    return np.bincount(strays, minlength=lines.max(initial=0) + 1)[lines] < 2


def _first_occurrences(codes: np.ndarray, positions: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Which positions have a context not seen before. Official prose repeats itself a lot."""
    hashes = labels.astype(np.uint64)
    for distance in range(-_REPEAT_REACH, _REPEAT_REACH + 1):
        context = codes.take(positions + distance, mode="clip")
        hashes = extend_hashes(hashes, context.astype(np.uint64))
    return np.sort(np.unique(hashes, return_index=True)[1])
