"""A pipeline's one config, split into a plain config for each step.

spaCy runs a step again when a file that it depends on changes. So each step gets only its own
settings, and tuning the student does not train the teacher again.
"""

from pathlib import Path
from typing import Any

from spacy.util import load_config, set_dot_to_object
from thinc.api import Config

from ...files.storage import write_files

_SPACY_BLOCKS = ("paths", "system", "nlp", "components", "corpora", "training", "initialize")
_NETWORKS = ("teacher", "assistant", "gold_only")
_STEPS_ON_TEXT = {"pretrain": "pretrain", "label": "label", "relabel": "label"}  # with their blocks


def write_stages(config: Path, work: Path, *, bert: str, seed: int, steps: int) -> None:
    """`bert` and `steps`, unless empty, take the place of the config's."""
    whole = load_config(config, interpolate=False)
    overrides = {name: whole[name].pop("overrides") for name in _NETWORKS if name in whole}
    if steps and "gold_only" in overrides:
        overrides["gold_only"]["training.max_steps"] = steps
    whole["paths"]["work"], whole["system"]["seed"] = work.as_posix(), seed
    whole["pretrain"]["bert"] = bert or whole["pretrain"]["bert"]

    stages: dict[str, dict[str, Any]] = {"whole": dict(filled := whole.interpolate())}
    terms = {"commercial": filled["data"]["commercial"]}
    for name, block in _STEPS_ON_TEXT.items():
        if name in filled:
            stages[name] = {
                "paths": filled["paths"],
                "data": terms | {"text": filled["data"]["text"]},
                block: filled[name] | {"seed": seed},
            }
    overrides["student"] = {}
    for name, changes in overrides.items():
        changed = whole.copy()
        for key, value in changes.items():
            set_dot_to_object(changed, key, value)
        changed = changed.interpolate()
        stages[name] = {block: changed[block] for block in _SPACY_BLOCKS} | {"data": terms}
    write_files(work / "configs", {f"{n}.cfg": Config(c).to_bytes() for n, c in stages.items()})
