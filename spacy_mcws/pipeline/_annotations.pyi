from spacy.tokens import Doc, Span

Entity = tuple[int, int, str]

def words_of(doc: Doc | Span) -> tuple[list[str], list[Entity]]: ...
def set_starts(doc: Doc, sentences: list[tuple[int, int]], overwrite: bool) -> None: ...
def set_labels(
    doc: Doc,
    tags: list[str] | None,
    pos: list[str] | None,
    entities: list[Entity] | None,
    overwrite: bool,
    keys: dict[str, int],
) -> None: ...
def sentences_of(doc: Doc) -> list[tuple[int, int]] | None: ...
def set_trees(
    doc: Doc, heads: list[int], deps: list[str], overwrite: bool, keys: dict[str, int]
) -> None: ...
