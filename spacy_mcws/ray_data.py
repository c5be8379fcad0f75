"""Segmenting a Ray Dataset."""

from pathlib import Path
from typing import TYPE_CHECKING

from .errors import require
from .model.sources import default_source
from .pipeline.loading import load_pipeline
from .tagging.tagger import load_tagger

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
) -> "Dataset":
    """The dataset with a column "words": `cut` of `column`. Each worker loads `model` once.

    `tags` adds "tags" and "pos", which have an item for each word, and "entities".
    """
    require("segment_dataset", "ray", "ray")
    from ray.data import ActorPoolStrategy

    # The default is settled here, so that nodes with different pipelines cannot cut differently.
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(str(model or default_source()), criterion, column, tags),
        compute=ActorPoolStrategy(size=n_workers),
        batch_format="pyarrow",
    )


class _Worker:
    def __init__(self, model: str, criterion: str | None, column: str, tags: bool) -> None:
        _, self.tokenizer = load_pipeline(model, criterion)
        self.tagger = load_tagger(model) if tags else None
        self.column = column

    def __call__(self, table: "pyarrow.Table") -> "pyarrow.Table":
        import pyarrow as pa

        texts = table[self.column].to_pylist()
        cuts = self.tokenizer.cut_many(text for text in texts if text is not None)
        rows = [{} if text is None else self._row(next(cuts)) for text in texts]
        items = {"words": pa.string()}
        if self.tagger is not None:
            entity = pa.struct({"start": pa.int64(), "end": pa.int64(), "label": pa.string()})
            items |= {"tags": pa.string(), "pos": pa.string(), "entities": entity}
        for name, item in items.items():
            table = table.append_column(name, pa.array([r.get(name) for r in rows], pa.list_(item)))
        return table

    def _row(self, words: list[str]) -> dict[str, list]:
        if self.tagger is None:
            return {"words": words}
        tagged = self.tagger.tag(words)
        tags, pos = tagged.with_user_tags(words, self.tokenizer.cutter)
        return {"words": words, "tags": tags, "pos": pos, "entities": tagged.entity_spans(words)}
