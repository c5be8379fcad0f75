"""The steps of the recipes, by name. Each imports only what it needs."""

from importlib import import_module
from pathlib import Path

from ...errors import check_choice
from .build import Build

# Each step reads WORK/configs/<step>.cfg, and writes WORK/<folder>.
_STEPS = {
    "pretrain": ("segmenter", "pretrain", "embeddings"),
    "teacher": ("segmenter", "train", "teacher"),
    "label": ("segmenter", "label", "teacher-labels"),
    "assistant": ("segmenter", "train", "assistant"),
    "relabel": ("segmenter", "label", "assistant-labels"),
    "student": ("segmenter", "train", "student"),
    "gold_only": ("segmenter", "train", "training"),
    "jieba": ("segmenter", "add_jieba", "jieba"),
    "tagger_teacher": ("tagger", "train_teacher", "tagger-teacher"),
    "tagger_label": ("tagger", "label", "tagger-labels"),
    "tagger": ("tagger", "train_student", "tagger"),
    "parser_teacher": ("parser", "train_teacher", "parser-teacher"),
    "parser_label": ("parser", "label", "parser-labels"),
    "parser": ("parser", "train_student", "parser"),
    "idf": ("idf", "write_idf", "idf"),
}


def run_steps(work: Path, steps: list[str]) -> None:
    for step in steps:
        check_choice("step", step, tuple(_STEPS))
        module, function, folder = _STEPS[step]
        run_step = getattr(import_module(f".{module}", __package__), function)
        run_step(Build.read(work / f"configs/{step}.cfg"), work / folder)
