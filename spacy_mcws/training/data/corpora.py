"""A criterion's data: read from a folder of text files, kept as a folder of DocBins."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import srsly
from spacy.attrs import ORTH
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...errors import McwsError, check_choice
from ...files.formats import Sentence, read_sentences
from ...files.storage import write_bytes, write_json
from .held_out import HeldOut

PARTS = ("train", "dev", "test")
WORD_LIST = "training_words"
_DEV_SHARE = 20  # one sentence in so many, where a corpus has no dev file
_CRITERIA_FILE = "criteria.json"


@dataclass
class Corpus:
    name: str
    train: list[Sentence]
    dev: list[Sentence]
    test: list[Sentence]
    word_list: list[str]  # of the whole official training set, which may be more than `train`
    criterion: str = ""  # by default, its name

    def __post_init__(self) -> None:
        self.criterion = self.criterion or self.name

    def known_words(self) -> set[str]:
        """The words that do not count as out of vocabulary."""
        return set(self.word_list) or {word for words in self.train for word in words}


def criteria_of(corpora: Iterable[Corpus]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(corpus.criterion for corpus in corpora))


def check_criterion_name(name: str) -> None:
    """It becomes part of a package's name, and a value in a config file."""
    if not re.fullmatch(r"[a-z]([a-z0-9_]*[a-z0-9])?", name):
        raise McwsError(
            f"{name!r} cannot name a criterion: start with a letter, and use a to z, 0 to 9 and _."
        )


def read_text_corpora(
    folders: Iterable[Path], tests: HeldOut, criteria: Mapping[str, str] | None = None
) -> list[Corpus]:
    """A corpus for each folder, less the train and dev lines that `tests` repeats.

    `criteria` gives the criterion of a corpus that is not its own.
    """
    corpora = []
    for path in folders:
        criterion = (criteria or {}).get(path.name, path.name)
        check_criterion_name(criterion)
        train, dev = (
            [words for words in read_part(path, part) if not tests.repeats("".join(words))]
            for part in ("train", "dev")
        )
        if not train:
            train, dev = dev, []
        if len(train) < 2:
            raise McwsError(f"{path} needs a file train.txt with at least two sentences.")
        if not dev:
            n_dev = max(len(train) // _DEV_SHARE, 1)
            train, dev = train[:-n_dev], train[-n_dev:]
        word_list = [word for words in read_part(path, WORD_LIST, "words") for word in words]
        corpora.append(Corpus(path.name, train, dev, read_part(path, "test"), word_list, criterion))
    if not corpora:
        raise McwsError("There is no corpus: expected corpora/<criterion>/train.txt.")
    return corpora


def read_part(folder: Path, part: str, format: str = "auto") -> list[Sentence]:
    paths = sorted(folder.glob(f"{part}.*"))
    if len(paths) > 1:
        raise McwsError(f"{folder} has both {paths[0].name} and {paths[1].name}: keep one.")
    return [
        list(map(sys.intern, words)) for path in paths for words in read_sentences(path, format)
    ]


def _gold_doc(vocab: Vocab, words: Sentence) -> Doc:
    # Without `spaces`, the Doc's text would show the gold cuts.
    return Doc(vocab, words=words, spaces=[False] * len(words))


def write_corpora(corpora: Sequence[Corpus], folder: Path) -> None:
    for corpus in corpora:
        vocab = Vocab()
        parts = {part: getattr(corpus, part) for part in PARTS} | {WORD_LIST: [corpus.word_list]}
        for part, sentences in parts.items():
            docs = DocBin(attrs=["ORTH"], docs=(_gold_doc(vocab, words) for words in sentences))
            write_bytes(folder / corpus.name / f"{part}.spacy", docs.to_bytes())
    write_json(folder / _CRITERIA_FILE, {corpus.name: corpus.criterion for corpus in corpora})


def read_corpora(folder: Path, criteria: Sequence[str] = ()) -> list[Corpus]:
    """The corpora that `write_corpora` wrote: those of these criteria, or all."""
    if not (folder / _CRITERIA_FILE).is_file():
        raise McwsError(f"No corpus in {folder}: run `spacy project run corpus` first.")
    written = srsly.read_json(folder / _CRITERIA_FILE)
    corpora = []
    for criterion in criteria or sorted(set(written.values())):
        check_choice("criterion", criterion, tuple(dict.fromkeys(written.values())))
        for name in (name for name in written if written[name] == criterion):
            train, dev, test, (word_list,) = (
                list(_read_docs(folder / name / f"{part}.spacy")) for part in (*PARTS, WORD_LIST)
            )
            corpora.append(Corpus(name, train, dev, test, word_list, criterion))
    return corpora


def _read_docs(path: Path) -> Iterator[Sentence]:
    """The words of each Doc, straight from the DocBin's arrays: no Doc is built."""
    docs = DocBin().from_disk(path)
    strings = Vocab().strings
    word_of = {strings.add(word): word for word in docs.strings}
    column = docs.attrs.index(ORTH)
    for tokens in docs.tokens:
        yield [word_of[key] for key in tokens[:, column].tolist()]
