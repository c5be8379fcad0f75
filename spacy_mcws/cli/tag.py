"""The command `mcws tag`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from ..errors import check_choice
from ..evaluation.scores import word_spans
from . import options
from .cutters import Additions, open_cutter
from .streams import check_output, input_lines, is_dialogue, json_line, write
from .workers import process

if TYPE_CHECKING:
    from ..model.cutter import Cutter
    from ..tagging.tagger import Tagger

FORMATS = ("word/tag", "word/upos", "conllu", "jsonl")


def tag(
    files: options.Files = None,
    format: Annotated[str, Option(help=f"{', '.join(FORMATS)}.")] = "word/tag",
    criterion: options.Criterion = None,
    user_words: options.Words = None,
    forced_words: options.ForcedWords = None,
    hints: options.Hints = None,
    patterns: options.Patterns = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
    n_process: options.Processes = 1,
    output: options.Output = None,
) -> None:
    """Tag the words of each line. The formats conllu and jsonl have the entities too."""
    from ..tagging.tagger import load_tagger

    check_choice("format", format, FORMATS)
    additions = Additions(hints, user_words, forced_words, patterns)
    check_output(output, files, *additions.paths())
    cutter = open_cutter(model, None, additions, encoding)
    if criterion is not None:
        cutter.criterion = criterion
    lines = input_lines(files, encoding, cutter.max_length)
    job = TagJob(cutter, load_tagger(model), format)
    write(process(job, lines, n_process, line_by_line=is_dialogue(files, output)), output, files)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    tag: str
    pos: str


@dataclass
class TagJob:
    """What `tag` prints for some lines. It can be sent to another process."""

    cutter: "Cutter"
    tagger: "Tagger"
    format: str

    def __call__(self, lines: list[str]) -> str:
        return "".join(map(self._format, lines, self.cutter.cut_many(lines)))

    def _format(self, line: str, words: list[str]) -> str:
        tagged = self.tagger.tag(words)
        tags, universal = tagged.with_user_tags(words, self.cutter)
        if self.format in ("word/tag", "word/upos"):
            pairs = zip(words, tags if self.format == "word/tag" else universal, strict=True)
            return " ".join([f"{word}/{tag}" for word, tag in pairs if not word.isspace()]) + "\n"
        rows = zip(words, word_spans(words), tags, universal, strict=True)
        tokens = [Token(word, *span, *labels) for word, span, *labels in rows if not word.isspace()]
        entities = tagged.entity_spans(words)
        if self.format == "conllu":
            return "".join(_conllu(line, tokens, entities))
        records = [token._asdict() for token in tokens]
        return json_line({"text": line, "tokens": records, "entities": entities})


def _conllu(line: str, tokens: list[Token], entities: list[tuple[int, int, str]]) -> Iterator[str]:
    """A block for each sentence. An entity is in MISC, where `spacy convert` looks for it."""
    from ..tagging.sentences import sentence_spans

    marks = {at: f"{'BI'[at > a]}-{kind}" for a, b, kind in entities for at in range(a, b)}
    starts = {start for start, _ in sentence_spans(line)}
    blocks: list[list[Token]] = []
    for token in tokens:
        if token.start in starts or not blocks:
            blocks.append([])
        blocks[-1].append(token)
    for block in blocks:
        yield f"# text = {' '.join(line[block[0].start : block[-1].end].split())}\n"
        for number, (text, start, end, tag, pos) in enumerate(block, 1):
            misc = f"NE={marks.get(start, 'O')}" + "|SpaceAfter=No" * bool(
                line[end : end + 1].strip()
            )
            yield f"{number}\t{text}\t_\t{pos}\t{tag}\t_\t_\t_\t_\t{misc}\n"
        yield "\n"
