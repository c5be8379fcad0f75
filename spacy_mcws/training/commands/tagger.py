"""The steps that train the tagger. Each imports only what it needs, and records its sources."""

import math
import random
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import require
from ...files.formats import read_annotated
from ...files.storage import replacing_folder, write_bytes
from ...running import new_app

if TYPE_CHECKING:
    from .build import Build

app = new_app("Train the tagger.")
_TEACHER_FILE = "teacher.safetensors"


@app.command()
def configure(config: Path, out: Path) -> None:
    """Write CONFIG without [student], so that tuning the student does not train BERT again."""
    from spacy.util import load_config

    settings = load_config(config)
    settings.pop("student", None)
    write_bytes(out, settings.to_bytes())


@app.command()
def teacher(config: Path, data: Path, out: Path) -> None:
    """Fine-tune BERT on gold names, and on a spaCy pipeline's tags and entities."""
    require("Training", "torch", "train")
    import spacy
    from safetensors.torch import save_model

    from ..tagger.targets import gold_examples, spacy_targets
    from ..tagger.teacher import Settings, train_teacher
    from .build import Build, write_sources

    build = Build.read(config)
    settings, wanted = Settings(**build.config["teacher"]), build.config["data"]
    sources = build.admit([wanted["pipeline"], wanted["names"], settings.bert, *wanted["text"]])
    nlp, texts = spacy.load(wanted["pipeline"]), _passages(build, data, settings.text_chars)
    gold = gold_examples(nlp, list(read_annotated(data / wanted["names"] / "train.jsonl")))
    others = list(zip(texts, spacy_targets(nlp, texts), strict=True))
    network = train_teacher(gold, others, settings, build.config["system"]["seed"])
    with replacing_folder(out) as scratch:
        write_sources(scratch, sources)
        save_model(network, str(scratch / _TEACHER_FILE))


@app.command()
def label(config: Path, data: Path, teacher: Path, out: Path) -> None:
    """Let BERT label the text."""
    require("Labelling", "torch", "train")
    from safetensors.torch import load_model

    from ..tagger.targets import write_labels
    from ..tagger.teacher import Settings, Teacher, label
    from .build import Build, write_sources

    build = Build.read(config)
    sources = build.admit([*build.inherit(teacher), *build.config["data"]["text"]])
    network = Teacher(Settings(**build.config["teacher"]))
    load_model(network, teacher / _TEACHER_FILE)
    texts = _passages(build, data)
    with replacing_folder(out) as scratch:
        write_sources(scratch, sources)
        write_labels(scratch, texts, label(network, texts))


@app.command()
def relabel(config: Path, labels: Path, segmenter: Path, out: Path) -> None:
    """Let the spaCy pipeline label the same text, cut by SEGMENTER: it does better on our words."""
    import numpy as np
    import spacy

    from ...native.load_cutter import load_cutter
    from ...pipeline._docs import build_doc
    from ..tagger.targets import read_labels, spacy_targets, write_labels
    from .build import Build, write_sources

    build = Build.read(config)
    sources = build.inherit(labels, segmenter)
    nlp, texts = spacy.load(build.config["data"]["pipeline"]), [t for t, _ in read_labels(labels)]
    docs = (build_doc(nlp.vocab, gaps, text) for text, gaps in load_cutter(segmenter).stream(texts))
    probs = np.concatenate(list(map(np.hstack, spacy_targets(nlp, docs))))
    with replacing_folder(out) as scratch:
        write_sources(scratch, sources)
        write_labels(scratch, texts, probs)


@app.command()
def student(
    config: Path, labels: Path, spacy_labels: Path, segmenter: Path, embeddings: Path, out: Path
) -> None:
    """Train the tagger that ships, on both sets of labels."""
    require("Training", "torch", "train")
    from ...native.load_cutter import load_cutter
    from ...tagging.tagger import TAGGER_FILE, Tagger
    from ..segmenter.embeddings import Embeddings
    from ..tagger.joining import join
    from ..tagger.student import Settings, train_student
    from ..tagger.targets import read_labels
    from ..tagger.variation import Labelled
    from .build import Build, write_sources

    build = Build.read(config)
    sources = build.inherit(labels, spacy_labels, segmenter, embeddings.parent)
    settings, seed = Settings(**build.config["student"]), build.config["system"]["seed"]
    labelled = [
        Labelled(text, join(bert, spacy, settings.spacy_weight, settings.gold_weight))
        for (text, bert), (_, spacy) in zip(*map(read_labels, (labels, spacy_labels)), strict=True)
    ]
    vectors, cutter = Embeddings.from_disk(embeddings), load_cutter(segmenter)
    tagger = Tagger.from_model(train_student(labelled, vectors, cutter, settings, seed))
    with replacing_folder(out) as scratch:
        write_sources(scratch, sources)
        write_bytes(scratch / TAGGER_FILE, tagger.data)


def _passages(build: "Build", data: Path, most: float = math.inf) -> list[str]:
    from ..data.held_out import held_out_text
    from ..tagger.passages import draw_passages

    sizes = build.config["data"]["text"]
    found = {path: min(most, sizes[name]) for name, path in build.find(data, sizes).items()}
    return draw_passages(found, held_out_text(data), random.Random(build.config["system"]["seed"]))
