"""The settings of training. The defaults were chosen on the dev sets."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0

    # A source with more examples than this counts for less than its size.
    source_size: int = 30_000
    dictionary_importance: float = 1.0
    everyday_importance: float = 1.5
    # A source of everyday text is repeated, within an epoch, up to about this many examples.
    everyday_size: int = 20_000
    most_repeats: int = 6

    # A label is the teacher's logits, plus this share of the linear model's. The teacher leans to
    # the form that Simplified text has too, which `plain_penalty` undoes.
    prior_share: float = 0.55
    plain_penalty: float = 1.3
    least_confidence: float = 0.75

    linear_epochs: int = 3
    linear_rate: float = 0.11
    damping: float = 0.5
    feature_drop_prob: float = 0.1
    # The input values of the far characters, and of a weight's regional and own part.
    topic_value: float = 0.4
    region_value: float = 0.55
    source_value: float = 1.0
    least_error: float = 0.02
    # How much of the style of a region's segmented corpus, and of its other text, is taken on.
    corpus_style: float = 0.55
    text_style: float = 0.15
    most_weights: int = 280_000

    network_epochs: int = 4
    network_rate: float = 4e-3
    network_drop_prob: float = 0.1
    weight_decay: float = 0.1
    batch_size: int = 512
    # Past this many examples of a candidate in a source, only a sample is drawn in each epoch.
    examples_per_candidate: int = 600

    # The two models' logits are added in these shares, which also calibrates the probabilities.
    linear_share: float = 0.55
    network_share: float = 0.35
    network_margin: float = 4.5

    def repeats(self, n_examples: int, kind: str) -> int:
        wanted = round(self.everyday_size / max(1, n_examples)) if kind == "everyday" else 1
        return min(max(wanted, 1), self.most_repeats)

    def importance(self, n_examples: int, kind: str) -> float:
        if kind == "dictionary":
            return self.dictionary_importance
        if kind == "everyday":
            return self.everyday_importance
        return min(1.0, self.source_size / max(1, n_examples)) ** 0.5
