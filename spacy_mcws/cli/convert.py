"""The command `mcws convert`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import McwsError, check_choice
from .options import Encoding, Files, Model, Output
from .streams import check_output, list_encoding

if TYPE_CHECKING:
    from ..conversion.normalizer import TextNormalizer


def convert(
    files: Files = None,
    to: Annotated[str, Option(help="traditional or simplified.")] = "traditional",
    localize: Annotated[
        bool, Option("--localize", help="Also write the region's words and quotation marks.")
    ] = False,
    region: Annotated[str | None, Option(help="tw or hk. Default: the model's.")] = None,
    forms: Annotated[str | None, Option(help="common or standard. Default: the model's.")] = None,
    prefer: Annotated[str | None, Option(help="Forms of free variants, such as 週佈.")] = None,
    phrases: Annotated[
        Path | None, Option(help="Lines of a phrase and its Traditional form.")
    ] = None,
    glossary: Annotated[
        Path | None, Option(help="Lines of a term and what --localize writes for it.")
    ] = None,
    format: Annotated[
        str, Option(help="auto (by extension), text, markdown, html, json, jsonl, po, srt or ass.")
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
    from ..conversion.load_normalizer import load_normalizer
    from .convert_files import ConvertJob, choose_format, convert_into_folder, convert_into_one

    check_choice("script", to, ("traditional", "simplified"))
    given: dict[str, object] = {"--localize": localize, "--glossary": glossary, "--jsonl": jsonl}
    given |= {"--phrases": phrases, "--forms": forms, "--prefer": prefer, "--output": output}
    given |= {"--to simplified": to == "simplified", "--output-dir": output_dir}
    given |= {"--format": format not in ("auto", "text")}
    _check_together({option for option, value in given.items() if value})
    chosen = choose_format("text" if jsonl else format)
    if output_dir is None:
        check_output(output, files, phrases, glossary)

    normalizer = load_normalizer(model)
    if region is not None:
        normalizer.region = region
    if forms is not None:
        normalizer.forms = forms
    if prefer is not None:
        normalizer.prefer = [char for char in prefer if char not in ",，、 "]
    _add_entries(normalizer, phrases, glossary, encoding)
    task = "jsonl" if jsonl else "localize" if localize else to
    job = ConvertJob(normalizer, task)
    job.rewrite("")  # a pipeline that cannot do this says so before anything is read
    if output_dir is None:
        convert_into_one(job, files, chosen, encoding, n_process, output)
    else:
        convert_into_folder(job, files or [], chosen, encoding, output_dir, [phrases, glossary])


_EXCLUSIVE = {
    "--to simplified": ("--localize", "--phrases", "--forms", "--prefer", "--jsonl"),
    "--jsonl": ("--localize", "--format", "--output-dir"),
    "--output": ("--output-dir",),
}


def _check_together(options: set[str]) -> None:
    for option in options & _EXCLUSIVE.keys():
        for other in options.intersection(_EXCLUSIVE[option]):
            raise McwsError(f"{option} and {other} do not go together.")
    if "--glossary" in options and "--localize" not in options:
        raise McwsError("--glossary needs --localize. Plain conversion takes --phrases.")


def _add_entries(
    normalizer: "TextNormalizer", phrases: Path | None, glossary: Path | None, encoding: str
) -> None:
    from ..conversion.entry_files import read_entries
    from ..conversion.phrases import check_phrase, check_term

    def read(path: Path, check: Callable[[str, str], None]) -> dict[str, str]:
        converter = normalizer.rewriter.converter
        return read_entries(path, list_encoding(path, encoding), check, converter)

    if phrases is not None:
        normalizer.add_phrases(read(phrases, check_phrase))
    if glossary is not None:
        normalizer.add_glossary(read(glossary, check_term))
