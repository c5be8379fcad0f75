"""The errors that a user can cause and mend."""

from importlib.util import find_spec


class McwsError(ValueError):
    """Bad input, a bad setting or a damaged file. The message names the cause."""


class MissingExtraError(McwsError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, purpose: str, module: str, extra: str) -> None:
        super().__init__(
            f"{purpose} needs {module}, which is not installed. Install the extra '{extra}': "
            f'pip install ".[{extra}]" in a checkout of spacy-mcws.'
        )


def require(purpose: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise MissingExtraError(purpose, module, extra)


def check_choice(setting: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise McwsError(f"Unknown {setting} {value!r}. Choose one of: {', '.join(choices)}.")


def as_str(text: object) -> str:
    """A plain `str`, since compiled code takes no subclass, such as NumPy's."""
    if not isinstance(text, str):
        advice = " Decode it first." if isinstance(text, bytes | bytearray) else ""
        raise TypeError(f"Expected text as str, got {type(text).__name__}.{advice}")
    return str.__str__(text)


def check_text(text: object) -> str:
    """As `as_str`, for a string of Unicode scalar values."""
    text = text if type(text) is str else as_str(text)
    try:
        text.encode("utf-16")
    except UnicodeEncodeError as error:
        raise McwsError(
            f"The text has a lone surrogate, U+{ord(text[error.start]):04X}, at offset "
            f"{error.start}. It was probably cut in the middle of a UTF-16 pair or decoded wrongly."
        ) from None
    return text
