"""Several segmentations of one text, as span groups on one Doc."""

from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, Span

from ..text._gaps import CUT, JOIN


def criteria_doc(gaps: Mapping[str, bytearray], make_doc: Callable[[bytearray], Doc]) -> Doc:
    cuts = {name: np.frombuffer(row, dtype=np.uint8) == CUT for name, row in gaps.items()}
    finest = np.where(np.any(list(cuts.values()), axis=0), CUT, JOIN).astype(np.uint8)
    doc = make_doc(bytearray(finest))
    starts = np.array([token.idx for token in doc], dtype=np.int64)
    for name, is_cut in cuts.items():
        firsts = [*np.flatnonzero(is_cut[starts]).tolist(), len(doc)]
        doc.spans[name] = [Span(doc, first, end, name) for first, end in pairwise(firsts)]
    return doc
