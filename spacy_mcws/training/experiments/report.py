"""From the experiments' results to a page and its figures."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import StrictUndefined, Template

from ...evaluation.scores import markdown_table
from ...files.storage import write_bytes
from . import published
from .experiment import BATCH_CHARS, LEARN_RATE
from .figures import draw_convergence, draw_sentences
from .jobs import BY_SENTENCE, NAME_CRITERIA, NAMES, TRADITIONAL
from .probe import PASSAGE_LENGTH
from .published import MODELS, SCORES
from .verdicts import Difference

_COMPARED = ("model-1", "model-1+adv")


def write_report(results: Mapping[str, Any], folder: Path) -> None:
    report = Report(results)
    draw_convergence(report.runs["model-1"][0]["dev_curve"], folder / "paper-convergence.png")
    models = {MODELS[name]: report.sentence_f1(name) for name in _COMPARED}
    draw_sentences(report.sentence_f1("bilstm"), models, folder / "paper-sentences.png")
    write_bytes(folder / "paper.md", report.page().encode())


class Report:
    def __init__(self, results: Mapping[str, Any]) -> None:
        self.results = results
        self.runs: dict[str, list[dict]] = results["runs"]
        self.corpora: list[str] = list(results["train_chars"])
        self.targets: list[str] = list(self.runs["model-1"][0]["transfer"])

    def page(self) -> str:
        source = (files(__package__) / "report.md.jinja").read_text("utf-8")
        template = Template(source, undefined=StrictUndefined, keep_trailing_newline=True)
        seconds = sum(run["cpu_seconds"] for runs in self.runs.values() for run in runs)
        return template.render(
            report=self,
            budget=self.results["budget"],
            n_seeds=len(self.runs["model-1"]),
            n_chars=sum(self.results["train_chars"].values()),
            cpu_minutes=round(seconds / 60),
            batch_chars=BATCH_CHARS,
            learn_rate=LEARN_RATE,
            passage_length=PASSAGE_LENGTH,
            by_sentence=BY_SENTENCE,
            weibo=published.TO_WEIBO,
        )

    def by_seed(
        self, name: str, corpora: Iterable[str], part: str = "test", score: str = "f1"
    ) -> list[float]:
        """The mean over the corpora. One with no unknown word has no OOV recall."""
        values = ([run[part][corpus][score] for corpus in corpora] for run in self.runs[name])
        known = ([value for value in row if value is not None] for row in values)
        return [fmean(row) for row in known if row]

    def mean(
        self, name: str, corpora: Iterable[str], part: str = "test", score: str = "f1"
    ) -> float | None:
        values = self.by_seed(name, corpora, part, score)
        return fmean(values) if values else None

    def sentence_f1(self, name: str) -> list[int]:
        return self.runs[name][0]["sentence_f1"][BY_SENTENCE]

    def gain(self, name: str, over: str, corpora: Iterable[str] = ()) -> Difference:
        return Difference.between(*(self.by_seed(n, corpora or self.corpora) for n in (name, over)))

    def verdicts(self) -> str:
        header = ["claim", "comparison", "paper", "here", "verdict"]
        rows = (
            [claim, compared, theirs and f"{theirs:+.2f}", ours, f"**{ours.verdict(sign)}**"]
            for claim, compared, theirs, ours, sign in self._claims()
        )
        return markdown_table(header, rows)

    def _claims(self) -> Iterator[tuple[str, str, float | None, Difference, int]]:
        for claim, name, over, sign in (
            ("Joint training beats single corpora", "model-1", "bilstm", 1),
            ("A deeper network alone does not help", "stacked-bilstm", "bilstm", -1),
            ("ADV helps a little", "model-1+adv", "model-1", 1),
        ):
            compared = f"{MODELS[name]} − {MODELS[over]}"
            yield claim, compared, published.gain(name, over), self.gain(name, over), sign
        probes = ([run["probe"] for run in self.runs[name]] for name in reversed(_COMPARED))
        claim = "ADV hides the criterion from the shared layer"
        yield claim, "the probe's accuracy, with − without", None, Difference.between(*probes), -1

        compared = "frozen Model-I − Bi-LSTM"
        alone, moved = published.TO_TRADITIONAL_MEAN
        ours = Difference.between(
            self.by_seed("simplified-transfer", TRADITIONAL, "transfer"),
            self.by_seed("bilstm", TRADITIONAL),
        )
        yield "Transfer to Traditional corpora helps", compared, moved - alone, ours, 1
        if self.targets:
            alone, moved = published.TO_WEIBO
            runs = (self.by_seed(name, self.targets, "transfer") for name in ("model-1", "bilstm"))
            ours = Difference.between(*runs)
            yield "Transfer to informal text helps", compared, moved - alone, ours, 1

    def table_3(self) -> str:
        rows = (
            [
                f"{label} ({len(self.runs[name])})" if score == "precision" else "",
                short,
                *(self.mean(name, [corpus], score=score) for corpus in self.corpora),
                self.mean(name, self.corpora, score=score),
                theirs,
            ]
            for name, label in MODELS.items()
            for (score, short), theirs in zip(SCORES.items(), published.MEANS[name], strict=True)
        )
        return markdown_table(["model (seeds)", "", *self.corpora, "mean", "paper's mean"], rows)

    def same_test_sets(self) -> str:
        columns = [(i, name) for i, name in enumerate(published.F1_SETS) if name in self.corpora]
        header = [f"{corpus}, {who}" for _, corpus in columns for who in ("here", "paper")]
        rows = (
            [label, *(f for i, c in columns for f in (self.mean(name, [c]), published.F1[name][i]))]
            for name, label in MODELS.items()
        )
        return markdown_table(["F", *header], rows)

    def probes(self) -> str:
        rows = (
            [
                MODELS[name],
                *(fmean(run["probe"] for run in self.runs[n]) for n in (name, f"{name}+adv")),
            ]
            for name in ("model-1", "model-2", "model-3")
        )
        return markdown_table(["accuracy, %", "without ADV", "with ADV"], rows)

    def sentence_counts(self) -> str:
        rows = []
        for name in _COMPARED:
            pairs = list(zip(self.sentence_f1(name), self.sentence_f1("bilstm"), strict=True))
            better, worse = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
            rows.append([MODELS[name], better, len(pairs) - better - worse, worse])
        return markdown_table(["sentences", "better than the Bi-LSTM", "the same", "worse"], rows)

    def names(self) -> str:
        columns = [(c, name) for c in NAME_CRITERIA for name in ("bilstm", *_COMPARED)]
        cuts = (self.runs[name][0]["names"][criterion] for criterion, name in columns)
        header = [f"{criterion}, {MODELS[name]}" for criterion, name in columns]
        return markdown_table(["name", *header], zip(NAMES, *cuts, strict=True))

    def table_5(self) -> str:
        rows = (
            [
                corpus,
                self.mean("bilstm", [corpus]),
                self.mean("simplified-transfer", [corpus], "transfer"),
                *published.TO_TRADITIONAL[corpus],
            ]
            for corpus in TRADITIONAL
        )
        header = ["F", "Bi-LSTM", "frozen Model-I", "paper's Bi-LSTM", "paper's frozen Model-I"]
        return markdown_table(header, rows)

    def table_7(self) -> str:
        rows = (
            [corpus, label, *(self.mean(name, [corpus], "transfer", score) for score in SCORES)]
            for corpus in self.targets
            for name, label in (("bilstm", "Bi-LSTM"), ("model-1", "frozen Model-I"))
        )
        return markdown_table(["corpus", "model", *SCORES.values()], rows)

    def scripts(self) -> str:
        simplified = [corpus for corpus in self.corpora if corpus not in TRADITIONAL]
        rows = []
        for label, corpora in (
            ("Simplified corpora", simplified),
            ("Traditional corpora", TRADITIONAL),
            ("all", self.corpora),
        ):
            gain = self.gain("traditional-input", "model-1", corpora)
            verdict = gain.verdict(1)
            finding = {"holds": "better", "does not hold": "worse"}.get(verdict, verdict)
            means = (self.mean(name, corpora) for name in ("model-1", "traditional-input"))
            rows.append([label, *means, gain, f"**{finding}**"])
        return markdown_table(["mean F", "folded", "converted", "difference", "converted is"], rows)
