"""F1 against speed, for the README."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from spacy_mcws.files.storage import replacing

OURS, THEIRS = "#c0392b", "#44546a"


def draw(results: dict[str, Any], path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for label, rate in results["rates"].items():
        tool = label.removeprefix("spaCy with ").partition(",")[0]
        if tool not in results["f1"]:
            continue
        point, colour = (rate, results["f1"][tool]), OURS if "mcws" in tool else THEIRS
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
