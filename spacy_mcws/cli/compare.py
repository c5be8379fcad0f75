"""The command `mcws compare`."""

from collections.abc import Sequence
from pathlib import Path

import click
from click import option

from . import options
from .cutters import Additions, chosen_criteria, open_cutter
from .streams import check_output, input_lines, write


@click.command(epilog=options.FILES)
@options.files
@options.criteria
@option("--html", is_flag=True, help="One self-contained page.")
@options.additions
@options.model
@options.encoding
@options.output
def compare(
    files: list[Path],
    criterion: Sequence[str],
    html: bool,
    user_words: Sequence[Path],
    forced_words: Sequence[Path],
    hints: Sequence[Path],
    patterns: Sequence[str],
    model: str | None,
    encoding: str,
    output: Path | None,
) -> None:
    """Show where criteria disagree."""
    from .comparison import as_page, as_text, compare_lines

    additions = Additions(hints, user_words, forced_words, patterns)
    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, None, additions, encoding)
    criteria = chosen_criteria(cutter, criterion)
    lines = compare_lines(cutter, input_lines(files, encoding, cutter.max_length), criteria)
    write(as_page(lines, criteria) if html else as_text(lines), output, files)
