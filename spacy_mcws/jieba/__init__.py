"""jieba's interface: `import spacy_mcws.jieba as jieba`. Imports neither spaCy nor torch.

The names of functions and arguments are jieba's. docs/jieba.md lists what differs.
"""

import logging
import re
import sys
from importlib import import_module
from typing import Any

from ..errors import McwsError
from .tokenizer import DEFAULT_DICT_NAME as DEFAULT_DICT_NAME
from .tokenizer import Tokenizer as Tokenizer
from .tokenizer import re_skip_default as re_skip_default
from .tokenizer import strdecode as strdecode

__version__ = "0.42.1"  # of the jieba whose interface this is
DEFAULT_DICT = None

# Programs read and replace these, and nothing here depends on them.
re_han_default = re.compile(r"([\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+)")
default_logger = logging.getLogger("jieba")
log_console = logging.NullHandler()


def install_as_jieba() -> None:
    """From here on, `import jieba` or `jieba_fast` gives this module, in other libraries too."""
    if sys.modules.get("jieba") not in (None, sys.modules[__name__]):
        raise McwsError(
            "The real jieba is imported already, and what imported it would keep using it. Call "
            "install_as_jieba() before you import jieba or a library that does."
        )
    import_module(f"{__name__}.analyse")  # and with it every other submodule
    for name, module in list(sys.modules.items()):
        if name.startswith(__name__):
            for alias in ("jieba", "jieba_fast"):
                sys.modules[alias + name.removeprefix(__name__)] = module


def setLogLevel(log_level: int | str) -> None:
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Has no effect. To use several cores, cut in threads or in a pool."""


def disable_parallel() -> None:
    """Has no effect."""


def enable_paddle() -> None:
    """Has no effect, since a network does the cutting in any case."""


def get_FREQ(k: str, d: int | None = None) -> int | None:
    return dt.FREQ.get(k, d)


def __getattr__(name: str) -> Any:
    if name in ("posseg", "analyse"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


dt = Tokenizer()
initialize = dt.initialize
cut = dt.cut
lcut = dt.lcut
cut_for_search = dt.cut_for_search
lcut_for_search = dt.lcut_for_search
tokenize = dt.tokenize
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
get_dict_file = dt.get_dict_file
add_word = dt.add_word
del_word = dt.del_word
suggest_freq = dt.suggest_freq
user_word_tag_tab = dt.user_word_tag_tab
