"""Runs another converter for the conversion benchmarks, in the environment that has it.

OpenCC 1.4.2, opencc-python-reimplemented and mafan's old jieba cannot share an environment, so
this file is run by another interpreter. It reads a JSON request and answers in JSON.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import metadata
from pathlib import Path
from typing import Any


def ask(python: str | Path, distribution: str, region: str, lines: list[str]) -> dict[str, Any]:
    """The peer's `version`, its converted `lines`, and the CPU `seconds` that they took."""
    request = json.dumps({"distribution": distribution, "region": region, "lines": lines})
    done = subprocess.run(
        [python, __file__], input=request, stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


def timed(convert: Callable[[str], str], lines: list[str]) -> dict[str, Any]:
    convert("头发")  # some load their tables on first use
    start = time.process_time()
    converted = [convert(line) for line in lines]
    return {"seconds": time.process_time() - start, "lines": converted}


def load(distribution: str, region: str) -> Callable[[str], str]:
    if distribution == "hanziconv":
        from hanziconv import HanziConv

        return HanziConv.toTraditional
    if distribution == "mafan":
        from mafan import tradify

        return tradify
    if distribution == "zhconv-rs":
        from zhconv_rs import zhconv

        # Its zh-tw and zh-hk rewrite vocabulary too.
        return lambda text: zhconv(text, "zh-hant")
    from opencc import OpenCC

    return OpenCC(f"s2{region}").convert


def main() -> None:
    request = json.load(sys.stdin)
    version = metadata.version(request["distribution"])
    with redirect_stdout(sys.stderr):
        answer = timed(load(request["distribution"], request["region"]), request["lines"])
    json.dump(answer | {"version": version}, sys.stdout)


if __name__ == "__main__":
    main()
