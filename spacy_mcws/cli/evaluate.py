"""The command `mcws evaluate`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from click import option

from ..errors import McwsError
from ..evaluation.scores import score, score_table
from ..files.formats import Sentence
from . import options
from .cutters import Additions, chosen_criteria, open_cutter, with_additions
from .gold import Gold, gold_format, read_gold, read_records
from .progress import progress
from .streams import check_output, write


@click.command(epilog=options.FILES)
@options.files
@options.criteria
@option("--train", type=options.PATH, help="Gold or a word list: the known words, for OOV recall.")
@option("--errors", is_flag=True, help="Count the mistakes by kind too. Needs --train.")
@option("--json", "as_json", is_flag=True, help="JSON in place of a table.")
@gold_format
@with_additions
@options.model
@options.engine
@options.encoding
@options.output
def evaluate(
    files: list[Path],
    criterion: Sequence[str],
    train: Path | None,
    errors: bool,
    as_json: bool,
    format: str,
    additions: Additions,
    engine: str | None,
    model: str | None,
    encoding: str,
    output: Path | None,
) -> None:
    """Score criteria against gold words, and against its tags, entities, sentences or trees."""
    from ..analysis import TREES, Analyzer
    from ..evaluation import annotations as scoring
    from ..evaluation.mistakes import by_kind, find_mistakes, mistake_table, summarize
    from ..tagging.loading import has_parser

    if errors and train is None:
        raise McwsError("--errors needs --train, to tell unseen words and inconsistent gold.")
    check_output(output, files, train, *additions.paths())
    records, account = read_records(files, format, encoding)
    gold = [record.words for record in records if record.words]
    seen: list[Sentence] = []
    if train is not None:
        seen, train_account = _read_train(train, format, encoding)
        account += f"\n{train_account}"
    cutter = open_cutter(model, engine, additions, encoding)
    wanted = [job for job in scoring.wanted_by(records) if job != TREES or has_parser(model)]
    analyzer = Analyzer.load(wanted, cutter, model)
    deps = analyzer.parser.labels if analyzer.parser else ()
    analyze, tagger = partial(scoring.analyze, analyzer), analyzer.tagger
    labels = scoring.gold_labels(records, tagger.kinds if tagger else ())
    if tagger and (unknown := [label for label, name in labels.items() if name is None]):
        account += (
            f"\nThe tagger has no label {', '.join(unknown)}, so those entities count as missed. "
            f"It has {', '.join(tagger.kinds)}."
        )
    known = set().union(*seen) or None
    scores, kinds, annotations = {}, {}, {}
    for name in progress(chosen_criteria(cutter, criterion), "criteria"):
        cutter.criterion = name
        annotations[name] = scoring.score_annotations(records, analyze, tagger, deps)
        if gold:
            found = list(cutter.cut_many(map("".join, gold)))
            scores[name] = score(gold, found, known)
        if gold and errors:
            vocabulary = cutter.segmenter.model.vocabulary
            kinds[name] = summarize(by_kind(list(find_mistakes(gold, found)), seen, vocabulary))
    if as_json:
        rows: dict[str, dict[str, Any]] = {}
        for name, others in annotations.items():
            rows[name] = scores[name].to_json() if scores else {}
            rows[name] |= {"errors": kinds[name]} if kinds else {}
            rows[name] |= {job: row.to_json() for job, row in others.items()}
        click.echo(account, err=True)
        write([json.dumps(rows, indent=2, ensure_ascii=False), "\n"], output, files)
    else:
        tables = [score_table(scores)] * bool(scores) + [mistake_table(kinds)] * bool(kinds)
        tables += [scoring.annotation_table(annotations)] * any(annotations.values())
        write(["\n\n".join([account, *tables]), "\n"], output, files)


def _read_train(path: Path, format: str, encoding: str) -> Gold:
    """--format is the gold's. It is this file's too only if this file is not recognized."""
    try:
        return read_gold([path], "auto", encoding, may_be_word_list=True)
    except McwsError:
        if format == "auto" or not path.is_file():
            raise
        return read_gold([path], format, encoding)
