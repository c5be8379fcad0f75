"""Runs the jobs that have no result yet, and gathers all results."""

import gc
import shutil
import sys
import time
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import srsly
import torch
from filelock import FileLock, Timeout

from ...errors import McwsError
from ...files.storage import read_files, write_json
from ..data.corpora import read_text_corpora
from ..data.held_out import held_out_text
from ..segmenter.embeddings import Embeddings
from .experiment import Budget, Experiment
from .jobs import NAME_CRITERIA, TRADITIONAL, Inputs, jobs


def run_experiments(
    data: Path,
    embeddings: Path,
    converter: Path,
    work: Path,
    *,
    targets: Sequence[str],
    budget: Budget,
    n_seeds: int,
    device: torch.device,
) -> dict[str, Any]:
    """Several processes may run this at once: each takes the jobs that no other has."""
    folders = sorted(test.parent for test in data.glob("corpora/*/test.*"))
    everything = read_text_corpora(folders, held_out_text(data, ["test"]))
    corpora = [corpus for corpus in everything if corpus.name not in targets]
    if missing := sorted({*NAME_CRITERIA, *TRADITIONAL} - {corpus.name for corpus in corpora}):
        raise McwsError(f"The paper's experiments need train and test of {', '.join(missing)}.")
    texts = sorted(data.glob("text/*.txt*"))
    inputs = Inputs([c for c in everything if c.name in targets], converter, texts)
    pretrained = Embeddings.from_disk(embeddings)
    gc.freeze()  # or each collection walks all the corpora again
    # Results of other inputs, another budget or another device are never taken for these.
    sources = [repr([everything, targets]).encode(), embeddings.read_bytes()]
    fingerprint = zlib.crc32(b"".join([*sources, *read_files(converter).values()]))
    folder = work / f"steps-{budget.steps}-width-{budget.width}-{device.type}-{fingerprint:08x}"
    folder.mkdir(parents=True, exist_ok=True)

    planned = [(folder / f"{name}.{seed}", seed, job) for name, seed, job in jobs(inputs, n_seeds)]
    for timeout in (0, -1):
        for number, (stem, seed, job) in enumerate(planned, start=1):
            try:
                lock = FileLock(f"{stem}.lock").acquire(timeout)
            except Timeout:
                continue
            with lock:
                if Path(f"{stem}.json").exists():
                    continue
                print(f"Job {number} of {len(planned)}: {stem.name}", file=sys.stderr)
                started = time.process_time()
                experiment = Experiment(
                    corpora=corpora,
                    embeddings=pretrained,
                    budget=budget,
                    seed=seed,
                    folder=stem,
                    device=device,
                )
                result = job(experiment) | {"cpu_seconds": round(time.process_time() - started)}
                write_json(Path(f"{stem}.json"), result)
                shutil.rmtree(stem, ignore_errors=True)

    runs: dict[str, list] = {}
    for stem, _, _ in planned:
        runs.setdefault(stem.stem, []).append(srsly.read_json(f"{stem}.json"))
    return {
        "budget": asdict(budget) | {"device": device.type},
        "train_chars": {c.name: sum(len(w) for words in c.train for w in words) for c in corpora},
        "runs": runs,
    }
