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
_TEXT_KEYS = ("commercial", "text", "written")


def write_stages(
    config: Path, work: Path, *, data: Path, bert: str, seed: int, gpu_id: int, steps: int
) -> None:
    """`bert` and `steps`, unless empty, take the place of the config's."""
    whole = load_config(config, interpolate=False)
    overrides = {name: whole[name].pop("overrides") for name in _NETWORKS if name in whole}
    if steps and "gold_only" in overrides:
        overrides["gold_only"]["training.max_steps"] = steps
    whole["paths"] |= {"work": work.as_posix(), "data": data.as_posix()}
    whole["system"] |= {"seed": seed, "gpu_id": gpu_id}
    whole["pretrain"]["bert"] = bert or whole["pretrain"]["bert"]

    stages: dict[str, dict[str, Any]] = {"whole": dict(filled := whole.interpolate())}
    text = {key: value for key, value in filled["data"].items() if key in _TEXT_KEYS}
    for name in filled.keys() - {*_SPACY_BLOCKS, *_NETWORKS, "data", "assemble"}:
        common = {"paths": filled["paths"], "system": filled["system"], "data": text}
        stages[name] = common | {"step": filled[name]}
    overrides["student"] = {}
    for name, changes in overrides.items():
        changed = whole.copy()
        for key, value in changes.items():
            set_dot_to_object(changed, key, value)
        changed = changed.interpolate()
        stages[name] = {block: changed[block] for block in _SPACY_BLOCKS} | {"data": text}
    write_files(work / "configs", {f"{n}.cfg": Config(c).to_bytes() for n, c in stages.items()})
