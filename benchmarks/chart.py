"""F1 against speed, for the README."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from spacy_mcws.files.storage import replacing

# Each peer's row among the scores.
PEERS = {
    "jieba": "jieba",
    "spaCy with jieba": "jieba",
    "zh_core_web_sm": "zh_core_web_sm",
    "rjieba": "rjieba",
}
OURS, THEIRS = "#c0392b", "#44546a"


def draw(results: dict[str, Any], path: Path) -> None:
    calls, f1 = dict(results["calls"]), results["f1"]
    peers = calls.pop("peers")
    points = [(name, peers[name], f1[scored], THEIRS) for name, scored in PEERS.items()]
    for model, rows in calls.items():
        points.append((f"{model}, cut", rows["cut"], f1[model], OURS))
        points.append((f"{model}, make_doc", rows["make_doc"], f1[model], OURS))
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for label, row, score, colour in points:
        point = (row["characters a second"], score)
        on_left = label.endswith(("make_doc", "with jieba", "rjieba"))
        axes.scatter(*point, color=colour, zorder=3)
        axes.annotate(
            label,
            point,
            xytext=(-7 if on_left else 7, 0),
            textcoords="offset points",
            ha="right" if on_left else "left",
            va="center",
            color=colour,
        )
    axes.set(xscale="log", xlabel="characters a second, on one core", ylabel="word F1, CTB test")
    axes.set_ylim(78, 100)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "mcws"}), replacing(path) as scratch:
        figure.savefig(scratch, metadata={"Date": None})
