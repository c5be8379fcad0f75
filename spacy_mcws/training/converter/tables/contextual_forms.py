"""A logistic regression for the Simplified form of 著, 乾 and 么, over the converter's features.

Simplified text needs no labels for this: it writes 著 or 着 itself. There is too little of it, so
Taiwan's text is added, as the dictionaries simplify it.
"""

import re
from collections.abc import Sequence
from random import Random

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from ....conversion._scanning import Matcher
from ....conversion.converter import ContextConverter
from ....conversion.matching import WordJudge
from ....conversion.simplifier import Simplifier
from ...data.dictionaries import cedict_entries, opencc_table
from ..settings import Settings
from ..surnames import listed_names
from ..texts import Text, of_region

_REACH = 8
_LEAST_NAMES = 10
_LEAST_WEIGHT = 0.05


def contextual_weights(
    sources: Sequence[Text], simplifier: Simplifier, model: ContextConverter, settings: Settings
) -> dict[str, float]:
    """The table `contextual_weights`. `simplifier` has the other tables."""
    wanted = re.compile("|".join(settings.simplify.contextual))
    judge = WordJudge(model.cut, model)
    traditional = (line for source in of_region(sources, "tw") for line in source.lines)
    words = {entry.simplified for entry in cedict_entries()}
    words |= {forms[0] for forms in opencc_table("TSPhrases").values()}
    text = "\n".join(
        [
            *(source.text for source in of_region(sources, "cn")),
            *(simplifier.simplify(line, judge) for line in filter(wanted.search, traditional)),
            *sorted(word for word in words if len(word) > 1),
        ]
    )
    names = listed_names()
    starts = sorted({text[a:b]: a for a, b in Matcher(names).spans(text)}.values())
    random = Random(settings.seed)
    weights: dict[str, float] = {}
    forms = settings.simplify
    for pair, weight, n_names in zip(
        forms.contextual.values(), forms.other_weights, forms.n_names, strict=True
    ):
        usual, other = tuple(pair)
        places = {form: _distinct_places(text, form) for form in (usual, other)}
        # Text has few names with these characters, so they take another's place in its names.
        slots = [name.index(other) for name in sorted(names) if other in name[1:]]
        if len(slots) >= _LEAST_NAMES:
            chosen = random.sample(starts, min(len(starts), n_names))
            places[other] += [start + random.choice(slots) for start in chosen]
        rows = []
        for at in places[usual] + places[other]:
            before = text[max(0, at - _REACH) : at]
            window = simplifier.fold(before + usual + text[at + 1 : at + 1 + _REACH])
            rows += model.features(window, [len(before)])
        vectorizer = CountVectorizer(analyzer=list)
        fitted = LogisticRegression(
            C=forms.fit,
            fit_intercept=False,
            class_weight={1: weight},
            solver="liblinear",
        )
        fitted.fit(
            vectorizer.fit_transform(rows), [0] * len(places[usual]) + [1] * len(places[other])
        )
        weights |= dict(zip(vectorizer.get_feature_names_out(), fitted.coef_[0], strict=True))
    return {key: round(float(w), 2) for key, w in weights.items() if abs(w) >= _LEAST_WEIGHT}


def _distinct_places(text: str, form: str) -> list[int]:
    return list(
        {text[m.start() - 2 : m.end() + 2]: m.start() for m in re.finditer(form, text)}.values()
    )
