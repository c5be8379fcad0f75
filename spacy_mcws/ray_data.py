"""Segmenting a Ray Dataset."""

from pathlib import Path
from typing import TYPE_CHECKING

from .analysis import TAGS, TREES, Analyzer
from .errors import require
from .model.sources import default_source
from .pipeline.loading import load_pipeline

if TYPE_CHECKING:
    import pyarrow
    from ray.data import Dataset


def segment_dataset(
    dataset: "Dataset",
    *,
    n_workers: int,
    model: str | Path | None = None,
    criterion: str | None = None,
    column: str = "text",
    tags: bool = False,
    parse: bool = False,
) -> "Dataset":
    """The dataset with a column "words": `cut` of `column`. Each worker loads `model` once.

    `tags` adds "tags" and "pos", which have an item for each word, and "entities".
    `parse` adds "heads", the index of each word's head, and "deps".
    """
    require("segment_dataset", "ray", "ray")
    from ray.data import ActorPoolStrategy

    # The default is settled here, so that nodes with different pipelines cannot cut differently.
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(str(model or default_source()), criterion, column, tags, parse),
        compute=ActorPoolStrategy(size=n_workers),
        batch_format="pyarrow",
    )


class _Worker:
    def __init__(
        self, model: str, criterion: str | None, column: str, tags: bool, parse: bool
    ) -> None:
        cutter = load_pipeline(model, criterion)[1].cutter
        self.analyzer = Analyzer.load([TAGS] * tags + [TREES] * parse, cutter, model)
        self.column = column

    def __call__(self, table: "pyarrow.Table") -> "pyarrow.Table":
        import pyarrow as pa

        texts = table[self.column].to_pylist()
        found = self.analyzer.analyze(text for text in texts if text is not None)
        records = [None if text is None else next(found) for text in texts]
        columns = [("words", "words", pa.string())]
        if TAGS in self.analyzer.wanted:
            entity = pa.struct({"start": pa.int64(), "end": pa.int64(), "label": pa.string()})
            columns += [(name, name, pa.string()) for name in ("tags", "pos")]
            columns += [("entities", "entity_spans", entity)]
        if TREES in self.analyzer.wanted:
            columns += [("heads", "heads", pa.int64()), ("deps", "deps", pa.string())]
        for name, attribute, item in columns:
            values = [record and getattr(record, attribute) for record in records]
            table = table.append_column(name, pa.array(values, pa.list_(item)))
        return table
