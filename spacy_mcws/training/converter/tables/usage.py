"""What each region writes of its own accord: the counts of its words, folded to Simplified."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add

from ....conversion.matching import Cut
from ....conversion.model_file import LOCALES
from ...data.dictionaries import jieba_entries
from ..settings import Settings
from ..texts import Text, matches


@dataclass
class Usage:
    general: Counter[str]
    manuals: Counter[str]  # of software

    @cached_property
    def size(self) -> int:
        return max(self.general.total(), 1)

    def has(self, word: str) -> bool:
        return self.general[word] + self.manuals[word] > 1


def count_usage(
    sources: Sequence[Text], fold: Mapping[int, str], cut: Cut, settings: Settings
) -> dict[str, Usage]:
    usage = {region: Usage(Counter(), Counter()) for region in LOCALES}
    for source in sources:
        if not matches(source.name, settings.vocabulary.mixed):
            words = cut(source.sample(settings.vocabulary.usage_size).text.translate(fold))
            is_manual = matches(source.name, settings.topics.computing)
            counts = usage[source.region].manuals if is_manual else usage[source.region].general
            counts.update(words)
            counts.update(map(add, words, words[1:]))  # a term may be two words
    # Hong Kong has too little text of its own to tell an everyday word.
    usage["hk"].general += usage["tw"].general
    # The mainland's is mostly law. jieba's counts, scaled to its size, are of more everyday text.
    listed = {word: count for word, count, _ in jieba_entries()}
    scale = usage["cn"].general.total() / 2 / sum(listed.values())
    usage["cn"].general |= Counter({word: round(count * scale) for word, count in listed.items()})
    return usage
