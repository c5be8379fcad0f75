import runpy
from pathlib import Path


def test_straddling():
    script = Path(__file__).parents[2] / "benchmarks/straddling.py"
    straddling = runpy.run_path(str(script))["straddling"]
    assert straddling(["产品", "和", "服务"], [(0, 3), (2, 4), (3, 4), (1, 5)]) == [(2, 4), (1, 5)]
