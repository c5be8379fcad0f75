"""A dictionary as jieba reads it, which is to take any line."""

import re

from ..files.dictionaries import Dictionary, Words, dictionary_of, lines_of, read_entry
from ..files.layouts import HAN
from ..files.lists import read_rows

_LINE = re.compile(r"^\ufeff*+(.[^ \n]*+.*?)(?: ([0-9]+))?(?: ([a-z]+))?$", re.MULTILINE)
_MAY_HAVE_COLUMNS = re.compile(rf"\t|{HAN.pattern}[\s,;|/]")


def read_jieba_dictionary(source: Words) -> Dictionary:
    """To jieba, a line with a tab or in another layout is one word that it never finds. Here such
    a line also gives the word that it means."""
    entries = _LINE.findall("\n".join([line.strip() for line in lines_of(source)[0]]))
    odd = [" ".join(e) for e in entries if not e[0].isalnum() and _MAY_HAVE_COLUMNS.search(e[0])]
    meant = (read_entry(row) for line in odd for row in read_rows([line], None))
    entries += [entry[:3] for entry in meant if entry]
    return dictionary_of(entries)
