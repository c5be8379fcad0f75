import shlex

import pytest
import spacy
from click.testing import CliRunner

from spacy_mcws.cli.app import app
from spacy_mcws.model.sources import default_source


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def invoke():
    def invoke(command, stdin=""):
        return CliRunner().invoke(app, shlex.split(command), input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def mcws(invoke):
    """Runs a command in this process, and gives its stdout."""

    def mcws(command, stdin=""):
        result = invoke(command, stdin)
        assert result.exit_code == 0, result.output
        return result.stdout_bytes.decode()

    return mcws


@pytest.fixture(scope="session")
def default_nlp():
    return spacy.load(default_source())
