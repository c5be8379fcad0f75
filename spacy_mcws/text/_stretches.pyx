# cython: boundscheck=False, wraparound=False
"""The rules' first pass over a text, which leaves little or nothing for their patterns.

It settles what a character and its neighbours decide: whitespace, marks, and runs of digits or of
ASCII letters. Full-width forms count as their ASCII twins.
"""

from unicodedata import category

from ._gaps import CUT, FREE, JOIN

cdef unsigned char _FREE = FREE, _CUT = CUT, _JOIN = JOIN

cdef enum Kind:
    WORD  # Han, and all else that only the model or a pattern can judge
    LETTER
    DIGIT
    SPACE
    MARK


cdef inline bint is_han(Py_UCS4 code) noexcept:
    return 0x4E00 <= code <= 0x9FFF or 0x3400 <= code <= 0x4DBF


cdef inline bint is_chinese_mark(Py_UCS4 code) noexcept:
    return code in "，。、；：？！“”‘’（）《》〈〉「」『』【】—…·％"


cdef inline bint is_numeral(Py_UCS4 code) noexcept:
    return code in "〇○零一二三四五六七八九十百千"


cdef inline Py_UCS4 at(str text, Py_ssize_t i) noexcept:
    """The narrow form of a character. A text is taken to lie between spaces."""
    if not 0 <= i < len(text):
        return " "
    cdef Py_UCS4 code = text[i]
    return <Py_UCS4>(<int>code - 0xFEE0) if 0xFF01 <= code <= 0xFF5E else code


cdef unsigned char[0x10000] kinds_seen  # each is one more than its kind


cdef inline Kind kind_of(Py_UCS4 code):
    cdef Py_ssize_t slot = code
    if slot >= 0x10000:
        return classify(code)
    if not kinds_seen[slot]:
        kinds_seen[slot] = classify(code) + 1
    return <Kind>(kinds_seen[slot] - 1)


cdef Kind classify(Py_UCS4 code):
    if is_han(code):
        return WORD
    if is_chinese_mark(code):
        return MARK
    if code.isdecimal():
        return DIGIT
    if code.isspace():
        return SPACE
    if code < 0x80:
        return LETTER if code.isalpha() else MARK
    if 0x2460 <= code <= 0x24FF:  # ① and its kin number a list
        return MARK
    # These symbols stand in for Han: a zero, a name withheld, a radical out of a PDF.
    if code.isalnum() or code in "○×□" or 0x2E80 <= code <= 0x2FDF:
        return WORD
    return MARK if category(code).startswith(("P", "S", "Cf", "Cc", "Cs")) else WORD


cdef bint is_sign(str text, Py_ssize_t i):
    """Whether the mark at i may be the sign of the number after it, unlike that in 3月-5月."""
    cdef Py_ssize_t back
    if at(text, i) not in "-+−±" or kind_of(at(text, i - 1)) == LETTER:
        return False
    for back in range(1, 4):
        if kind_of(at(text, i - back)) == DIGIT:
            return False
        if at(text, i - back) in ",;、(":
            break
    return True


cdef bint is_inside_word(str text, Py_ssize_t i):
    """Whether the mark at i may be the dot of 玛丽·居里, or part of a number: 三.六, 1—3年, 第二、三."""
    cdef Py_UCS4 mark = at(text, i), before = at(text, i - 1), after = at(text, i + 1)
    if mark in "·•‧・":
        return kind_of(before) < SPACE and kind_of(after) < SPACE
    if mark == "—":
        return before.isdecimal() and after.isdecimal()
    return mark in ".-、" and is_numeral(before) and is_numeral(after)


cdef unsigned char beside_mark(str text, Py_ssize_t i, Kind left, Kind right):
    """Gap i, which has a mark on one side or both, and no whitespace."""
    cdef Py_UCS4 before = at(text, i - 1), after = at(text, i)
    if before == after:
        if after in "…⋯—─―━-":  # some corpora take …… for one token, and some for two
            return _FREE
        return _JOIN if after in ".。~!?=*+#_" else _CUT
    if right == MARK:
        if left != MARK and is_inside_word(text, i):
            return _FREE
        if after in "%‰℃℉°" or 0x3380 <= after <= 0x33DF:
            return _FREE if left == DIGIT or is_numeral(before) else _CUT
        return _CUT
    if right == DIGIT and (before in "$¥￥€£" or is_sign(text, i - 1)):
        return _FREE
    return _FREE if is_inside_word(text, i - 1) else _CUT


