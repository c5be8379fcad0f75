"""The accuracy of each converter on the test sets. See docs/conversion-model.md for the command.

The rows of the peers and of the paper's method are kept unless they are asked for.
"""

import json
from pathlib import Path
from typing import Annotated

import typer
from conversion_peers import ask

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.conversion.normalizer import TextNormalizer
from spacy_mcws.evaluation.conversion import Convert, Metric, read_sets
from spacy_mcws.files.storage import write_json

PEERS = ("hanziconv", "mafan", "OpenCC", "zhconv-rs")


def main(
    data: Path,
    peers: Annotated[Path | None, typer.Option(help=f"A Python with {', '.join(PEERS)}.")] = None,
    paper: Annotated[Path | None, typer.Option(help="The folder of the paper's models.")] = None,
    out: Path = Path("docs/results/conversion.json"),
) -> None:
    systems = {name: _theirs(peers, name) for name in PEERS} if peers else {}
    for method in ("ngram", "lstm") if paper else ():
        systems[f"paper, {method}"] = _ours(TextNormalizer(method=method, path=paper))
    systems |= {name: _ours(load_normalizer(name)) for name in ("zh_mcws_pku", "zh_mcws_open")}

    metric, sets = Metric.read(data), read_sets(data, "test")
    results = json.loads(out.read_bytes()) if out.exists() else {}
    for name, convert in systems.items():
        scores = results[name] = metric.score(convert, sets)
        if peers and name in PEERS:
            scores["version"] = ask(peers, name, "tw", [])["version"]
        print(name, scores["pooled"], flush=True)
    write_json(out, results)


def _theirs(python: Path, name: str) -> Convert:
    return lambda lines, region: ask(python, name, region, lines)["lines"]


def _ours(normalizer: TextNormalizer) -> Convert:
    return lambda lines, region: [normalizer.convert(line, region) for line in lines]


if __name__ == "__main__":
    typer.run(main)
