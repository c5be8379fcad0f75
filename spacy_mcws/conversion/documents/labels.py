"""What a file says of its own language and encoding."""

import codecs
import re

from ..phrases import HAN

LANGUAGE_KEYS = ("lang", "language", "locale", "@@locale", "languageCode", "language_code")
# Only these write Han. Chinese pages often say "en", as their template did.
FOREIGN = re.compile(r"(?i)(?:ja|jpn?|kor?)(?:[-_][a-z]{2,4})*")
CHINESE = re.compile(r"(?i)(?:zh|cmn|yue)(?:[-_][-\w]+)?")

_SUBTAG = re.compile(r"(?i)(?<=[-_])(?:(han[st])|cn|sg|my|tw|hk|mo)(?![a-z])")
_IN_NAME = re.compile(
    r"(?i)(?<![a-z])(?:(zh|cn|chs|cht)|ja(?:-?jp)?|jpn?|kor?|kr)(?![a-z])|^(?:japanese|korean)(?![^.])"
)
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HANGUL = "[가-힣]"


def language_named(*names: str) -> str:
    """Japanese or Korean, by the last of these keys or parts of a path to name a language."""
    for name in reversed(names):
        if found := list(_IN_NAME.finditer(name)):
            return "" if any(match[1] for match in found) else found[0][0].lower()
    return ""


def is_written_in(language: str, text: str) -> bool:
    """Whether the text bears a name out: `ko` may stand beside `ok`, and `jp` for the country."""
    if language.startswith("k"):
        return bool(re.search(_HANGUL, text))
    han = "".join(HAN.findall(text))
    # Japan's character set lacks much of everyday Chinese, though not its word for Japanese.
    n_chinese = han.encode("cp932", "replace").decode("cp932").count("?") + han.count("日語")
    n_kana = len(_KANA.findall(text))
    return 2 * n_kana >= n_chinese and (n_kana > 0 or language != "jp")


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
