"""What a file says of its own language and encoding."""

import codecs
import re

LANGUAGE_KEYS = ("lang", "language", "locale", "@@locale", "languageCode", "language_code")
# Only these write Han. Chinese pages often say "en", as their template did.
FOREIGN = re.compile(r"(?i)(?:ja|ko)(?:[-_][a-z]{2,4})*")
CHINESE = re.compile(r"(?i)(?:zh|cmn|yue)(?:[-_][-\w]+)?")

_SUBTAG = re.compile(r"(?i)(?<=[-_])(?:(han[st])|cn|sg|my|tw|hk|mo)(?![a-z])")


def language_for(tag: str, locale: str) -> str:
    """zh-CN as zh-TW, and zh_hans as zh_hant. Plain zh is true of either script."""

    def subtag(match: re.Match[str]) -> str:
        new = ("Hans" if locale == "cn" else "Hant") if match[1] else locale.upper()
        return new.lower() if match[0].islower() else new

    return _SUBTAG.sub(subtag, tag) if CHINESE.fullmatch(tag) else tag


def encoding_for(name: str, is_ascii: bool) -> str:
    """The name, if it is true of output in UTF-8 or is a placeholder, and else UTF-8."""
    try:
        is_true = codecs.lookup(name).name == "utf-8" or (is_ascii and "a".encode(name) == b"a")
    except LookupError:
        is_true = name == "CHARSET"
    return name if is_true else "UTF-8"
