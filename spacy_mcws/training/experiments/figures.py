"""The paper's Figures 4 and 5."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from ...files.storage import replacing


def draw_convergence(curve: Mapping[str, Mapping[str, float]], path: Path) -> None:
    """`curve` has each corpus's dev F at each step."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for corpus in next(iter(curve.values())):
        f1 = [point[corpus] for point in curve.values()]
        axes.plot(list(map(int, curve)), f1, marker=".", label=corpus)
    axes.set(xlabel="batches", ylabel="F on dev")
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right upper", frameon=False)
    _save(figure, path)


def draw_sentences(
    baseline: Sequence[int], models: Mapping[str, Sequence[int]], path: Path
) -> None:
    """Each sentence's F under each model, against its F under the baseline."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    panels = figure.subplots(1, len(models), squeeze=False)[0]
    for axes, (name, f1) in zip(panels, models.items(), strict=True):
        points = Counter(zip(baseline, f1, strict=True))
        x, y = zip(*points, strict=True)
        axes.scatter(x, y, [5 * n**0.5 for n in points.values()], alpha=0.5, linewidths=0)
        axes.axline((0, 0), slope=1, color="grey", linewidth=0.8)
        axes.set(xlabel="Bi-LSTM", ylabel=name, xlim=(-3, 103), ylim=(-3, 103), aspect=1)
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)
