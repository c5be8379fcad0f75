import pytest
import torch

from spacy_mcws import McwsError
from spacy_mcws.network.precision import usable_precision

CPU = torch.device("cpu")


@pytest.mark.parametrize(
    "features, expected",
    [
        ([], ["float32", "float32", "float32"]),
        (["avx2"], ["float32", "float32", "int8"]),
        (["avx2", "avx512_bf16"], ["float32", "bfloat16", "int8"]),
    ],
)
def test_a_cpu_gets_only_the_precisions_that_it_has(monkeypatch, features, expected):
    real = torch.cpu.get_capabilities()
    assert real["architecture"] != "x86_64" or set(features) <= set(real)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(features, True))
    assert [usable_precision(each, CPU) for each in ("float32", "bfloat16", "int8")] == expected


def test_an_unknown_precision_is_refused():
    with pytest.raises(McwsError, match="bfloat16"):
        usable_precision("float8", CPU)
