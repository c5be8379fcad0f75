"""The speed of `convert` beside its peers, and on long lines. See docs/converter.md."""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import regex
import typer
from conversion_peers import ask, timed

from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import read_files, write_json

LONG_LINES = (10_000, 100_000, 1_000_000)
START_UP = """
import sys, time
from pathlib import Path
from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.files.storage import read_files
normalizer = TextNormalizer()
normalizer.use_converter(read_files(Path(sys.argv[1])))
normalizer.convert("\\u5934\\u53d1")
assert "spacy" not in sys.modules
print(time.process_time())
"""


def main(
    data: Path,
    model: Annotated[Path, typer.Option(help="The folder of the shipped converter.")],
    peers: Annotated[Path, typer.Option(help="A Python that has OpenCC and zhconv-rs.")],
    rounds: Annotated[int, typer.Option(min=1, help="The best round counts.")] = 3,
    out: Path = Path("docs/results/conversion_speed.json"),
) -> None:
    normalizer = TextNormalizer()
    normalizer.use_converter(read_files(model))
    lines = ["".join(line.split()) for line in read_lines(data / "corpora/pku/test.txt")]
    text = "".join(lines)
    pythons = {"OpenCC": peers, "zhconv-rs": peers, "opencc-python-reimplemented": sys.executable}
    workloads = {"lines": lines, "ten characters": regex.findall(r".{1,10}", text)}

    results: dict[str, dict[str, dict[str, float]]] = {}
    for workload, texts in workloads.items():
        seconds: dict[str, list[float]] = {name: [] for name in ("convert", *pythons)}
        for _ in range(rounds):
            seconds["convert"].append(timed(normalizer.convert, texts)["seconds"])
            for name, python in pythons.items():
                seconds[name].append(ask(str(python), name, "tw", texts)["seconds"])
        results[workload] = {
            name: {
                "characters_per_second": round(len(text) / min(times)),
                "convert_times_as_fast": round(min(times) / min(seconds["convert"]), 2),
            }
            for name, times in seconds.items()
        }

    han = regex.sub(r"\P{Han}", "", text)
    results["one line of Han"] = {}
    for length in LONG_LINES:
        # Every length converts the same text, cut differently.
        whole = "".join(islice(cycle(han), max(LONG_LINES)))
        texts = [whole[start : start + length] for start in range(0, len(whole), length)]
        best = min(timed(normalizer.convert, texts)["seconds"] for _ in range(rounds))
        results["one line of Han"][str(length)] = {
            "characters_per_second": round(len(whole) / best)
        }

    results["start-up"] = {"convert": {"seconds": min(_start_up(model) for _ in range(rounds))}}

    for workload, rows in results.items():
        for name, figures in rows.items():
            print(f"{workload:16} {name:28}", *(f"{figure:>12,}" for figure in figures.values()))
    write_json(out, results)


def _start_up(model: Path) -> float:
    """The CPU seconds of a new process that loads the converter and converts a word."""
    command = [sys.executable, "-c", START_UP, str(model)]
    return round(float(subprocess.run(command, capture_output=True, check=True).stdout), 3)


if __name__ == "__main__":
    typer.run(main)
