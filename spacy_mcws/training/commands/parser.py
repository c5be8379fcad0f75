"""The steps that make the parser. Each records the sources of what it writes."""

import random
from itertools import chain
from pathlib import Path

import numpy as np
import spacy

from ...files.storage import pack, read_files, replacing_folder, unpack, write_bytes
from ...native.load_cutter import load_cutter
from ...tagging.parser import PARSER_FILE
from ...tagging.tagger import TAGGER_FILE, Tagger
from ..data.held_out import held_out_text
from ..kit.checkpoint import digest
from ..kit.labelling import label_in_blocks
from ..parser import student
from ..parser.teacher import teacher_labels, teacher_trees
from ..tagger.cantonese import is_cantonese
from ..tagger.passages import draw_passages, usable_lines
from .build import Build, write_sources

_TREES_FILE = "trees.safetensors"
_TREES_VERSION = 1


def label(build: Build, out: Path) -> None:
    """The teacher parses the written text and the raw text, but no Cantonese, which it lacks."""
    step, data = build.config["step"], build.path("data")
    found, segmenter = build.find(data, step["text"]), Path(step["segmenter"])
    sources = [*build.inherit(segmenter), step["pipeline"], *build.written.sources, *found]
    sources = build.admit(sources)
    held_out, rng = held_out_text(data), random.Random(build.config["system"]["seed"])
    sizes = dict.fromkeys(build.written.plain_paths(), np.inf)
    sizes |= {path: step["text"][name] for name, path in found.items()}
    texts = [text for text, _ in usable_lines(chain(*build.written.marked()), held_out)]
    texts = [text for text in texts + draw_passages(sizes, held_out, rng) if not is_cantonese(text)]
    cutter, nlp = load_cutter(segmenter), spacy.load(step["pipeline"])
    words = dict(zip(texts, cutter.cut_many(texts), strict=True))
    key = digest([step["pipeline"], *read_files(segmenter / "tokenizer").values()])
    blocks = label_in_blocks(
        texts, lambda block: teacher_trees(nlp, [words[t] for t in block]), key, build.cache(out)
    )
    arrays = {"trees": np.concatenate(list(blocks)).astype(np.int16)}
    meta = {"passages": [words[text] for text in texts], "labels": teacher_labels(nlp)}
    with replacing_folder(out) as scratch:
        write_bytes(scratch / _TREES_FILE, pack("trees", _TREES_VERSION, arrays, meta))
        write_sources(scratch, sources)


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
    with replacing_folder(out) as scratch:
        write_bytes(scratch / PARSER_FILE, parser.data)
        write_sources(scratch, sources)
