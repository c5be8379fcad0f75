"""The README and the manual are true: examples run, figures are the results', and links resolve.

A page's examples run in order, in one namespace and one empty folder, each as a test of its own.

- A `python` block runs.
- In a `console` block, bash runs each `$ command`. It must print the lines below it, in which `...`
  stands for any text, and must succeed unless they say "Error".
- A block whose fence has `title="words.txt"` is written to that file.
- An `sh` block installs, trains or runs a benchmark. It is not run, but the commands, options,
  scripts, workflows and extras that it names must exist.

An example that needs an optional package is skipped without it. For figures see scripts/figures.
"""

import configparser
import doctest
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import chdir
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
import spacy
import srsly

from spacy_mcws.cli.app import app

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "docs/results"
FIGURES = runpy.run_path(str(ROOT / "scripts/figures"))
PAGES = {page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in FIGURES["pages"]()}
PIPELINES = sorted(setup.parent.name for setup in ROOT.glob("pipelines/*/setup.py"))
GENERATED = {"docs/paper/paper.md"}
FENCE = re.compile(r"^( *)```(\w*)(.*)\n((?s:.*?))^\1```$", re.MULTILINE)
OPTIONAL = "jieba|kenlm|pandas|ray|sklearn|spacy_pkuseg|spacy_transformers|torch|zh_core_web_sm"
MISSING = re.compile(
    rf"(?:No module named|Can't find model) '({OPTIONAL})'|needs (\S+), which is not installed"
)


class Block(NamedTuple):
    page: str
    line: int
    language: str
    file: str | None
    text: str


def blocks(page, text):
    for fence in FENCE.finditer(text):
        title = re.search('title="(.+)"', fence[3])
        line = text.count("\n", 0, fence.start()) + 1
        yield Block(page, line, fence[2], title and title[1], dedent(fence[4]))


def each_block(*languages):
    found = [block for page, text in PAGES.items() for block in blocks(page, text)]
    return pytest.mark.parametrize(
        "block",
        [
            pytest.param(b, id=f"{b.page}:{b.line}", marks=pytest.mark.xdist_group(b.page))
            for b in found
            if b.language in languages and not b.file
        ],
    )


class Reader:
    """Follows a page from its top, so that any one example can be tested alone."""

    def __init__(self, page, text, folder):
        self.unread = list(blocks(page, text))
        self.folder = folder
        self.namespace = {"__name__": "__main__"}
        self.errors = {}
        self.missing = {}

    def check(self, block):
        while self.unread and self.unread[0].line <= block.line:
            self.follow(self.unread.pop(0))
        if block in self.missing:
            pytest.skip(f"needs {self.missing[block]}")
        if block in self.errors:
            raise self.errors[block]

    def follow(self, block):
        before = dict(self.namespace)
        try:
            with chdir(self.folder):
                if block.file:
                    Path(block.file).parent.mkdir(parents=True, exist_ok=True)
                    Path(block.file).write_bytes(block.text.encode())
                elif block.language == "python":
                    code = compile("\n" * block.line + block.text, ROOT / block.page, "exec")
                    exec(code, self.namespace)
                elif block.language == "console":
                    run_console(block.text)
        except Exception as error:
            if needed := self.needed_by(error):
                self.missing[block] = needed
                self.namespace = before
            else:
                self.errors[block] = error

    def needed_by(self, error):
        """The optional package that an example lacks, itself or through one that it continues."""
        if found := MISSING.search(str(error)):
            return found[1] or found[2]
        if isinstance(error, NameError):
            assigns = re.compile(rf"^{error.name} =", re.MULTILINE)
            return next((what for b, what in self.missing.items() if assigns.search(b.text)), None)
        return None


