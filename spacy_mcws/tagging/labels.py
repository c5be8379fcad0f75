"""The labels of a new tagger, which are zh_core_web_sm's. A tagger's file has its own.

A file of format 1 has none, and takes these in this order.
"""

_PENN_TAGS = {
    "ADJ": "JJ",
    "ADP": "P",
    "ADV": "AD",
    "CCONJ": "CC",
    "DET": "DT",
    "INTJ": "IJ",
    "NOUN": "NN NT",
    "NUM": "CD M OD",
    "PART": "AS DEC DEG DER DEV ETC LC MSP SP",
    "PRON": "PN",
    "PROPN": "NR",
    "PUNCT": "PU",
    "SCONJ": "CS",
    "VERB": "VA VC VE VV",
    "X": "BA FW INF LB ON SB URL X",
}
UNIVERSAL = {tag: pos for pos, tags in _PENN_TAGS.items() for tag in tags.split()}
TAGS = tuple(UNIVERSAL)  # those that the network scores
UNIVERSAL["_SP"] = "SPACE"

# Gold has three kinds of name. It calls each of the three kinds of place LOC.
NAMES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}
KINDS = (
    *NAMES,
    *("CARDINAL", "DATE", "EVENT", "LANGUAGE", "LAW", "MONEY", "NORP", "ORDINAL", "PERCENT"),
    *("PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART"),
)
# A character is outside any entity (label 0), or has one of these places in one of a kind.
BEGIN, INSIDE, LAST, UNIT = PLACES = range(4)

# Gold and users may have two that no Penn tag maps to.
UNIVERSAL_TAGS = frozenset({*UNIVERSAL.values(), "AUX", "SYM"})
