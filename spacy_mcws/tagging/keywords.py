"""What a keyword is, and which words may be part of one."""

from typing import NamedTuple

from .labels import UNIVERSAL, UNIVERSAL_TAGS

Occurrence = tuple[int, int, float]  # a first word, the last word + 1, and what it counts for

# A word's role is a letter: noun, verb, adjective, or - for none.
# The tags are Penn's, universal ones and jieba's flags. Any other is a user's name for some nouns.
_CONTENT_TAGS = {"n": "NN NR FW NOUN PROPN", "v": "VV VERB v vi", "a": "JJ VA ADJ a b z"}
_FUNCTION_FLAGS = "ad c d df e f h k m mq o p q r rr rz s t u ud ug uj ul uv uz vd w x y"
ROLES = dict.fromkeys([*UNIVERSAL, *UNIVERSAL_TAGS, *_FUNCTION_FLAGS.split()], "-") | {
    tag: role for role, tags in _CONTENT_TAGS.items() for tag in tags.split()
}
MAX_WORDS = 3


class Keyword(NamedTuple):
    text: str
    weight: float
    occurrences: list[Occurrence]
