"""A logistic regression that tells sentences about computing from others, by character pairs."""

import re
from collections.abc import Mapping, Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from ....conversion.phrases import HAN_RANGES
from ..settings import TopicSettings
from ..texts import Text, matches

_SENTENCE_END = re.compile(r"[。！？!?\r\n]")
_HAN_PAIR = re.compile(f"(?=([{HAN_RANGES}]{{2}}))")


def computing_weights(
    sources: Sequence[Text], fold: Mapping[int, str], settings: TopicSettings
) -> dict[str, float]:
    """The table `computing`."""
    labels = {
        sentence: matches(source.name, settings.computing)
        for source in sources
        for sentence in _SENTENCE_END.split(source.sample(settings.size).text.translate(fold))
    }
    if len(set(labels.values())) < 2:
        return {}
    vectorizer = CountVectorizer(analyzer=_HAN_PAIR.findall, max_features=settings.n_pairs)
    model = LogisticRegression(
        C=settings.fit, fit_intercept=False, class_weight="balanced", solver="liblinear"
    )
    model.fit(vectorizer.fit_transform(labels), list(labels.values()))
    # Less a toll, so that a long text on some third subject does not drift toward computing.
    weights = (model.coef_[0] - settings.toll).round(2).tolist()
    return dict(zip(vectorizer.get_feature_names_out().tolist(), weights, strict=True))
