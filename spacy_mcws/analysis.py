"""The one way from texts to their words, sentences, tags, entities, trees and keywords."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from .model.cutter import Cutter
from .tagging._keywords import rank
from .tagging.idf import Idf, load_idf
from .tagging.keywords import Keyword
from .tagging.labels import UNIVERSAL_TAGS
from .tagging.loading import load_parser, load_tagger
from .tagging.parser import Parser
from .tagging.sentences import sentence_spans
from .tagging.stop_words import STOP_WORDS
from .tagging.tagger import Entity, Tagger
from .text.batches import batches

# What can be asked for. Words come with any of them, and tags and entities come in one pass.
SENTENCES, TAGS, TREES, KEYWORDS = "sentences", "tags", "trees", "keywords"
STATES = "states"  # with the tags, for a parser that comes later

_JIEBA_NAMES = {"nr": "PERSON", "ns": "GPE", "nt": "ORG"}
BATCH_WORDS = 5000  # enough for each stage to find its weights in the cache
BATCH_TEXTS = 16  # more would stay alive until Python searches all its objects for garbage


@dataclass(slots=True)
class Analysis:
    """One text. What was not asked for stays empty."""

    words: list[str]  # which join to the text, with its whitespace
    user_words: dict[int, str] = field(default_factory=dict)  # by index, each with its tag or ""
    entities: list[Entity] = field(default_factory=list)  # in words; any that are given stay
    tags: list[str] = field(default_factory=list)  # a user's tag in place of the tagger's
    tagger_tags: list[str] = field(default_factory=list)
    pos: list[str] = field(default_factory=list)  # which a tag of an unknown scheme leaves alone
    sentences: list[tuple[int, int]] = field(default_factory=list)  # in characters
    states: bytearray | None = field(default=None, repr=False)  # the tagger's, for the parser
    heads: list[int] = field(default_factory=list)  # in words; a root is its own head
    deps: list[str] = field(default_factory=list)
    keywords: list[Keyword] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.words)

    @property
    def entity_spans(self) -> list[Entity]:
        """The entities, with offsets in characters."""
        offsets = list(accumulate(map(len, self.words), initial=0))
        return [(offsets[start], offsets[end], kind) for start, end, kind in self.entities]


@dataclass
class Analyzer:
    """Computes what is `wanted`, and needs only the parts for that. Threads may share one.

    `accept` chooses the spans of words that may be keywords.
    """

    wanted: Collection[str] = ()
    cutter: Cutter | None = None
    tagger: Tagger | None = None
    idf: Idf | None = None
    stop_words: Set[str] = STOP_WORDS
    n_keywords: int | None = None
    accept: Callable[[int, int], bool] | None = None
    parser: Parser | None = None

    @classmethod
    def load(cls, wanted: Collection[str], cutter: Cutter, source: str | Path | None) -> "Analyzer":
        """With the parts that it needs of the pipeline `source`."""
        tagger = load_tagger(source) if {TAGS, TREES, KEYWORDS} & {*wanted} else None
        idf = load_idf(source) if KEYWORDS in wanted else None
        parser = load_parser(source) if TREES in wanted else None
        return cls(wanted, cutter, tagger, idf, parser=parser)

    def analyze(self, texts: Iterable[str]) -> Iterator[Analysis]:
        cutter = self.cutter
        assert cutter is not None
        records = (Analysis(w, find_user_words(w, cutter)) for w in cutter.cut_many(texts))
        for batch in batches(records, lambda record: len(record.words), BATCH_WORDS, BATCH_TEXTS):
            yield from self.fill(batch)

    def fill(self, records: Sequence[Analysis]) -> Sequence[Analysis]:
        """Add what is wanted to records that have their words. Tags that are there stay."""
        if SENTENCES in self.wanted:
            for record in records:
                record.sentences = sentence_spans(record.text)
        if TAGS in self.wanted or KEYWORDS in self.wanted:
            for record in records:
                if record.words and not record.tags:
                    self._tag(record)
        if TREES in self.wanted:
            for record in records:
                self._parse(record)
        if KEYWORDS in self.wanted:
            for record in records:
                self._rank(record)
        return records

    def _tag(self, record: Analysis) -> None:
        assert self.tagger is not None
        given = record.entities
        barred = {at for start, end, _ in given for at in range(start, end)}
        user_tags = [(at, tag) for at, tag in record.user_words.items() if tag]
        for at, tag in user_tags:
            kind = tag if tag in self.tagger.kinds else _JIEBA_NAMES.get(tag)
            if kind and at not in barred:
                given.append((at, at + 1, kind))
                barred.add(at)
        tagged = self.tagger.tag(
            record.words, barred, STATES in self.wanted or TREES in self.wanted
        )
        record.states = tagged.states
        record.entities = sorted(given + tagged.entities) if given else tagged.entities
        record.tagger_tags, record.tags = tagged.tags, tagged.tags.copy()
        universal = self.tagger.universal
        pos = record.pos = list(map(universal.__getitem__, tagged.tags))
        for at, tag in user_tags:
            record.tags[at] = tag
            pos[at] = tag if tag in UNIVERSAL_TAGS else universal.get(tag, pos[at])

    def _parse(self, record: Analysis) -> None:
        assert self.tagger is not None and self.parser is not None
        states = record.states or self.tagger.tag(record.words, with_states=True).states
        sentences = record.sentences or sentence_spans(record.text)
        record.heads, record.deps = self.parser.parse(record.words, sentences, self.tagger, states)
        record.states = None

    def _rank(self, record: Analysis) -> None:
        assert self.idf is not None
        record.keywords = rank(
            record.words,
            record.tags,
            record.entities,
            self.idf,
            self.stop_words,
            record.user_words,
            self.accept,
            self.n_keywords,
        )


def find_user_words(words: list[str], cutter: Cutter) -> dict[int, str]:
    """The index of each word that its user added, in any script, width and case, with its tag."""
    alphabet = cutter.segmenter.alphabet
    tables = cutter.words.tables(alphabet)
    found = {}
    for table in (tables.auto, tables.forced, tables.hints):
        if table is not None:
            payloads = table.payloads(list(map(str.lower, words)), alphabet.canonical)
            for at, payload in enumerate(payloads):
                if payload > 1:  # the lowest bit marks the start of a longer word
                    found[at] = cutter.user_tag(words[at]) or ""
    return found
