"""Labelling that can be resumed, or extended to more text."""

import hashlib
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...files.storage import write_bytes

BLOCK_TEXTS = 4000


def label_in_blocks(
    texts: Sequence[str], label: Callable[[Sequence[str]], np.ndarray], teacher: str, cache: Path
) -> Iterator[np.ndarray]:
    """What `label` says of each block of the texts, in float16. `cache` keeps the answers.

    teacher: a digest of all that they depend on, but for the texts.
    """
    for start in tqdm(range(0, len(texts), BLOCK_TEXTS), "label", unit="block", delay=2):
        block = texts[start : start + BLOCK_TEXTS]
        key = hashlib.sha256("\n".join([teacher, *block]).encode()).hexdigest()
        path = cache / f"{key[:32]}.npy"
        if not path.exists():
            np.save(file := io.BytesIO(), label(block).astype(np.float16))
            write_bytes(path, file.getvalue())
        yield np.load(path)
