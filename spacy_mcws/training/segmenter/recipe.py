"""The settings of a training run."""

from dataclasses import dataclass

from ..kit.fitting import rate_share


@dataclass(frozen=True, kw_only=True)
class Recipe:
    n_steps: int
    seed: int = 0
    learn_rate: float = 6e-3
    transformer_learn_rate: float = 1e-4
    layer_decay: float = 1.0  # of that rate, for each layer down
    warmup_share: float = 0.02
    adversary_weight: float = 0.05
    frozen_share: float = 0.05  # of the steps, the last, train only the private layers
    dropout_prob: float = 0.2
    bigram_dropout_prob: float = 0.25
    lexicon_dropout_prob: float = 0.1
    name_swap_prob: float = 0.0
    bfloat16: bool = False

    def learn_rate_at(self, step: int) -> float:
        return self.learn_rate * rate_share(step, self.n_steps, self.warmup_share)

    def freezes_shared(self, step: int) -> bool:
        return self.frozen_share > 0 and step >= (1 - self.frozen_share) * self.n_steps
