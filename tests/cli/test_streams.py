"""Each command gives the same from a file, a pipe and a redirect, to stdout and to `-o`."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from spacy_mcws.cli.app import app

TEXT = "我们继续讨论这个软件。\n明天在北京开会。\n"
GOLD = "我们 继续 讨论 这个 软件 。\n明天 在 北京 开会 。\n"
COMMANDS = [
    *["segment", "segment --search", "tag", "sentences", "keywords", "keywords --whole"],
    *["convert", "convert --localize", "convert --localize --format markdown", "compare"],
    "evaluate",
]


@pytest.fixture
def run(monkeypatch, capfdbinary):
    """In this process, with real descriptors, since the commands ask what kind of file each is."""

    def run(command, data, source, output="stdout"):
        Path("in.txt").write_bytes(data)
        arguments = [*command.split(), "in.txt" if source == "file" else "-"]
        if source == "pipe":
            descriptor, writer = os.pipe()
            os.write(writer, data)
            os.close(writer)
        else:
            descriptor = os.open("in.txt" if source == "redirect" else os.devnull, os.O_RDONLY)
        with ExitStack() as stack:
            monkeypatch.setattr(sys, "stdin", stack.enter_context(open(descriptor)))
            app(arguments + ["-o", "out.txt"] * (output == "-o"), standalone_mode=False)
        printed = capfdbinary.readouterr().out
        return (Path("out.txt").read_bytes() if output == "-o" else printed).decode()

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_every_input_and_output(run, command):
    data = (GOLD if command == "evaluate" else TEXT).encode()
    results = {
        run(command, data, source, output).replace("in.txt", "stdin")
        for source in ("file", "pipe", "redirect")
        for output in ("stdout", "-o")
    }
    assert len(results) == 1 and results.pop().strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("source", ["file", "pipe"])
def test_a_bom_names_the_encoding(run, source, encoding):
    data = "\ufeff我们讨论\r\n".encode(encoding)
    assert run("segment", data, source) == "我们 讨论\n"
    assert run("segment --encoding gb18030", data, source) == "我们 讨论\n"


def test_lines_with_no_stop_are_not_fused(run):
    lines = "质量不错物流很快\n还行吧，一般般\n"
    assert run("sentences", lines.encode(), "pipe") == lines
