"""A pretrained transformer, from Hugging Face or from a folder."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from ...errors import McwsError
from ...text.alphabet import Alphabet


def load_transformer(
    name: str, transformer_config: dict[str, Any], tokenizer_config: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a saved model needs to build the same encoder again, and the pretrained weights."""
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained

    loaded = huggingface_from_pretrained(name, dict(tokenizer_config), dict(transformer_config))
    if not loaded.tokenizer.is_fast:
        raise McwsError(f"{name} has no fast tokenizer, which aligning pieces to characters needs.")
    description = {
        "config": json.loads(loaded.transformer.config.to_json_string()),
        "tokenizer": loaded.tokenizer.backend_tokenizer.to_str(),
    }
    return description, loaded.transformer.state_dict()


def character_vectors(name: str, width: int, alphabet: Alphabet) -> tuple[list[str], np.ndarray]:
    """The leading principal components of BERT's rows, for characters that fold to themselves."""
    pieces = _file(name, "vocab.txt").read_text("utf-8").split("\n")
    with safe_open(_file(name, "model.safetensors"), "numpy") as weights:
        names = weights.keys()
        table = weights.get_tensor(next(name for name in names if "word_embeddings" in name))
    rows = [
        i for i, piece in enumerate(pieces) if len(piece) == 1 and alphabet.fold(piece) == piece
    ]
    centred = table[rows] - table[rows].mean(0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return [pieces[i] for i in rows], centred @ axes[:, ::-1][:, :width]


def _file(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download  # late, since `mcws adapt` needs only torch

    return Path(model, name) if Path(model).is_dir() else Path(hf_hub_download(model, name))
