"""The steps that make the tagger. Each records the sources of what it writes."""

import random
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import spacy

from ...files.formats import read_annotated
from ...files.lines import read_lines
from ...files.storage import pack, read_files, unpack
from ...model.cutter import Cutter
from ...native.load_cutter import load_cutter
from ...pipeline._docs import build_doc
from ...tagging.tagger import TAGGER_FILE, Tagger
from ..data.held_out import HeldOut, held_out_text
from ..data.written import Marked
from ..kit.checkpoint import digest
from ..kit.labelling import label_in_blocks
from ..kit.tuning import TEACHER_FILE, for_labelling, teacher_bytes
from ..segmenter.embeddings import Embeddings
from ..tagger import student, teacher
from ..tagger.cantonese import cantonese_lessons, is_cantonese
from ..tagger.joining import join_entities, join_tags
from ..tagger.passages import draw_passages, usable_lines
from ..tagger.targets import Labelled, entity_targets, spacy_tags
from .build import Build, write_output

_LABELS_FILE = "labels.safetensors"
_LABELS_VERSION = 1
_N_REHEARSED = 2500  # passages
_DIVISION = re.compile(r"(?<=..)(?:省|市|县|区|自治.|地区)$")


def train_teacher(build: Build, out: Path) -> None:
    step, held_out = build.config["step"], held_out_text(build.path("data"))
    settings = build.settings(teacher.Settings, "pipeline", "gold", "marked")
    sources = build.admit([step["pipeline"], step["gold"], settings.bert, *build.written.sources])
    marked = usable_lines(chain(*build.written.marked(step["marked"])), held_out)
    gold, nlp = _gold(build, step["gold"], held_out), spacy.load(step["pipeline"])
    trained = teacher.train_teacher(
        marked, gold, nlp, settings, build.device, build.checkpoint(out)
    )
    write_output(out, TEACHER_FILE, teacher_bytes(trained), sources)


def label(build: Build, out: Path) -> None:
    """BERT labels the marked lines, the plain ones, the gold's text and the raw text, in turn."""
    step, data, device = build.config["step"], build.path("data"), build.device
    found, path = build.find(data, step["text"]), Path(step["teacher"], TEACHER_FILE)
    sources = build.admit([*build.inherit(path.parent), step["gold"], *found])
    held_out, rng = held_out_text(data), random.Random(build.config["system"]["seed"])
    marked = usable_lines(chain(*build.written.marked()), held_out)
    plain = draw_passages(dict.fromkeys(build.written.plain_paths(), np.inf), held_out, rng)
    raw = draw_passages({path: step["text"][name] for name, path in found.items()}, held_out, rng)
    others = [text for text, _ in _gold(build, step["gold"], held_out)] + raw
    bert, key = for_labelling(teacher.Teacher, path, device), digest([path.read_bytes(), device])
    parts = ([text for text, _ in marked], plain, others)
    blocks = (label_in_blocks(texts, bert.label, key, build.cache(out)) for texts in parts)
    arrays = {"probs": np.concatenate([*chain(*blocks)])}
    lines = {"marked": marked, "plain": plain, "others": others}
    write_output(out, _LABELS_FILE, pack("labels", _LABELS_VERSION, arrays, lines), sources)


def train_student(build: Build, out: Path) -> None:
    step, data = build.config["step"], build.path("data")
    keys = ("labels", "segmenter", "pipeline", "cantonese", "places")
    settings, embeddings = build.settings(student.Settings, *keys), build.path("embeddings")
    cantonese, places = (build.find(data, step[key]) for key in ("cantonese", "places"))
    inherited = build.inherit(step["labels"], step["segmenter"], embeddings.parent)
    sources = build.admit([*inherited, step["pipeline"], *cantonese, *places])
    arrays, lines = unpack("labels", _LABELS_VERSION, Path(step["labels"], _LABELS_FILE))
    marked, plain = [Marked(*line) for line in lines["marked"]], lines["plain"]
    texts = [*(text for text, _ in marked), *plain, *lines["others"]]
    cutter, ends = load_cutter(step["segmenter"]), np.cumsum(list(map(len, texts)))[:-1]
    of_spacy = _spacy_tags(step["pipeline"], texts, cutter, step["segmenter"], build.cache(out))

    labelled, by_text = [], (np.split(probs, ends) for probs in (arrays.pop("probs"), of_spacy))
    for row, (text, of_bert, tags) in enumerate(zip(texts, *by_text, strict=True)):
        bert_tags, entities, names = np.split(of_bert, np.cumsum(teacher.WIDTHS)[:-1], 1)
        tags = join_tags(bert_tags, tags, settings.spacy_weight) * (not is_cantonese(text))
        if row < len(marked):
            entities = entity_targets(len(text), marked[row].entities)
        else:
            entities = join_entities(entities, names, settings.gold_weight)
        labelled.append(Labelled(text, tags, entities))
    for folder in cantonese.values():
        labelled += cantonese_lessons(read_annotated(folder / "train.txt"))

    n_written = len(marked) + len(plain)
    model = student.train_student(
        labelled[:n_written],
        labelled[n_written:],
        _name_lists(build, marked, list(places.values())),
        Embeddings.from_disk(embeddings),
        cutter,
        settings,
        build.device,
        build.checkpoint(out),
    )
    tagger = Tagger.from_model(model, list(cutter.cut_many(plain[:_N_REHEARSED])))
    write_output(out, TAGGER_FILE, tagger.data, sources)


def _gold(build: Build, name: str, held_out: HeldOut) -> list[Marked]:
    records = read_annotated(build.path("data") / name / "train.jsonl")
    return usable_lines((Marked(r.text, r.entities or []) for r in records), held_out)


def _spacy_tags(
    pipeline: str, texts: Sequence[str], cutter: Cutter, segmenter: str, cache: Path
) -> np.ndarray:
    """On our words, on which the pipeline does better than on its own."""
    nlp = spacy.load(pipeline)

    def label(block: Sequence[str]) -> np.ndarray:
        docs = (build_doc(nlp.vocab, gaps, text) for text, gaps in cutter.stream(block))
        return np.concatenate(list(spacy_tags(nlp, docs)))

    key = digest([pipeline, *read_files(Path(segmenter, "tokenizer")).values()])
    return np.concatenate(list(label_in_blocks(texts, label, key, cache)))


def _name_lists(build: Build, marked: list[Marked], places: list[Path]) -> dict[str, list[str]]:
    """The written lists, with the names in the marked lines, and places with and without 市."""
    names = {kind: set(listed) for kind, listed in build.written.names().items()}
    for text, entities in marked:
        for start, end, kind in entities:
            names.get(kind, set()).add(text[start:end])
    for place in chain(*map(read_lines, places)):
        names.setdefault("GPE", set()).update([place, _DIVISION.sub("", place)])
    return {kind: sorted(listed) for kind, listed in sorted(names.items())}
