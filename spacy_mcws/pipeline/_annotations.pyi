from spacy.tokens import Doc

def words_of(doc: Doc) -> tuple[list[str], set[int]]: ...
def set_starts(doc: Doc, offsets: set[int]) -> None: ...
def set_labels(
    doc: Doc,
    tags: list[str] | None,
    universal: list[str] | None,
    entities: list[tuple[int, int, str]] | None,
) -> None: ...
