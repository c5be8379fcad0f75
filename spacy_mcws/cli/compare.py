"""The command `mcws compare`."""

from collections.abc import Sequence
from pathlib import Path

import click
from click import option

from . import options
from .cutters import Additions, chosen_criteria, open_cutter, with_additions
from .streams import check_output, input_lines, write


@click.command(epilog=options.FILES)
@options.files
@options.criteria
@option("--html", is_flag=True, help="One self-contained page.")
@with_additions
@options.model
@options.encoding
@options.output
def compare(
    files: list[Path],
    criterion: Sequence[str],
    html: bool,
    additions: Additions,
    model: str | None,
    encoding: str,
    output: Path | None,
) -> None:
    """Show where criteria disagree."""
    from .comparison import as_page, as_text, compare_lines

    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, None, additions, encoding)
    criteria = chosen_criteria(cutter, criterion)
    lines = compare_lines(cutter, input_lines(files, encoding, cutter.max_length), criteria)
    write(as_page(lines, criteria) if html else as_text(lines), output, files)
