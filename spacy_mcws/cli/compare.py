"""The command `mcws compare`."""

from typing import Annotated

from typer import Option

from . import options
from .cutters import Additions, chosen_criteria, open_cutter
from .streams import check_output, input_lines, write


def compare(
    files: options.Files = None,
    criterion: options.Criteria = None,
    html: Annotated[bool, Option("--html", help="One self-contained page.")] = False,
    user_words: options.Words = None,
    forced_words: options.ForcedWords = None,
    hints: options.Hints = None,
    patterns: options.Patterns = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
    output: options.Output = None,
) -> None:
    """Show where criteria disagree."""
    from .comparison import as_page, as_text, compare_lines

    additions = Additions(hints, user_words, forced_words, patterns)
    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, None, additions, encoding)
    criteria = chosen_criteria(cutter, criterion)
    lines = compare_lines(cutter, input_lines(files, encoding, cutter.max_length), criteria)
    write(as_page(lines, criteria) if html else as_text(lines), output, files)