def run_console(text):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    assert examples, "A console block has commands that start with `$ `."
    for command, expected in examples:
        result = subprocess.run(
            [shutil.which("bash"), "-o", "pipefail", "-c", command],
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        report = f"$ {command}\n{result.stdout}"
        if not doctest.OutputChecker().check_output(expected, result.stdout, doctest.ELLIPSIS):
            raise AssertionError(f"{report}The page has:\n{expected}")
        if bool(result.returncode) != ("Error" in expected):
            raise AssertionError(f"{report}Its exit status is {result.returncode}.")


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    current = {}

    def of(page):
        if page not in current:
            current.clear()  # A page's namespace holds several pipelines.
            current[page] = Reader(page, PAGES[page], tmp_path_factory.mktemp("page"))
        return current[page]

    return of


@each_block("python", "console")
def test_the_example_runs(block, reader, local_ray):
    if block.language == "console" and not shutil.which("bash"):
        pytest.skip("needs bash")
    reader(block.page).check(block)


def test_a_missing_package_skips_its_own_example_and_a_wrong_one_fails(tmp_path):
    codes = [
        "x = 1",
        "x = 2\ny = 3\nraise ModuleNotFoundError(\"No module named 'ray'\")",
        "assert y == 3",
        "assert x == 1",
        "import no_such_package",
        "assert z == 3",
    ]
    page = "".join(f"```python\n{code}\n```\n" for code in codes)
    reader = Reader("page.md", page, tmp_path)
    found = list(blocks("page.md", page))
    with pytest.raises(NameError):
        reader.check(found[-1])
    assert list(reader.missing) == found[1:3]
    assert list(reader.errors) == found[4:]


@each_block("sh")
def test_the_commands_name_what_exists(block):
    project = srsly.read_yaml(ROOT / "project.yml")
    steps = {command["name"] for command in project["commands"]} | set(project.get("workflows", ()))
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    commands = app.commands
    text = block.text.replace("\\\n", " ")

    for path in re.findall(r"(?<![\w/])(?:\./)?((?:scripts|benchmarks|configs)/[\w./-]+)", text):
        assert (ROOT / path).exists()
    for name in re.findall(r"pipelines/(\w+)", text):
        assert (ROOT / "pipelines" / name / "setup.py").exists()
    for extras in re.findall(r"(?:\.|spacy-mcws)\[(.+?)\]", text):
        assert set(extras.split(",")) <= set(setup["options.extras_require"])
    assert set(re.findall(r"spacy project run ([\w-]+)", text)) <= steps
    assert set(re.findall(r"--vars\.(\w+)", text)) <= set(project["vars"])
    for arguments in re.findall(r"(?<![\w-])mcws ([^|&>#\n]+)", text):
        name, *rest = shlex.split(arguments)
        known = {o for param in commands[name].params for o in param.opts + param.secondary_opts}
        assert {word for word in rest if re.match("--?[a-z]", word)} <= known | {"--help"}


def prose(page):
    """The page with spaces in place of its code, so that offsets hold."""
    return FENCE.sub(lambda fence: re.sub(".", " ", fence[0]), PAGES[page])


@pytest.mark.parametrize("page", PAGES)
def test_each_figure_is_that_of_the_results(page):
    found = FIGURES["figures"](PAGES[page])
    written = [(figure.address, figure.text) for figure in found]
    measured = [(figure.address, FIGURES["measured"](figure, RESULTS)) for figure in found]
    assert written == measured, "Run scripts/figures."


@pytest.mark.parametrize("page", sorted(PAGES.keys() - GENERATED))
def test_no_table_has_a_figure_that_is_not_tied_to_the_results(page):
    """A table of settings, or of a paper's own figures, follows `<!-- not measured here -->`."""
    tied = {figure.start for figure in FIGURES["figures"](PAGES[page])}
    cell = re.compile(r"(?<=\|)[ *]*([-+]?[\d,]+\.\d+)(?![.\d])[^|\n]{0,8}\|")
    loose = [
        number[1]
        for table in re.finditer(r"^(<!-- not measured here -->\n)?(\|.*\n)+", prose(page), re.M)
        for number in cell.finditer(table.string, *table.span())
        if not table[1] and number.start(1) not in tied
    ]
    assert not loose


def test_a_figure_is_rewritten_from_its_own_cell(tmp_path):
    (tmp_path / "docs/results").mkdir(parents=True)
    (tmp_path / "docs/results/f.json").write_text('{"a": {"x": 1.234, "y": 5678}}')
    page = (
        "<!-- figures: f/{{row}}/{{column}} -->\n| | x | Y<!--y--> |\n|-|-|-|\n| `a` | {} | {} |\n"
    )
    page += "\nIt is {}<!--f/a/y*1e-3-->k.\n"
    (tmp_path / "README.md").write_text(page.format("**5678.00**", "1,234", "0.0"))
    assert FIGURES["rewrite"](tmp_path) == []
    assert (tmp_path / "README.md").read_text() == page.format("**1.23**", "5,678", "5.7")


def anchors(path):
    text = FENCE.sub("", path.read_text("utf-8"))
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)(.+?)\)", re.sub("`[^`\n]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]


@pytest.mark.parametrize("name", PIPELINES)
def test_the_readme_lists_the_criteria_of_each_pipeline(name):
    cell = re.search(rf"^\| `{name}` \|(.+?)\|", PAGES["README.md"], re.MULTILINE)[1]
    criteria = re.findall("`(.+?)`", cell)
    tokenizer = spacy.load(name).tokenizer
    assert (criteria[0], set(criteria)) == (tokenizer.criterion, set(tokenizer.criteria))


@pytest.mark.parametrize("name", PIPELINES)
def test_the_published_accuracy_is_that_of_the_shipped_weights(name, shared):
    from spacy_mcws.evaluation.scores import score
    from spacy_mcws.files.formats import read_sentences

    published = json.loads((RESULTS / "accuracy.json").read_bytes())[name]
    tokenizer = spacy.load(name).tokenizer
    measured = {}
    for criterion in published.keys() & set(tokenizer.criteria):
        gold = list(read_sentences(shared / "corpora" / criterion / "test.txt"))
        cuts = [tokenizer.cut("".join(words), criterion) for words in gold]
        measured[criterion] = score(gold, cuts).f1
    assert "ctb" in measured
    assert measured == pytest.approx({key: published[key] for key in measured}, abs=0.01)
