"""The figures of Chen, Shi, Qiu and Huang 2017, under this project's names."""

MODELS = {
    "lstm": "LSTM",
    "bilstm": "Bi-LSTM",
    "stacked-bilstm": "Stacked Bi-LSTM",
    "model-1": "Model-I",
    "model-2": "Model-II",
    "model-3": "Model-III",
    "model-1+adv": "Model-I+ADV",
    "model-2+adv": "Model-II+ADV",
    "model-3+adv": "Model-III+ADV",
}

# Table 3: F on the three test sets that are ours too, and the mean of each score over its eight.
F1_SETS = ("msr", "as", "sxu")
F1 = {
    "lstm": (95.34, 94.18, 95.04),
    "bilstm": (95.84, 94.20, 95.17),
    "stacked-bilstm": (95.75, 94.22, 95.18),
    "model-1": (95.74, 94.76, 96.07),
    "model-2": (95.74, 94.90, 96.06),
    "model-3": (95.82, 94.53, 96.12),
    "model-1+adv": (96.04, 94.64, 96.04),
    "model-2+adv": (95.94, 94.75, 95.96),
    "model-3+adv": (95.87, 94.68, 96.14),
}
SCORES = {"precision": "P", "recall": "R", "f1": "F", "oov_recall": "OOV"}
MEANS = {
    "lstm": (93.81, 92.88, 93.97, 67.00),
    "bilstm": (93.95, 94.33, 94.14, 68.40),
    "stacked-bilstm": (94.03, 94.22, 94.12, 68.04),
    "model-1": (94.84, 94.94, 94.89, 74.61),
    "model-2": (94.79, 94.94, 94.86, 74.24),
    "model-3": (94.74, 94.98, 94.86, 74.34),
    "model-1+adv": (94.84, 95.12, 94.98, 74.96),
    "model-2+adv": (94.84, 94.99, 94.92, 75.16),
    "model-3+adv": (94.79, 94.96, 94.88, 74.44),
}

# Tables 5 and 7: F of the Bi-LSTM alone, and of Model-I on a frozen shared layer.
TO_TRADITIONAL = {"as": (94.20, 94.12), "cityu": (94.07, 95.20)}
TO_TRADITIONAL_MEAN = (93.78, 94.19)
TO_WEIBO = (93.94, 94.24)


def gain(model: str, over: str) -> float:
    """In mean F."""
    column = list(SCORES).index("f1")
    return MEANS[model][column] - MEANS[over][column]
