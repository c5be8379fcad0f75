"""OpenCC's interface: `import spacy_mcws.opencc as opencc`. Imports neither spaCy nor torch.

The names are those of the packages opencc and opencc-python-reimplemented. docs/opencc.md lists
what differs.
"""

import os
import re
import sys
from collections.abc import Callable
from copy import copy
from functools import cache

from .conversion.load_normalizer import load_normalizer
from .conversion.normalizer import TextNormalizer
from .errors import McwsError

__all__ = ["CONFIGS", "OpenCC", "__version__", "install_as_opencc"]
__version__ = "1.4.2"  # of the OpenCC whose interface this is

Convert = Callable[[str], str]

_ADVICE = (
    "Save your own words with a pipeline, as phrases or a glossary, and name it in MCWS_MODEL."
)


def _respeller(pairs: str, backwards: bool = False) -> Convert:
    forms = {pair[backwards]: pair[not backwards] for pair in pairs.split()}
    pattern = re.compile(f"[{''.join(forms)}]")  # few match, so it is faster than str.translate
    return lambda text: pattern.sub(lambda found: forms[found[0]], text)


# OpenCC's `t` is a spelling of its own. These are its form and the region's, where they differ.
_TW = (
    "僞偽 啓啟 嫺嫻 嬀媯 峯峰 檐簷 污汙 泄洩 潙溈 潨潀 爲為 牀床 痹痺 癡痴 皁皂 睾睪 祕秘 竈灶 "
    "糉粽 繮韁 羣群 脣唇 蔿蒍 衆眾 裏裡 鉢缽 鮎鯰 麪麵"
)
_HK = (
    "僞偽 兌兑 叄叁 囪囱 媼媪 嬀媯 悅悦 慍愠 戶户 挩捝 搵揾 敓敚 敘敍 柺枴 梲棁 榲榅 檯枱 氳氲 "
    "涗涚 溫温 溼濕 潙溈 潨潀 熅煴 爲為 癡痴 皁皂 祕秘 稅税 竈灶 糉粽 縕緼 脣唇 脫脱 膃腽 臥卧 "
    "蒕蒀 蔥葱 蔿蒍 蘊藴 蛻蜕 衆眾 衛衞 說説 轀輼 醞醖 鉢缽 鉤鈎 銳鋭 閱閲 鰮鰛"
)
# Where the region's form stands for two of OpenCC's, no table leads back.
_t2tw = _respeller(f"{_TW} 喫吃 幺么 棱稜 樑梁 着著 纔才 蔘參 覈核 踊踴 鍼針 齶顎")
_t2hk = _respeller(f"{_HK} 喫吃 棱稜 纔才 臺台 菸煙 覈核 踊踴 鍼針")
_from_tw, _from_hk = _respeller(_TW, backwards=True), _respeller(_HK, backwards=True)
_IN_DOUBT_TW, _IN_DOUBT_HK = re.compile("[著么]"), re.compile("台")


@cache
def _localizer() -> TextNormalizer:
    normalizer = load_normalizer()
    normalizer.forms = "standard"  # as OpenCC's are
    return normalizer


@cache
def _normalizer() -> TextNormalizer:
    """The converter's dictionary settles the few word boundaries that characters depend on."""
    normalizer = copy(_localizer())
    normalizer.cut = None
    return normalizer


def _taken_from(other: str, text: str, places: re.Pattern[str]) -> str:
    return places.sub(lambda found: other[found.start()], text)


def _s2t(text: str) -> str:
    return _from_tw(_taken_from(text, _normalizer().convert(text, "tw"), _IN_DOUBT_TW))


def _tw2t(text: str) -> str:
    if _IN_DOUBT_TW.search(text):
        text = _taken_from(_normalizer().simplify(text), text, _IN_DOUBT_TW)
    return _from_tw(text)


def _hk2t(text: str) -> str:
    if _IN_DOUBT_HK.search(text):
        text = _taken_from(_s2t(_normalizer().simplify(text)), text, _IN_DOUBT_HK)
    return _from_hk(text)


_CALLS: dict[str, Convert] = {
    "s2t": _s2t,
    "s2tw": lambda text: _normalizer().convert(text, "tw"),
    "s2hk": lambda text: _normalizer().convert(text, "hk"),
    "s2twp": lambda text: _localizer().localize(text, "tw"),
    "s2hkp": lambda text: _localizer().localize(text, "hk"),
    **dict.fromkeys(["t2s", "tw2s", "hk2s"], lambda text: _normalizer().simplify(text)),
    **dict.fromkeys(["tw2sp", "hk2sp"], lambda text: _localizer().localize(text, "cn")),
    "t2tw": _t2tw,
    "t2hk": _t2hk,
    "tw2t": _tw2t,
    "hk2t": _hk2t,
}
CONFIGS = [f"{name}.json" for name in _CALLS]


class OpenCC:
    """All share the default pipeline's converter, which is loaded on first use."""

    def __init__(
        self,
        config: str | None = "t2s",
        include_tofu_risk_dictionaries: bool = True,
        resource_zip: str | None = None,
        *,
        conversion: str | None = None,
    ) -> None:
        if resource_zip is not None:
            raise McwsError(f"Cannot read OpenCC's dictionaries from {resource_zip}. {_ADVICE}")
        self.set_conversion(conversion or config or "t2s")

    def set_conversion(self, conversion: str) -> None:
        name = str(conversion).removesuffix(".json")
        if os.path.isfile(f"{name}.json"):  # OpenCC would read it in place of its own
            raise McwsError(f"Cannot follow the OpenCC config in the file {name}.json. {_ADVICE}")
        if name not in _CALLS:
            raise McwsError(
                f"The OpenCC config {str(conversion)!r} is not supported. Choose one of: "
                f"{', '.join(_CALLS)}."
            )
        self.conversion, self.config = name, f"{name}.json"

    def convert(self, text: str = "", *, string: str | None = None) -> str:
        """`string` is what opencc-python-reimplemented calls the text."""
        return _CALLS[self.conversion](text if string is None else string)


def install_as_opencc() -> None:
    """From here on, `import opencc` gives this module, in other libraries too."""
    if sys.modules.get("opencc") not in (None, sys.modules[__name__]):
        raise McwsError(
            "The real opencc is imported already, and what imported it would keep using it. Call "
            "install_as_opencc() before you import opencc or a library that does."
        )
    sys.modules["opencc"] = sys.modules["opencc.opencc"] = sys.modules[__name__]
