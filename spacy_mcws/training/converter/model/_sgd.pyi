import numpy as np

class Learner:
    def __init__(self, capacity: int, n_scopes: int, n_vote_kinds: int, seed: int) -> None: ...
    def weights(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]: ...
    def learn(
        self,
        order: np.ndarray,
        features: np.ndarray,
        votes: np.ndarray,
        labels: np.ndarray,
        n_candidates: np.ndarray,
        sources: np.ndarray,
        scopes: np.ndarray,
        scope_values: np.ndarray,
        importance: np.ndarray,
        feature_values: np.ndarray,
        rate: float,
        damping: float,
        drop_prob: float,
        least_error: float,
    ) -> None: ...
