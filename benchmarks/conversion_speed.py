"""The speed of `convert` and `localize` beside their peers. See docs/conversion-model.md."""

import json
from itertools import cycle, islice
from pathlib import Path

import regex
import typer
from opencc import OpenCC
from timing import each, pku_lines, rates
from zhconv_rs import zhconv

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.files.storage import write_json

LONG_LINES = (10_000, 1_000_000)


def main(
    data: Path,
    model: str = "zh_mcws_open",
    rounds: int = 3,
    out: Path = Path("docs/results/conversion_speed.json"),
) -> None:
    normalizer, lines = load_normalizer(model), pku_lines(data)
    text = "".join(lines)
    calls = {
        "convert": normalizer.convert,
        "localize": normalizer.localize,
        "s2tw": OpenCC("s2tw").convert,
        "s2twp": OpenCC("s2twp").convert,
        "zhconv-rs": lambda text: zhconv(text, "zh-hant"),
    }
    pairs = [("convert", "s2tw"), ("convert", "zhconv-rs"), ("localize", "s2twp")]
    results = {}
    for workload, texts in [("lines", lines), ("ten characters", regex.findall(".{1,10}", text))]:
        found = rates({name: (each(call), texts) for name, call in calls.items()}, rounds)
        results[workload] = found | {f"{a} over {b}": found[a] / found[b] for a, b in pairs}

    # Every length converts the same text, cut differently.
    han = "".join(islice(cycle(regex.sub(r"\P{Han}", "", text)), max(LONG_LINES)))
    cuts = {str(n): [han[i : i + n] for i in range(0, len(han), n)] for n in LONG_LINES}
    runs = {length: (each(normalizer.convert), texts) for length, texts in cuts.items()}
    results["one line of Han"] = rates(runs, rounds)
    results = {key: {n: round(x, 2) for n, x in row.items()} for key, row in results.items()}
    write_json(out, results)
    print(json.dumps(results))


if __name__ == "__main__":
    typer.run(main)
