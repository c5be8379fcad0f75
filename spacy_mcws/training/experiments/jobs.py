"""Each experiment, as a job that trains what it needs and returns its measurements."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import srsly

from ...evaluation.scores import score, word_spans
from ...files.lines import read_lines
from ...files.storage import read_files, write_json
from ...model.saved import Model
from ...pipeline.normalizer import Normalizer
from ..data.corpora import Corpus
from .experiment import Experiment, cutter, scores_on_test
from .probe import probe_accuracy
from .script_folding import converted, unfolded

TRADITIONAL = ("as", "cityu")
BY_SENTENCE = "cityu"
# The first two names are those of the paper's Table 4. The sentences are this project's own.
NAMES = {
    "卢武铉": "记者昨天见到了卢武铉。",
    "穆玲英": "这件事让穆玲英十分感动。",
    "宁泽涛": "游泳选手宁泽涛获得冠军。",
    "高秋实": "会议由高秋实主持。",
    "欧阳静": "我们请欧阳静介绍情况。",
    "常远": "经理常远没有回答。",
}
NAME_CRITERIA = ("pku", "msr")

Result = dict[str, Any]


@dataclass(frozen=True)
class Inputs:
    """What only some jobs need."""

    targets: Sequence[Corpus]  # of transfer; no joint model trains on them
    converter: Path
    text_paths: Sequence[Path]


def jobs(inputs: Inputs, n_seeds: int) -> Iterator[tuple[str, int, Callable[[Experiment], Result]]]:
    """Each job's name and seed. Those that a verdict rests on get every seed, the rest one."""
    main: dict[str, Callable[[Experiment], Result]] = {
        "model-1": partial(joint, "model-1", False, inputs.targets),
        "model-1+adv": partial(joint, "model-1", True, ()),
        "bilstm": partial(baseline, "bilstm", inputs.targets),
        "stacked-bilstm": partial(baseline, "stacked-bilstm", ()),
        "simplified-transfer": simplified_transfer,
        "traditional-input": partial(traditional_input, inputs),
    }
    others: dict[str, Callable[[Experiment], Result]] = {"lstm": partial(baseline, "lstm", ())}
    for variant in ("model-2", "model-3"):
        others[variant] = partial(joint, variant, False, ())
        others[f"{variant}+adv"] = partial(joint, variant, True, ())
    for seed in range(n_seeds):
        for name, job in (main if seed else main | others).items():
            yield name, seed, job


def baseline(variant: str, targets: Sequence[Corpus], experiment: Experiment) -> Result:
    result: Result = {"test": {}, "transfer": {}, "names": {}}
    for corpus in experiment.corpora:
        model = experiment.alone(variant, corpus)
        for key, value in _measure(model, [corpus]).items():
            result[key] = result.get(key, {}) | value
    for corpus in targets:
        result["transfer"] |= scores_on_test(experiment.alone(variant, corpus), [corpus])
    return result


def joint(
    variant: str, adversarial: bool, targets: Sequence[Corpus], experiment: Experiment
) -> Result:
    curve_file = experiment.folder / "curve.json"
    curve: Any = srsly.read_json(curve_file) if curve_file.exists() else {}

    def watch(step: int, model: Model) -> None:
        cut = cutter(model)
        curve[str(step)] = {
            c.name: round(score(c.dev, cut(map("".join, c.dev), c.name)).f1, 2)
            for c in experiment.corpora
        }
        write_json(curve_file, curve)

    is_drawn = (variant, adversarial, experiment.seed) == ("model-1", False, 0)
    model = experiment.together(
        variant, experiment.corpora, adversarial=adversarial, watch=watch if is_drawn else None
    )
    result = _measure(model, experiment.corpora)
    result["probe"] = probe_accuracy(model, experiment.corpora, experiment.seed)
    result["transfer"] = _transfer(experiment, model, targets)
    return result | {"dev_curve": curve}


def simplified_transfer(experiment: Experiment) -> Result:
    model = experiment.together(
        "model-1", [c for c in experiment.corpora if c.name not in TRADITIONAL]
    )
    targets = [corpus for corpus in experiment.corpora if corpus.name in TRADITIONAL]
    return {"transfer": _transfer(experiment, model, targets)}


def traditional_input(inputs: Inputs, experiment: Experiment) -> Result:
    normalizer = Normalizer()
    normalizer.use_converter(read_files(inputs.converter))
    corpora = [converted(corpus, normalizer.convert) for corpus in experiment.corpora]
    gold = ("".join(words) for corpus in corpora for words in corpus.train)
    embeddings = unfolded(experiment.embeddings, chain(gold, *map(read_lines, inputs.text_paths)))
    model = replace(experiment, corpora=corpora, embeddings=embeddings).together("model-1", corpora)
    return {"test": scores_on_test(model, corpora)}


def _transfer(
    experiment: Experiment, model: Model, targets: Sequence[Corpus]
) -> Mapping[str, dict]:
    return {c.name: scores_on_test(experiment.transfer(model, c), [c])[c.name] for c in targets}


def _measure(model: Model, corpora: Sequence[Corpus]) -> Result:
    cut = cutter(model)
    result: Result = {"test": scores_on_test(model, corpora), "names": {}, "sentence_f1": {}}
    for corpus in corpora:
        if corpus.name in NAME_CRITERIA:
            cuts = cut(NAMES.values(), corpus.name)
            result["names"][corpus.name] = list(map(_cut_of, NAMES, cuts))
        if corpus.name == BY_SENTENCE:
            pairs = zip(corpus.test, cut(map("".join, corpus.test), corpus.name), strict=True)
            result["sentence_f1"][corpus.name] = [round(score([g], [p]).f1) for g, p in pairs]
    return result


def _cut_of(name: str, words: Sequence[str]) -> str:
    """The words that overlap the name, with spaces between them."""
    first = "".join(words).index(name)
    spans = zip(words, word_spans(words), strict=True)
    return " ".join(w for w, (start, end) in spans if start < first + len(name) and end > first)
