"""Runs another converter for the accuracy benchmark, in the environment that has it.

mafan pins an old jieba, so another interpreter runs this file.
It reads a JSON request and answers in JSON.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import metadata
from pathlib import Path
from typing import Any


def ask(python: str | Path, distribution: str, region: str, lines: list[str]) -> dict[str, Any]:
    """The peer's `version`, and its converted `lines`."""
    request = json.dumps({"distribution": distribution, "region": region, "lines": lines})
    done = subprocess.run(
        [python, __file__], input=request, stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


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
        lines = list(map(load(request["distribution"], request["region"]), request["lines"]))
    json.dump({"lines": lines, "version": version}, sys.stdout)


if __name__ == "__main__":
    main()
