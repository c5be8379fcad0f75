# cython: boundscheck=False, wraparound=False
"""The rules' first pass over a text, which leaves little or nothing for their patterns."""

from ._gaps import JOIN

cdef unsigned char _JOIN = JOIN


cdef inline bint is_plain(Py_UCS4 code) noexcept:
    """No rule applies among these alone, and they are most of any text."""
    return (0x4E00 <= code <= 0x9FFF or 0x3400 <= code <= 0x4DBF
            or code in "，。、；：？！“”‘’（）《》〈〉「」『』【】—…·％")


def join_simple_stretches(str text not None, bytearray gaps not None):
    """Between plain characters, join digits alone and ASCII letters alone. Returns the rest."""
    cdef Py_ssize_t i, start, end = 0, n = len(text)
    cdef Py_UCS4 code
    cdef bint digits, letters
    if len(gaps) != n + 1:
        raise ValueError("a text of n characters has n + 1 gaps")
    others = []
    while end < n:
        start, digits, letters = end, True, True
        while end < n and not is_plain(text[end]):
            code = text[end]
            digits = digits and code.isdecimal()
            letters = letters and code < 0x80 and code.isalpha()
            end += 1
        if digits or letters:
            for i in range(start + 1, end):
                gaps[i] = _JOIN
        else:
            others.append((start, end))
        end += 1
    return others
