from collections import Counter

import pytest
import srsly
from weasel.util import load_project_config, parse_config_overrides, split_command


@pytest.fixture(scope="module")
def steps_of(root):
    """The commands that a workflow comes down to, through those that run another."""

    def steps_of(name, overrides=None):
        project = load_project_config(root, overrides=overrides or {})
        commands = {command["name"]: command for command in project["commands"]}
        for command in map(commands.get, project["workflows"][name]):
            if "outputs" in command or command.get("no_skip"):
                yield command
                continue
            for line in map(split_command, command["script"]):
                inner, _, *options = line[line.index("run") + 1 :]
                yield from steps_of(inner, parse_config_overrides(options, env_var=None))

    return steps_of


def test_no_step_is_written_twice(root):
    project = srsly.read_yaml(root / "project.yml")
    lines = [line for command in project["commands"] for line in command["script"]]
    assert max(Counter(lines).values()) == 1
    assert max(map(len, (root / "project.yml").read_text("utf-8").splitlines())) <= 120


def test_the_package_stays_small(root):
    assert len(list(root.glob("spacy_mcws/*.py"))) <= 6
    assert len(list(root.glob("spacy_mcws/*/__init__.py"))) <= 12


@pytest.mark.parametrize("workflow", ["all", "distill", "open", "paper", "lstm-converter"])
def test_each_output_has_one_producer_that_runs_before_it_is_read(steps_of, workflow):
    made = []
    for step in steps_of(workflow):
        for path in step.get("deps", ()):
            is_made = any(f"{path}/".startswith(f"{output}/") for output in made)
            assert is_made or not path.startswith("work/"), (step["name"], path)
        made += step.get("outputs", ())
    assert len(made) == len(set(made)) > 2


def test_one_pipeline_does_not_make_spacy_forget_the_others_steps(steps_of):
    """spaCy's lock file has one entry for each name."""
    scripts = {}
    for workflow in ("all", "distill", "open"):
        for step in steps_of(workflow):
            if not step.get("no_skip"):
                assert scripts.setdefault(step["name"], step["script"]) == step["script"]