cdef void free_item_number(str text, Py_ssize_t start, unsigned char *gaps):
    """Academia Sinica takes (一) and (12) for words, brackets and all."""
    cdef Py_ssize_t end = start + 1
    while end <= start + 4 and (is_numeral(at(text, end)) or at(text, end).isdecimal()):
        end += 1
    if end > start + 1 and at(text, end) == ")":
        gaps[start + 1] = gaps[end] = _FREE


cdef bint is_acronym(str text, Py_ssize_t start, Py_ssize_t end):
    """Whether these letters are few enough to be part of a Chinese word: T恤, 卡拉OK, POS机."""
    if end - start == 3:
        return at(text, start).isupper() and at(text, start + 2).isupper()
    return end - start < 3


cdef bint ends_stretch(str text, Py_ssize_t i):
    """No pattern matches these, and they are most of any text."""
    cdef Py_UCS4 code = text[i]
    if code == "：":
        return not (at(text, i - 1).isdecimal() and at(text, i + 1).isdecimal())
    if code == "’":
        return not (kind_of(at(text, i - 1)) == kind_of(at(text, i + 1)) == LETTER)
    return is_han(code) or is_chinese_mark(code) or code.isspace()


cdef bint settle_stretch(str text, Py_ssize_t start, Py_ssize_t end, unsigned char *gaps):
    """True if there is no more to do: among idle marks, it has one word, or numbers that no
    single mark links, as in -5℃/3℃."""
    cdef Py_ssize_t i
    cdef bint has_letters = False, has_digits = False, has_point = False, has_link = False
    cdef Kind kind, previous = MARK
    cdef Py_UCS4 code
    for i in range(start, end):
        code = at(text, i)
        if code >= 0x80 and code not in "○〇℃‰":
            return False
        kind = kind_of(code)
        if code == "." and not has_point and previous == DIGIT and at(text, i + 1).isdecimal():
            gaps[i] = gaps[i + 1] = _JOIN
            has_point = True
            continue
        has_link |= code in "._+#" or (code == "-" and previous == LETTER)
        if kind != previous and kind == LETTER:
            if has_letters or has_digits:
                return False
            has_letters = True
        elif kind != previous and kind == DIGIT:
            if has_letters or (has_digits and at(text, i - 2).isdecimal()):
                return False
            has_digits, has_point = True, False
        previous = kind
    return not (has_link and (has_letters or has_digits))


def settle_simple_gaps(str text not None, bytearray constraints not None):
    """Returns the start and end of each stretch that the patterns have yet to read."""
    cdef Py_ssize_t i, n = len(text)
    cdef Py_ssize_t run = 0, stretch = -1, bracket = -1  # where the latest of each began
    cdef Kind left = SPACE, right
    cdef Py_UCS4 code
    if len(constraints) != n + 1:
        raise ValueError("a text of n characters has n + 1 gaps")
    cdef unsigned char *gaps = <unsigned char *><char *>constraints
    stretches = []
    for i in range(n + 1):
        if left == WORD and stretch < 0 and i < n:  # after Han
            code = text[i]
            if is_han(code):
                continue
            # A mark between Han is the commonest case by far, so it skips the tests below.
            if code in "，。、；：！？“”《》" and i + 1 < n and is_han(text[i + 1]):
                if code != "、" or not is_numeral(text[i + 1]):
                    gaps[i] = gaps[i + 1] = _CUT
                    continue
        code = at(text, i)
        right = kind_of(code)
        if left == SPACE and right == SPACE:
            # One space after a token is that token's, and the rest is a token.
            gaps[i] = _CUT if run and run == i - 1 and text[run] == " " else _JOIN
        elif left == SPACE or right == SPACE:
            gaps[i] = _CUT
        elif left == MARK or right == MARK:
            gaps[i] = beside_mark(text, i, left, right)
        elif left == right != WORD:
            gaps[i] = _JOIN
        if code == "(":
            bracket = i
        elif code == ")" and bracket >= 0:
            free_item_number(text, bracket, gaps)
        if left != right:
            if left == LETTER and not is_acronym(text, run, i):
                if kind_of(at(text, run - 1)) != DIGIT:
                    gaps[run] = _CUT
                gaps[i] = _CUT
            left, run = right, i
        if i < n and not ends_stretch(text, i):
            stretch = i if stretch < 0 else stretch
        elif stretch >= 0:
            if not settle_stretch(text, stretch, i, gaps):
                stretches.append((stretch, i))
            stretch = -1
    gaps[0] = gaps[n] = _CUT
    return stretches
