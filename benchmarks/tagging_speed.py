"""The speed of sentences and tags beside zh_core_web_sm's, and their cost to those who only cut."""

from pathlib import Path

import spacy
import typer
from timing import child_cost, each, pku_lines, rates

from spacy_mcws.files.storage import write_json

OURS, PEER = "zh_mcws_open", "zh_core_web_sm"
CUT = "import spacy; spacy.load({!r}, exclude={}).make_doc('我们继续讨论')"


def main(data: Path, out: Path, rounds: int = 3) -> None:
    """Measure on DATA, and write tagging_speed.json to the folder OUT."""
    lines = pku_lines(data)[::4]
    nlp, peer = spacy.load(OURS, exclude=["mcws_parser"]), spacy.load(PEER, exclude=["parser"])
    runs = {OURS: each(nlp), PEER: lambda texts: sum(1 for _ in peer.pipe(texts))}
    results = rates({name: (run, lines) for name, run in runs.items()}, rounds)
    results["ratio"] = results[OURS] / results[PEER]
    whole, alone = (child_cost("-c", CUT.format(OURS, names))[1] for names in ([], nlp.pipe_names))
    results["unused_megabytes"] = whole - alone
    print(results)
    write_json(out / "tagging_speed.json", {key: round(x, 2) for key, x in results.items()})


if __name__ == "__main__":
    typer.run(main)
