"""The shape of a tagger's network, with its labels. It travels in the tagger's file."""

from dataclasses import dataclass

from ..model.architecture import Architecture
from ..text.lexicon import criterion_bit
from .labels import PLACES

WORD_BIT = criterion_bit(0)  # of a character's first two matches: a word begins here, or ends


@dataclass(frozen=True, kw_only=True)
class TaggerArchitecture(Architecture):
    """Two Bi-LSTM layers that score each tag, and then each place in each kind of entity."""

    tags: tuple[str, ...]
    universal_tags: tuple[str, ...]  # of `tags`
    kinds: tuple[str, ...]
    name_lists: tuple[str, ...] = ()  # the kinds of which the lexicon lists names
    variant: str = "stacked-bilstm"
    criteria: tuple[str, ...] = ()
    n_shared_criteria: int = 0
    shared_width: int = 0

    @property
    def n_heads(self) -> int:
        return 1

    @property
    def n_scores(self) -> int:
        return len(self.tags) + len(self.kinds) * len(PLACES)

    @property
    def lexicon_bits(self) -> list[int]:
        return super().lexicon_bits + list(map(name_list_bit, range(len(self.name_lists))))


def name_list_bit(index: int) -> int:
    return WORD_BIT << 1 + index
