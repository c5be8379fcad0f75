"""A search term, with its start and end."""

Term = tuple[str, int, int]
