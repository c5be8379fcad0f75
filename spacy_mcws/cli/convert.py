"""The command `mcws convert`."""

from pathlib import Path

import click
from click import option

from ..errors import McwsError, check_choice
from . import options
from .streams import check_output, write


@click.command(epilog=options.FILES)
@options.files
@option("--to", default="traditional", help="traditional or simplified.")
@option("--localize", is_flag=True, help="Also write the region's words and quotation marks.")
@option("--topic", default="auto", help="For --localize: auto (by the text), computing or general.")
@option("--region", help="tw or hk. Default: the model's.")
@option("--forms", help="common or standard. Default: the model's.")
@option("--prefer", help="Forms of free variants, such as 週佈.")
@option("--phrases", type=options.PATH, help="Lines of a phrase and its Traditional form.")
@option("--glossary", type=options.PATH, help="Lines of a term and what --localize writes for it.")
@option(
    "--report", type=options.PATH, help="List the swaps of --localize in this file, as a glossary."
)
@option(
    "--format",
    default="auto",
    help="auto (by extension), text, markdown, html, json, jsonl, yaml, po, properties, android, "
    "strings, srt, vtt, ass or epub.",
)
@option(
    "--jsonl", is_flag=True, help="Read plain text, and write each line's alternatives as JSON."
)
@options.model
@options.encoding
@options.n_process
@options.output
@option(
    "--output-dir",
    type=options.PATH,
    help="A folder for the converted files. Inputs may then be folders.",
)
def convert(
    files: list[Path],
    to: str,
    localize: bool,
    topic: str,
    region: str | None,
    forms: str | None,
    prefer: str | None,
    phrases: Path | None,
    glossary: Path | None,
    report: Path | None,
    format: str,
    jsonl: bool,
    model: str | None,
    encoding: str,
    n_process: int,
    output: Path | None,
    output_dir: Path | None,
) -> None:
    """Convert text and files between the scripts, or localize them."""
    from ..conversion.documents.formats import FORMATS, extension_of, format_named
    from ..conversion.load_normalizer import load_normalizer
    from ..conversion.report import SwapReport
    from ..conversion.topics import TOPICS
    from .convert_entries import add_glossary, add_phrases
    from .convert_files import ConvertJob, convert_into_folder, convert_into_one
    from .folders import Plan

    check_choice("script", to, ("traditional", "simplified"))
    check_choice("topic", topic, TOPICS)
    check_choice("format", format_named(format) or format, ("auto", *FORMATS))
    given: dict[str, object] = {"--localize": localize, "--glossary": glossary, "--jsonl": jsonl}
    given |= {"--phrases": phrases, "--forms": forms, "--prefer": prefer, "--output": output}
    given |= {"--to simplified": to == "simplified", "--output-dir": output_dir}
    given |= {"--format": format not in ("auto", "text"), "--topic": topic != "auto"}
    given |= {"--report": report, "--n-process": n_process > 1}
    _check_together({name for name, value in given.items() if value})
    chosen = format_named("text" if jsonl else format)  # None leaves it to each file's extension
    if output_dir is None:
        check_output(output, files, phrases, glossary)
    if report is not None:
        check_output(report, files, phrases, glossary)
        if output is not None and output.resolve() == report.resolve():
            raise McwsError("--report and --output name the same file.")

    normalizer = load_normalizer(model)
    if region is not None:
        normalizer.region = region
    if forms is not None:
        normalizer.forms = forms
    if prefer is not None:
        normalizer.prefer = [char for char in prefer if char not in ",，、 "]
    locale = "cn" if to == "simplified" else normalizer.region
    if phrases is not None:
        add_phrases(normalizer, phrases, encoding)
    if glossary is not None:
        add_glossary(normalizer, glossary, encoding, locale)
    swaps = SwapReport() if report else None
    job = ConvertJob(normalizer, locale, topic if localize else None, jsonl, swaps)
    job.rewrite("")  # a pipeline that cannot do this says so before anything is read

    def is_wanted(path: Path) -> bool:
        return bool(chosen or format_named(extension_of(path)))

    if output_dir is None:
        convert_into_one(job, files, chosen, encoding, n_process, output)
    else:
        plan = Plan(files or [], output_dir, is_wanted, [phrases, glossary])
        if report is not None:
            check_output(report, list(plan.sources.values()))
        convert_into_folder(job, plan, chosen, encoding)
    if swaps:
        write(swaps.lines(), report, files)


_EXCLUSIVE = {
    "--to simplified": ("--phrases", "--forms", "--prefer", "--jsonl"),
    "--jsonl": ("--localize", "--format", "--output-dir"),
    "--report": ("--n-process",),
    "--output": ("--output-dir",),
}


def _check_together(given: set[str]) -> None:
    for name in given & _EXCLUSIVE.keys():
        for other in given.intersection(_EXCLUSIVE[name]):
            raise McwsError(f"{name} and {other} do not go together.")
    for name in given & {"--glossary", "--topic", "--report"} if "--localize" not in given else ():
        raise McwsError(f"{name} needs --localize. Plain conversion takes only --phrases.")
