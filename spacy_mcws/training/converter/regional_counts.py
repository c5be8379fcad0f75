"""OpenCC's regional words, weighed against what the regions write."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ...conversion.phrases import HAN_RANGES
from ..data.dictionaries import opencc_table, regional_variants
from .counted_texts import Text, count_words

_LEAST_USES = 10
_LEAST_USES_ALONE = 3
_LEAST_OWN_SHARE = 0.25
_MOST_ODDS = 30
_LEAST_EVIDENCE = 1.5
_N_PAIRS = 25_000
_LEAST_LOG_ODDS = 0.5
_SMOOTHING = 3
_HAN_PAIR = re.compile(f"(?=([{HAN_RANGES}]{{2}}))")


def regional_words(
    region: str, texts: Sequence[Text], simplified: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, float]]:
    """The region's part of the tables `vocabulary` and `thresholds`."""
    fold, spell = str.maketrans(dict(simplified)), str.maketrans(regional_variants(region))
    listed = opencc_table(f"{region.upper()}Phrases")
    words = {word.translate(fold): forms[0].translate(spell) for word, forms in listed.items()}
    written = {word: form.translate(fold) for word, form in words.items()}
    own = (text.text.translate(fold) for text in texts if text.region == region)
    counts = count_words({*words, *written.values()}, own)
    thresholds = {}
    for word, form in written.items():
        kept, swapped = counts[word], counts[form]
        if form == word:
            continue
        if kept >= max(_LEAST_USES_ALONE, _MOST_ODDS * swapped):
            del words[word]  # nobody there writes 許可權 for 權限
        elif kept >= _LEAST_USES and kept >= _LEAST_OWN_SHARE * (kept + swapped):
            # The region has the word too, as Taiwan has 程序 for a procedure.
            log_odds = round(math.log((kept + 1) / (swapped + 1)), 1)
            thresholds[word] = max(log_odds, _LEAST_EVIDENCE)
    return words, thresholds


def computing_pairs(texts: Sequence[Text], terms: Collection[str]) -> dict[str, float]:
    """The table `computing`. A source is about computing if it is rich in regional terms."""
    sources = [text.text for text in texts if text.region == "cn"]
    densities = [count_words(terms, [source]).total() / len(source) for source in sources]
    computing: Counter[str] = Counter()
    other: Counter[str] = Counter()
    for source, density in zip(sources, densities, strict=True):
        is_rich = density > sum(densities) / len(densities)
        (computing if is_rich else other).update(_HAN_PAIR.findall(source))
    if not computing or not other:
        return {}
    ratio = computing.total() / other.total()
    log_odds = {
        pair: math.log((computing[pair] / ratio + _SMOOTHING) / (other[pair] + _SMOOTHING))
        for pair, _ in (computing + other).most_common(_N_PAIRS)
    }
    return {pair: round(x, 1) for pair, x in log_odds.items() if abs(x) >= _LEAST_LOG_ODDS}
