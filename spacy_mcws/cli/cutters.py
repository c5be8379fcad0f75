"""From a command's options to a cutter. spaCy is imported only for the torch engine."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..errors import check_choice
from . import options
from .streams import check_file

if TYPE_CHECKING:
    from ..model.cutter import Cutter


class Additions(NamedTuple):
    """The user's dictionaries and patterns. Of the dictionaries, a later one wins."""

    hints: Sequence[Path] | None
    user_words: Sequence[Path] | None
    forced_words: Sequence[Path] | None
    patterns: Sequence[str] | None

    def paths(self) -> Iterator[Path]:
        for paths in (self.hints, self.user_words, self.forced_words):
            yield from paths or ()


def with_additions(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command their four options, as its one argument `additions`."""

    @options.user_words
    @options.forced_words
    @options.hints
    @options.patterns
    @wraps(command)
    def joined(**given: Any) -> None:
        additions = Additions(*map(given.pop, Additions._fields))
        command(additions=additions, **given)

    return joined


def open_cutter(
    model: str | None,
    engine: str | None,
    additions: Additions,
    encoding: str,
    *,
    may_use_gpu: bool = True,
) -> "Cutter":
    """A GPU cannot serve processes that are forked from this one."""
    from ..files.dictionaries import read_dictionary

    cutter = _load(model, engine, may_use_gpu)
    dictionaries: dict[bool | Literal["auto"], Sequence[Path] | None] = {
        False: additions.hints,
        "auto": additions.user_words,
        True: additions.forced_words,
    }
    for force, paths in dictionaries.items():
        for path in paths or ():
            check_file(path)
            cutter.words.add(read_dictionary(path, encoding), force)
    if additions.patterns:
        cutter.words.add_patterns(additions.patterns)
    return cutter


def chosen_criteria(cutter: "Cutter", chosen: Sequence[str] | None) -> list[str]:
    names = ",".join(chosen or cutter.criteria).split(",")
    for name in names:
        check_choice("criterion", name, cutter.criteria)
    return list(dict.fromkeys(names))


def _load(model: str | None, engine: str | None, may_use_gpu: bool) -> "Cutter":
    from ..model.sources import tokenizer_settings
    from ..native.load_cutter import NeedsTorchError, load_cutter

    engine = engine or tokenizer_settings(model)["engine"]
    if engine in ("auto", "native"):
        try:
            return load_cutter(model)
        except NeedsTorchError:
            pass
    from ..pipeline.loading import load_pipeline

    cutter = load_pipeline(model, engine=engine)[1].cutter
    if may_use_gpu and hasattr(cutter.segmenter.engine, "use_gpu"):
        cutter.segmenter.engine.use_gpu()
    return cutter
