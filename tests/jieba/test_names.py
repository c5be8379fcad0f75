"""Each public name of jieba 0.42.1 is here with its signature, or docs/jieba.md says otherwise."""

import __future__

import inspect
import re
from importlib import import_module
from pkgutil import resolve_name

import pytest

OWNERS = [
    "jieba",
    "jieba:dt",
    "jieba.posseg",
    "jieba.posseg:dt",
    "jieba.posseg:pair",
    "jieba.analyse",
    "jieba.analyse:default_tfidf",
    "jieba.analyse:default_textrank",
]


def public_names(owner):
    """Less what a module only imported, such as its helpers for Python 2."""
    imported = {*vars(import_module("jieba._compat")), *vars(__future__), "log", "md5"}
    if owner is import_module("jieba"):
        imported -= {"strdecode", "enable_paddle"}
    names = {name for name in dir(owner) if not name.startswith("_")} - imported
    return {name for name in names if not inspect.ismodule(getattr(owner, name))}


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found]


def listed_under(heading, root):
    page = (root / "docs/jieba.md").read_text("utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|.+", section))))


@pytest.fixture(scope="module")
def owners():
    pytest.importorskip("jieba")
    pytest.importorskip("whoosh")
    return [(resolve_name(name), resolve_name(f"spacy_mcws.{name}")) for name in OWNERS]


def test_the_manual_lists_just_the_names_that_are_left_out(owners, root):
    missing = {n for theirs, ours in owners for n in public_names(theirs) if not hasattr(ours, n)}
    assert missing == listed_under("What is left out", root)


def test_signatures_are_jiebas(owners, root):
    differing = set()
    for theirs, ours in owners:
        for name in public_names(theirs):
            if callable(getattr(ours, name, None)):
                # jieba's list functions pass all their arguments on.
                original = getattr(theirs, name.replace("lcut", "cut"))
                if parameters(getattr(ours, name)) != parameters(original):
                    differing.add(name)
    assert differing == {"Tokenizer"}  # which has more arguments
    assert differing <= listed_under("What differs", root)
