from unittest.mock import Mock

import pytest


# On the worker of the manual's example, so that two clusters never run at once.
@pytest.mark.xdist_group("docs/usage.md")
def test_two_workers_equal_one_process(pipelines, local_ray):
    ray = pytest.importorskip("ray")
    from spacy_mcws.ray_data import segment_dataset

    texts = [None, "", *(f"姚明第{n}次 进入总决赛" for n in range(50))]
    ray.init(num_cpus=3, include_dashboard=False, _node_ip_address="127.0.0.1")
    try:
        rows = [{"id": n, "text": text} for n, text in enumerate(texts)]
        dataset = ray.data.from_items(rows, override_num_blocks=4)
        found = segment_dataset(dataset, n_workers=2, criterion="ctb").take_all()
    finally:
        ray.shutdown()
    cut = pipelines["native"].tokenizer.cut
    expected = {n: text and cut(text, "ctb") for n, text in enumerate(texts)} | {1: []}
    assert {row["id"]: row["words"] for row in found} == expected


def test_the_default_pipeline_and_its_criterion(pipelines, local_ray):
    pytest.importorskip("ray")
    import pyarrow

    from spacy_mcws.ray_data import segment_dataset

    dataset = Mock()
    segment_dataset(dataset, n_workers=1)
    (worker,), settings = dataset.map_batches.call_args
    table = worker(*settings["fn_constructor_args"])(pyarrow.table({"text": ["姚明来了", None]}))
    assert table["words"].to_pylist() == [pipelines["native"].tokenizer.cut("姚明来了"), None]


def test_tags_and_entities_as_columns(local_ray):
    pytest.importorskip("ray")
    import pyarrow

    from spacy_mcws.ray_data import segment_dataset

    dataset = Mock()
    segment_dataset(dataset, n_workers=1, tags=True)
    (worker,), settings = dataset.map_batches.call_args
    table = worker(*settings["fn_constructor_args"])(pyarrow.table({"text": ["在北京", None]}))
    first, missing = table.to_pylist()
    assert (first["tags"], first["pos"]) == (["P", "NR"], ["ADP", "PROPN"])
    assert first["entities"] == [{"start": 1, "end": 3, "label": "GPE"}]
    assert set(missing.values()) == {None}
