"""docs/interface.md lists what is public: each name is there as written, and none is missing."""

import ast
import configparser
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import spacy
from spacy.tokens import Doc, Span, Token

import spacy_mcws
from spacy_mcws.cli.app import app

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/interface.md").read_text("utf-8")
MANUAL = "".join(p.read_text("utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
FIRST_CELLS = "".join(re.findall(r"^\|([^|]+)\|", PAGE, re.MULTILINE))
NAMES = re.findall("`(.+?)`", FIRST_CELLS)


def listed(pattern):
    names = [name for name in NAMES if re.match(pattern, name)]
    assert names
    return names


@pytest.fixture(scope="module")
def objects():
    nlp = spacy.load("zh_mcws_open")
    component = spacy.blank("zh").add_pipe("mcws_normalizer")
    tokenizer = nlp.tokenizer
    return {
        "tokenizer": tokenizer,
        "normalizer": tokenizer.normalizer,
        "component": component,
    }


def find(path, objects):
    head, *attributes = path.split(".")
    if head not in objects:
        return resolve_name(f"spacy_mcws.{path}" if head == "jieba" else path)
    found = objects[head]
    for attribute in attributes:
        found = getattr(found, attribute)
    return found


@pytest.mark.parametrize("name", listed(r"(spacy_mcws|jieba|tokenizer|normalizer|component)[.(]"))
def test_a_name_resolves_and_has_its_signature(name, objects):
    path, parenthesis, parameters = name.partition("(")
    found = find(path, objects)
    if parenthesis:
        written = inspect.signature(eval(f"lambda {parameters[:-1]}: None")).parameters
        actual = inspect.signature(found).parameters
        assert list(map(str, written.values())) == [
            str(parameter.replace(annotation=parameter.empty)) for parameter in actual.values()
        ]


@pytest.mark.parametrize("name", listed(r"(Doc|Span|Token)\._\."))
def test_an_extension_is_registered(name, objects):
    owner, extension = name.split("._.")
    assert {"Doc": Doc, "Span": Span, "Token": Token}[owner].has_extension(extension)


@pytest.mark.parametrize("key", listed(r"(nlp|initialize)\.tokenizer\."))
def test_a_config_key_is_a_parameter(key, objects):
    block, _, name = key.rpartition(".")
    normalizer = type(objects["normalizer"])
    readers = {
        "nlp.tokenizer": [spacy.registry.tokenizers.get("spacy-mcws.Tokenizer.v1")],
        "nlp.tokenizer.normalizer": [normalizer, normalizer.__base__],
        "initialize.tokenizer": [objects["tokenizer"].initialize],
    }
    assert any(name in inspect.signature(reader).parameters for reader in readers[block])


def test_the_registered_names_are_listed_and_resolve():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    registered = set()
    for group, lines in setup["options.entry_points"].items():
        for name, target in re.findall(r"(\S+) = (\S+)", lines):
            if group.startswith("spacy_"):
                registered.add(name)
                assert callable(resolve_name(target))
                assert spacy.registry.get(group.removeprefix("spacy_"), name)
    assert set(listed(r"spacy-mcws\.|mcws_")) == registered
    assert set(re.findall(r"spacy-mcws\.\w+\.v\d", MANUAL)) <= registered


def test_the_commands_are_listed():
    commands = app.commands
    assert set(listed("mcws ")) == {f"mcws {name}" for name in commands}


def test_the_package_exports_and_the_manual_uses_only_what_is_listed():
    used = {f"spacy_mcws.{name}" for name in spacy_mcws.__all__}
    for code in re.findall(r"^```python\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("spacy_mcws"):
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
        used |= set(re.findall(r"\b(?:tokenizer|normalizer)\.\w+(?=\()", code))
    assert not used - {name.partition("(")[0] for name in NAMES}
