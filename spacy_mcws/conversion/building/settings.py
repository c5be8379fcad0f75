"""The settings of training. The defaults were chosen on the dev sets."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0

    # A source with more examples than this counts for less than its size.
    source_size: int = 60_000
    dictionary_importance: float = 0.5

    linear_epochs: int = 3
    linear_rate: float = 0.15
    damping: float = 0.1
    feature_drop_prob: float = 0.2
    topic_value: float = 0.3
    region_value: float = 0.7
    source_value: float = 0.7
    least_error: float = 0.02
    # How much of the style of a region's segmented corpus, and of its other text, is taken on.
    corpus_style: float = 0.7
    text_style: float = 0.3
    most_weights: int = 500_000

    network_epochs: int = 3
    network_rate: float = 4e-3
    network_drop_prob: float = 0.1
    batch_size: int = 512
    examples_per_candidate: int = 8000

    linear_share: float = 0.75
    network_share: float = 0.35
    network_margin: float = 5.0

    def importance(self, n_examples: int, is_dictionary: bool) -> float:
        if is_dictionary:
            return self.dictionary_importance
        return min(1.0, self.source_size / max(1, n_examples)) ** 0.5
