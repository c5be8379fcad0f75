"""The steps that pretrain, train and label. Each records the sources of what it writes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train as spacy_train
from weasel.util import get_checksum

from ...files.storage import replacing_folder, write_json
from ..data.corpora import read_corpora
from ..data.held_out import held_out_files, held_out_text
from .build import Build, write_sources
from .release import export_release

_INPUTS_FILE = "inputs.json"


def pretrain(build: Build, data: Path) -> None:
    from ..segmenter.pretrain import Settings, pretrain

    settings = Settings(seed=build.config["system"]["seed"], **build.config["pretrain"])
    texts = build.find(data, build.config["data"]["text"])
    sources = [*build.inherit(build.path("corpus")), *texts]
    sources = build.admit(sources + [settings.bert] * (settings.bert != "none"))
    out = build.path("embeddings")
    # spaCy runs this again after any change to the config, most of which are not to [pretrain].
    paths = [build.path("corpus"), *texts.values(), *held_out_files(data)]
    inputs = {"settings": asdict(settings), "checksums": list(map(get_checksum, paths))}
    if (out.parent / _INPUTS_FILE).is_file() and srsly.read_json(
        out.parent / _INPUTS_FILE
    ) == inputs:
        return
    corpora = read_corpora(build.path("corpus"))
    embeddings = pretrain(corpora, list(texts.values()), held_out_text(data), settings)
    with replacing_folder(out.parent) as scratch:
        embeddings.to_disk(scratch / out.name)
        write_sources(scratch, sources)
        write_json(scratch / _INPUTS_FILE, inputs)


def train(config: Path, out: Path, overrides: Mapping[str, Any], gpu_id: int) -> None:
    build = Build.read(config, overrides)
    paths, model = build.config["paths"], build.config["components"]["mcws_trainer"]["model"]
    inputs = [paths[key] for key in ("corpus", "labels", "trained") if paths.get(key)]
    inputs += [build.path("embeddings").parent] if paths.get("embeddings") else []
    _provide_release(build, inputs)
    names = build.inherit(*inputs) + ([model["name"]] if "name" in model else [])
    sources = build.manifest.admit(names, build.is_commercial)
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    spacy_train(config, out, use_gpu=gpu_id, overrides=dict(overrides))
    for meta in out.glob("model-*/meta.json"):
        write_json(meta, srsly.read_json(meta) | {"sources": [s.to_meta() for s in sources]})


def label(build: Build, data: Path, gpu_id: int) -> None:
    from ..segmenter.labelling import Settings, label

    settings = Settings(seed=build.config["system"]["seed"], **build.config["label"])
    texts = build.find(data, build.config["data"]["text"])
    _provide_release(build, settings.pipelines)
    sources = build.admit([*build.inherit(build.path("corpus"), *settings.pipelines), *texts])
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    corpora, out = read_corpora(build.path("corpus")), build.path("labels")
    label(corpora, list(texts.values()), held_out_text(data), settings, out)
    write_sources(out, sources)


def _provide_release(build: Build, inputs: Sequence[Path | str]) -> None:
    release = build.config.get("release")
    if release and release["path"] in inputs:
        export_release(release["tree"], Path(release["path"]))
