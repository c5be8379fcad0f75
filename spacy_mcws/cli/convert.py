"""The command `mcws convert`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import McwsError, check_choice
from .options import Encoding, Files, Model, Output
from .streams import check_output, write


def convert(
    files: Files = None,
    to: Annotated[str, Option(help="traditional or simplified.")] = "traditional",
    localize: Annotated[
        bool, Option("--localize", help="Also write the region's words and quotation marks.")
    ] = False,
    topic: Annotated[
        str, Option(help="For --localize: auto (by the files' text), computing or general.")
    ] = "auto",
    region: Annotated[str | None, Option(help="tw or hk. Default: the model's.")] = None,
    forms: Annotated[str | None, Option(help="common or standard. Default: the model's.")] = None,
    prefer: Annotated[str | None, Option(help="Forms of free variants, such as 週佈.")] = None,
    phrases: Annotated[
        Path | None, Option(help="Lines of a phrase and its Traditional form.")
    ] = None,
    glossary: Annotated[
        Path | None, Option(help="Lines of a term and what --localize writes for it.")
    ] = None,
    report: Annotated[
        Path | None, Option(help="List the swaps of --localize in this file, as a glossary.")
    ] = None,
    format: Annotated[
        str,
        Option(
            help="auto (by extension), text, markdown, html, json, jsonl, yaml, po, properties, "
            "android, strings, srt, vtt, ass or epub."
        ),
    ] = "auto",
    jsonl: Annotated[
        bool, Option("--jsonl", help="Read plain text, and write each line's alternatives as JSON.")
    ] = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
    n_process: Annotated[
        int, Option(min=1, max=256, help="Worker processes, for long plain text.")
    ] = 1,
    output: Output = None,
    output_dir: Annotated[
        Path | None, Option(help="A folder for the converted files. Inputs may then be folders.")
    ] = None,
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
    _check_together({option for option, value in given.items() if value})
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


def _check_together(options: set[str]) -> None:
    for option in options & _EXCLUSIVE.keys():
        for other in options.intersection(_EXCLUSIVE[option]):
            raise McwsError(f"{option} and {other} do not go together.")
    for option in (
        options & {"--glossary", "--topic", "--report"} if "--localize" not in options else ()
    ):
        raise McwsError(f"{option} needs --localize. Plain conversion takes only --phrases.")
