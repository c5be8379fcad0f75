"""The steps that make the parser. Each records the sources of what it writes."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import spacy

from ...files.storage import pack, read_files, unpack
from ...native.load_cutter import load_cutter
from ...tagging.parser import PARSER_FILE
from ...tagging.tagger import TAGGER_FILE, Tagger
from ..data.held_out import held_out_text
from ..data.sampling import first_chars
from ..kit.checkpoint import digest
from ..kit.labelling import label_in_blocks
from ..kit.tuning import TEACHER_FILE, for_labelling, teacher_bytes
from ..parser import student, teacher
from ..parser.trees import spacy_labels, spacy_trees, tree_rows
from ..tagger.cantonese import is_cantonese
from ..tagger.passages import draw_passages, usable_lines
from .build import Build, write_output

_TREES_FILE = "trees.safetensors"
_TREES_VERSION = 1


def train_teacher(build: Build, out: Path) -> None:
    """On the spaCy pipeline's trees of a sample of the text."""
    step, (texts, sources) = build.config["step"], _texts(build)
    settings = build.settings(teacher.Settings, "segmenter", "pipeline", "text", "n_chars")
    sources = build.admit([*sources, step["pipeline"], settings.bert])
    random.Random(settings.seed).shuffle(texts)
    passages = list(load_cutter(step["segmenter"]).cut_many(first_chars(texts, step["n_chars"])))
    nlp = spacy.load(step["pipeline"])
    trees = tree_rows(passages, partial(spacy_trees, nlp), labels := spacy_labels(nlp))
    trained = teacher.train_teacher(
        passages, trees, labels, settings, build.device, build.checkpoint(out)
    )
    write_output(out, TEACHER_FILE, teacher_bytes(trained), sources)


def label(build: Build, out: Path) -> None:
    step, device, (texts, sources) = build.config["step"], build.device, _texts(build)
    path, segmenter = Path(step["teacher"], TEACHER_FILE), Path(step["segmenter"])
    sources = build.admit([*build.inherit(path.parent), *sources])
    bert = for_labelling(teacher.Teacher, path, device)
    words = dict(zip(texts, load_cutter(segmenter).cut_many(texts), strict=True))
    key = digest([path.read_bytes(), device, *read_files(segmenter / "tokenizer").values()])

    def parse(block: Sequence[str]) -> np.ndarray:
        return tree_rows([words[text] for text in block], bert.parse, bert.labels)

    blocks = label_in_blocks(texts, parse, key, build.cache(out))
    arrays = {"trees": np.concatenate(list(blocks)).astype(np.int16)}
    meta = {"passages": [words[text] for text in texts], "labels": bert.labels}
    write_output(out, _TREES_FILE, pack("trees", _TREES_VERSION, arrays, meta), sources)


def train_student(build: Build, out: Path) -> None:
    step, device = build.config["step"], build.device
    sources = build.inherit(step["labels"], step["tagger"])
    arrays, meta = unpack("trees", _TREES_VERSION, Path(step["labels"], _TREES_FILE))
    parser = student.train_student(
        meta["passages"],
        arrays["trees"],
        meta["labels"],
        Tagger(Path(step["tagger"], TAGGER_FILE).read_bytes()),
        build.settings(student.Settings, "labels", "tagger"),
        device,
        build.checkpoint(out),
    )
    write_output(out, PARSER_FILE, parser.data, sources)


def _texts(build: Build) -> tuple[list[str], list[str]]:
    """The written and the raw text, but no Cantonese, which the teachers lack; and the sources."""
    step, data = build.config["step"], build.path("data")
    found = build.find(data, step["text"])
    held_out, rng = held_out_text(data), random.Random(build.config["system"]["seed"])
    sizes = dict.fromkeys(build.written.plain_paths(), np.inf)
    sizes |= {path: step["text"][name] for name, path in found.items()}
    texts = [text for text, _ in usable_lines(chain(*build.written.marked()), held_out)]
    texts = [text for text in texts + draw_passages(sizes, held_out, rng) if not is_cantonese(text)]
    return texts, [*build.inherit(step["segmenter"]), *build.written.sources, *found]
