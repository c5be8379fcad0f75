import pytest
from weasel.util import load_project_config


@pytest.fixture(scope="module")
def project_file(root):
    return load_project_config(root)


def test_no_command_calls_the_project_again(project_file):
    lines = [line for command in project_file["commands"] for line in command["script"]]
    assert all(line.startswith("python -P -m spacy_mcws.training ") for line in lines)
    assert all(line.count("python") == 1 for line in lines)


@pytest.mark.parametrize("workflow", ["all", "distill", "open", "paper", "lstm-converter"])
def test_each_output_has_one_producer_that_runs_before_it_is_read(project_file, workflow):
    commands, made = {command["name"]: command for command in project_file["commands"]}, []
    for step in map(commands.get, project_file["workflows"][workflow]):
        for path in step.get("deps", ()):
            is_made = any(f"{path}/".startswith(f"{output}/") for output in made)
            assert is_made or not path.startswith("work/"), (step["name"], path)
        made += step.get("outputs", ())
    assert len(made) == len(set(made)) > 2
