"""Examples of a listed word that only seems to be there, as 头发 does in 石头发光."""

import re
from collections import defaultdict
from random import Random

from ..spellings import Dictionaries
from ..texts import Text

_LEAST_COUNT = 200
_CONTEXTS_PER_WORD = 60
_REACH = 6
# A word starts after one of these.
_BEFORE_A_WORD = "，。我你他她們就再又也都還會要先已才"


def overlap_words(sources: list[Text], dictionaries: Dictionaries, seed: int) -> Text:
    """Real text that starts with a word's second character, behind a word that ends in its first.

    Only words whose second character has an unusual form can mislead.
    """
    common = {
        word: forms[0]
        for word, forms in dictionaries.cedict.items()
        if len(word) == 2 and dictionaries.frequencies.get(word, (0,))[0] >= _LEAST_COUNT
    }
    by_end = defaultdict(list)
    for word, form in common.items():
        by_end[word[1]].append(form)
    following = defaultdict(list)
    for source in sources:
        for match in re.finditer(f"[{_BEFORE_A_WORD}](?=(.{{{_REACH}}}))", source.text):
            following[match[1][0]].append(match[1])
    random, lines = Random(seed), []
    for word, form in common.items():
        usual = dictionaries.characters.get(word[1], [form[1]])[0]
        if form[1] != usual and by_end[word[0]]:
            texts = following[usual]
            for text in random.sample(texts, min(len(texts), _CONTEXTS_PER_WORD)):
                lines.append(random.choice(by_end[word[0]]) + text)
    return Text("overlaps", "tw", lines, "everyday")
