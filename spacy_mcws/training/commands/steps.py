"""The steps that pretrain, train and label. Each records the sources of what it writes."""

from pathlib import Path

import spacy
import srsly
from spacy.cli.train import train as spacy_train

from ...files.storage import replacing_folder, write_json
from ..data.corpora import read_corpora
from ..data.held_out import held_out_text
from .build import Build, write_sources


def pretrain(build: Build, data: Path) -> None:
    from ..segmenter.pretrain import Settings, pretrain

    settings = Settings(**build.config["pretrain"])
    texts = build.find(data, build.config["data"]["text"])
    sources = [*build.inherit(build.path("corpus")), *texts]
    sources = build.admit(sources + [settings.bert] * (settings.bert != "none"))
    corpora, out = read_corpora(build.path("corpus")), build.path("embeddings")
    embeddings = pretrain(corpora, list(texts.values()), held_out_text(data), settings)
    with replacing_folder(out.parent) as scratch:
        embeddings.to_disk(scratch / out.name)
        write_sources(scratch, sources)


def train(config: Path, out: Path, gpu_id: int) -> None:
    build = Build.read(config)
    paths, model = build.config["paths"], build.config["components"]["mcws_trainer"]["model"]
    inputs = [paths[key] for key in ("corpus", "labels", "trained") if paths.get(key)]
    inputs += [build.path(key).parent for key in ("embeddings", "word_lists") if paths.get(key)]
    names = build.inherit(*inputs) + ([model["name"]] if "name" in model else [])
    sources = build.manifest.admit(names, build.is_commercial)
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    spacy_train(config, out, use_gpu=gpu_id)
    for meta in out.glob("model-*/meta.json"):
        write_json(meta, srsly.read_json(meta) | {"sources": [s.to_meta() for s in sources]})


def label(build: Build, data: Path, out: Path, gpu_id: int) -> None:
    from ..segmenter.labelling import Settings, label

    settings = Settings(**build.config["label"])
    texts = build.find(data, build.config["data"]["text"])
    sources = build.admit([*build.inherit(build.path("corpus"), settings.teacher), *texts])
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    corpora = read_corpora(build.path("corpus"))
    label(corpora, list(texts.values()), held_out_text(data), settings, out)
    write_sources(out, sources)
