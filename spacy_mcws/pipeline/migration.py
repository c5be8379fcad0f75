"""Pipelines that 0.3 saved, whose components gave way to any later one that had the same job."""

from pathlib import Path

from spacy.language import Language
from spacy.pipeline import EntityRuler, SpanRuler
from spacy.util import load_config

_ASSIGNS = {"tag": "token.tag", "pos": "token.pos", "ents": "doc.ents"}


def keep_giving_way(nlp: Language, config: Path) -> None:
    """Say so in the settings, where the saved `config` is from before there were any."""
    assigned: set[str] = set()
    for name, pipe in reversed(nlp.pipeline):
        meta = nlp.get_pipe_meta(name)
        is_ours = meta.factory in ("mcws_senter", "mcws_tagger")
        if is_ours and assigned and _lacks_settings(config, name):
            if meta.factory == "mcws_tagger":
                writes = [each for each in pipe.writes if _ASSIGNS[each] not in assigned]  # type: ignore[attr-defined]
                pipe.writes = nlp.get_pipe_config(name)["writes"] = writes  # type: ignore[attr-defined]
            elif "token.is_sent_start" in assigned:
                nlp.disable_pipe(name)
        elif not is_ours and not isinstance(pipe, EntityRuler | SpanRuler):
            assigned.update(meta.assigns)


def _lacks_settings(config: Path, name: str) -> bool:
    saved = load_config(config)["components"] if config.is_file() else {}
    return name in saved and "overwrite" not in saved[name]
