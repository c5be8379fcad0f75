"""The arrays of the converter's model file. `src/converter.h` says what each one means."""

import numpy as np

from ..errors import McwsError
from ..files.storage import Arrays
from ._engine import SIZES

MODEL_FILE = "converter.safetensors"
KIND = "converter"
VERSION = 1

REGIONS = ("tw", "hk")
LOCALES = (*REGIONS, "cn")  # what `localize` writes for

N_CODES = SIZES["N_CODES"]
MAX_CANDIDATES = SIZES["MAX_CANDIDATES"]
MAX_WORD = SIZES["MAX_WORD"]
N_TAGS = SIZES["N_TAGS"]
N_VOTE_KINDS = SIZES["N_VOTE_KINDS"]
N_LOCAL_FEATURES = SIZES["N_LOCAL_FEATURES"]
N_FEATURES = SIZES["N_FEATURES"]
WINDOW = SIZES["WINDOW"]
EMBEDDING_WIDTH = SIZES["EMBEDDING_WIDTH"]
HIDDEN_WIDTH = SIZES["HIDDEN_WIDTH"]
WEIGHT_SCALE = SIZES["WEIGHT_SCALE"]

EITHER_SCRIPT, SIMPLIFIED_ONLY, TRADITIONAL_ONLY, SENTENCE_END = range(4)
SETTLES, ALERTS = SIZES["SETTLES"], SIZES["ALERTS"]
WORD_CONTINUES = 1 << 14
WORD_VOTES = 1 << 15

# None stands for any size but zero.
_SHAPES: dict[str, tuple[type, tuple[int | None, ...]]] = {
    "characters": (np.uint32, (None, 5)),  # the code point, then the fields of `Character`
    "forms": (np.uint32, (None, len(REGIONS), MAX_CANDIDATES)),
    "lexicon": (np.uint32, (None, 2)),
    "votes": (np.uint32, (None, 2)),
    "weights": (np.uint32, (None, 2)),
    "shortcuts": (np.uint32, (None, 2)),
    "vote_weights": (np.float32, (N_VOTE_KINDS,)),
    "char_vectors": (np.float16, (None, EMBEDDING_WIDTH)),
    "tag_vectors": (np.float16, (N_TAGS, EMBEDDING_WIDTH)),
    "hidden_weights": (np.float16, (WINDOW * EMBEDDING_WIDTH + 1, HIDDEN_WIDTH)),
    "output_weights": (np.float16, (None, len(REGIONS), MAX_CANDIDATES, HIDDEN_WIDTH + 1)),
    "network_margin": (np.float32, (1,)),
}


def blank_arrays() -> Arrays:
    """A model that changes nothing."""
    return {
        name: np.zeros([size or 1 for size in shape], dtype=dtype)
        for name, (dtype, shape) in _SHAPES.items()
    }


def expand_arrays(arrays: Arrays) -> Arrays:
    """Check the stored arrays and give them the form that the engine reads."""
    # A model without shortcuts scores every position.
    arrays = {"shortcuts": np.zeros((1, 2), dtype=np.uint32)} | arrays
    check_arrays(arrays)
    characters = np.zeros((N_CODES, 4), dtype=np.uint32)  # untouched pages take no memory
    characters[arrays["characters"][:, 0]] = arrays["characters"][:, 1:]
    widened = {
        name: array.astype(np.float32) for name, array in arrays.items() if array.dtype.kind == "f"
    }
    return arrays | widened | {"characters": characters}


def check_arrays(arrays: Arrays) -> None:
    """Refuse whatever would make the compiled code read out of bounds or search for ever."""
    for name, (dtype, shape) in _SHAPES.items():
        array = arrays.get(name)
        if array is None or array.dtype != dtype or array.ndim != len(shape) or not array.size:
            raise _damaged(name)
        if any(size not in (None, found) for size, found in zip(shape, array.shape, strict=True)):
            raise _damaged(name)
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            raise _damaged(name)
    forms = arrays["forms"]
    limits = [N_CODES, N_CODES, SENTENCE_END + 1, len(forms), len(arrays["char_vectors"])]
    if (arrays["characters"] >= limits).any():
        raise _damaged("characters")
    # Only the groups with a choice to make have output weights, and they come first.
    if forms.max() >= N_CODES or forms[len(arrays["output_weights"]) :, :, 1].any():
        raise _damaged("forms")
    for name in ("lexicon", "votes", "weights", "shortcuts"):
        if arrays[name][:, 0].all():
            raise _damaged(name)


def _damaged(name: str) -> McwsError:
    return McwsError(f"The {KIND} file is corrupt (bad array {name!r}). Reinstall or rebuild it.")
