"""Giving way to a user's own sentencizer, tagger or ner."""

from spacy.language import Language
from spacy.pipeline import EntityRuler, SpanRuler


def left_to_later(nlp: Language, component: object) -> set[str]:
    """The attributes that the enabled components after this one assign, rulers aside.

    spaCy's own keep what is set already, so they would have no effect behind ours.
    """
    assigned: set[str] = set()
    for name, later in reversed(nlp.pipeline):
        if later is component:
            return assigned
        if not isinstance(later, EntityRuler | SpanRuler):
            assigned.update(nlp.get_pipe_meta(name).assigns)
    return set()
