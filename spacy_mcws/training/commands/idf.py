"""The step that makes the IDF for keywords."""

from itertools import chain
from pathlib import Path

import srsly

from ...native.load_cutter import load_cutter
from ...tagging.idf import IDF_FILE
from ..data.held_out import held_out_text
from ..idf import count_idf
from .build import Build, write_output


def write_idf(build: Build, out: Path) -> None:
    segmenter, word_lists, texts = build.path("trained"), build.path("word_lists"), build.texts()
    sources = build.admit([*build.inherit(segmenter, word_lists.parent), *texts, "jieba"])
    terms = chain.from_iterable(srsly.read_json(word_lists).values())
    held_out = held_out_text(build.path("data"))
    idf = count_idf(load_cutter(segmenter), list(texts.values()), terms, held_out)
    write_output(out, IDF_FILE, idf.to_bytes(), sources)
