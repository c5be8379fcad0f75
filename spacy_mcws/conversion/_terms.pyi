from .matching import Accept, Swap, WordJudge
from .regional import Tables
from .simplifier import Simplifier

class RegionalWords:
    def __init__(self, tables: Tables, simplifier: Simplifier, region: str) -> None: ...
    def swaps(
        self, text: str, topic: str, judge: WordJudge, is_free: Accept | None
    ) -> list[Swap]: ...
