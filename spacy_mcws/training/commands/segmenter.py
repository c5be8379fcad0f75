"""The steps that make the segmenter. Each records the sources of what it writes."""

from itertools import chain
from pathlib import Path

import srsly
from spacy.cli.train import train as spacy_train

from ...files.storage import replacing_folder, write_json
from ...pipeline.loading import load_pipeline
from ..data.corpora import read_corpora
from ..data.held_out import held_out_text
from ..data.written import Marked
from .build import Build, write_sources


def pretrain(build: Build, out: Path) -> None:
    from ..segmenter.pretrain import Settings, pretrain

    settings, texts = build.settings(Settings), build.texts()
    sources = [*build.inherit(build.path("corpus")), *texts, *build.written.sources]
    sources = build.admit(sources + [settings.bert] * (settings.bert != "none"))
    corpora = read_corpora(build.path("corpus"))
    written = (text for text, _ in chain(*_written(build)))
    held_out = held_out_text(build.path("data"))
    embeddings = pretrain(corpora, list(texts.values()), held_out, settings, written)
    with replacing_folder(out) as scratch:
        embeddings.to_disk(scratch / build.path("embeddings").name)
        write_sources(scratch, sources)


def train(build: Build, out: Path) -> None:
    paths, model = build.config["paths"], build.config["components"]["mcws_trainer"]["model"]
    inputs = [paths[key] for key in ("corpus", "labels", "trained") if paths.get(key)]
    inputs += [build.path(key).parent for key in ("embeddings", "word_lists") if paths.get(key)]
    names = build.inherit(*inputs) + ([model["name"]] if "name" in model else [])
    sources = build.manifest.admit(names, build.is_commercial)
    gpu_id = {"initialize.components.mcws_trainer.gpu_id": build.config["system"]["gpu_id"]}
    spacy_train(build.file, out, overrides=gpu_id)
    for meta in out.glob("model-*/meta.json"):
        write_json(meta, srsly.read_json(meta) | {"sources": [s.to_meta() for s in sources]})


def label(build: Build, out: Path) -> None:
    from ..segmenter.labelling import Settings, label

    settings, texts, device = build.settings(Settings), build.texts(), build.device
    inherited = build.inherit(build.path("corpus"), settings.teacher)
    sources = build.admit([*inherited, *texts, *build.written.sources])
    corpora, held_out = read_corpora(build.path("corpus")), held_out_text(build.path("data"))
    label(
        corpora,
        list(texts.values()),
        _written(build),
        held_out,
        settings,
        device,
        out,
        build.cache(out),
    )
    write_sources(out, sources)


def add_jieba(build: Build, out: Path) -> None:
    from ..segmenter.jieba_criterion import Settings, add_jieba

    settings, texts = build.settings(Settings), build.texts()
    inherited = build.inherit(settings.trained)
    sources = build.admit([*inherited, *texts, *build.written.sources, "jieba"])
    nlp, tokenizer = load_pipeline(settings.trained)
    paths, held_out = (
        [*texts.values(), *build.written.plain_paths()],
        held_out_text(build.path("data")),
    )
    add_jieba(tokenizer.cutter, paths, held_out, settings, build.device, build.checkpoint(out))
    with replacing_folder(out) as scratch:
        nlp.to_disk(scratch)
        write_sources(scratch, sources)


def _written(build: Build) -> list[list[Marked]]:
    return build.written.marked() + build.written.plain()
