"""The compiled code against a plain reference, and against damaged models."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.conversion import model_file
from spacy_mcws.conversion._engine import Engine
from spacy_mcws.conversion.converter import ContextConverter
from spacy_mcws.errors import McwsError
from spacy_mcws.files.lines import read_lines
from spacy_mcws.files.storage import pack, unpack

WORDS = "头发 发展 干 干净 干部 后 皇后 以后 里 公里 面 面条 台 台风 了 了解 计划 着 只 一只 的 很 研究 生命 一目了然 這 個 說 。 ， a 3 𠮷"  # noqa: E501
LINES = st.lists(st.sampled_from(WORDS.split()), max_size=12).map("".join)
SEED = 0x243F6A8885A308D3
FULL_STOP = ord("。")


def extend(value, *items):
    for item in items:
        value = (value + item + 1) * 0x9E3779B97F4A7C15 % 2**64
        value ^= value >> 32
    return value


def look_up(table, key):
    slot = (key >> 32) * len(table) >> 32
    while table[slot, 0] not in (0, key % 2**32 | 1):
        slot = (slot + 1) % len(table)
    return int(table[slot, 1])


class Reference:
    """One line, analysed in the plainest way."""

    def __init__(self, arrays, text):
        self.arrays, self.text, n = arrays, text, len(text)
        self.rows = [arrays["characters"][ord(char)].tolist() for char in text]
        self.shadows = [row[0] for row in self.rows]
        self.costs = {(i, i + 1): 160 for i in range(n)}
        for i in range(n):
            for j in range(i + 1, min(n, i + model_file.MAX_WORD) + 1):
                if cost := self.entry(i, j) & 0xFF:
                    self.costs[i, j] = cost
        self.before, self.after, ends = {0: 0}, {n: 0}, {}
        for i in reversed(range(n)):
            ways = [(c + self.after[b], -b) for (a, b), c in self.costs.items() if a == i]
            self.after[i], ends[i] = min(ways)[0], -min(ways)[1]
        for j in range(1, n + 1):
            self.before[j] = min(c + self.before[a] for (a, b), c in self.costs.items() if b == j)
        self.words = []
        while len(self.words) < n:
            start = len(self.words)
            self.words += [(start, ends[start])] * (ends[start] - start)

    def hash(self, start, end):
        return extend(SEED, *map(self.shadow, range(start, end)))

    def entry(self, start, end):
        return look_up(self.arrays["lexicon"], self.hash(start, end))

    def shadow(self, i):
        return self.shadows[i] if 0 <= i < len(self.text) else FULL_STOP

    def span(self, i):
        return self.words[i] if 0 <= i < len(self.text) else (i, i + 1)

    def word(self, i):
        return self.hash(*self.span(i))

    def tag(self, i):
        start, end = self.span(i)
        speech = self.entry(start, end) >> 8 & 63 if 0 <= i < len(self.text) else 0
        return speech << 2 | (i == start) << 1 | (i == end - 1)

    def fit(self, start, end):
        first, last = self.words[start], self.words[end - 1]
        if first == last:
            return int(first != (start, end))
        if (first[0], last[1]) == (start, end):
            return 2
        detour = self.before[start] + self.costs[start, end] + self.after[end] - self.after[0]
        return 3 if detour < 32 else 4

    def votes(self, i):
        """Pairs of a candidate and a kind of vote."""
        votes = set()
        for start, end in self.costs:
            if start <= i < end and self.entry(start, end) & model_file.WORD_VOTES:
                bits = look_up(self.arrays["votes"], extend(self.hash(start, end), i - start))
                kind = self.fit(start, end) * 3 + min(end - start - 2, 2)
                votes |= {(bit % 8, 2 * kind + bit // 8) for bit in range(16) if bits >> bit & 1}
        return votes

    def features(self, i):
        def voted(kinds):
            return sum({1 << k for k, kind in self.votes(i) if kind in kinds})

        l3, l2, l1, _, r1, r2, r3 = map(self.shadow, range(i - 3, i + 4))
        start, end = self.span(i)
        word, place = extend(self.word(i), i - start), self.tag(i) & 3
        left, right = self.word(start - 1), self.word(end)
        left_tag, right_tag = self.tag(start - 1), self.tag(end)
        local = [
            *([], [l1], [r1], [l2], [r2], [l2, l1], [l1, r1], [r1, r2]),
            *([l3, l2, l1], [l2, l1, r1], [l1, r1, r2], [r1, r2, r3], [place, l1], [place, r1]),
            *([word], [word, left], [word, right], [place, left], [place, right]),
            [word, self.word(self.span(start - 1)[0] - 1)],
            [word, self.word(self.span(end)[1])],
            [self.tag(i), end - start],
            *([word, left_tag], [word, right_tag], [place, left_tag, right_tag]),
            [voted(range(18))],
            [voted(range(18)), voted(range(18, 30)), place],
            [voted(range(0, 18, 2)), voted(range(1, 18, 2))],
        ]
        seed = extend(SEED, ord(self.text[i]))
        far = [shadow for j, shadow in enumerate(self.shadows) if 3 <= abs(i - j) <= 10]
        return [extend(seed, n, *[*parts, 0, 0, 0][:3]) for n, parts in enumerate(local)] + [
            extend(seed, len(local), shadow) for shadow in far
        ]

    def logits(self, i, region, n_candidates):
        arrays, logits, features = self.arrays, np.zeros(n_candidates), self.features(i)
        for k in range(1, n_candidates):
            packed = np.array([look_up(arrays["weights"], extend(f, k)) for f in features], "<u4")
            logits[k] = packed.view("<i2")[region::2].sum() / model_file.WEIGHT_SCALE
        for k, kind in self.votes(i):
            logits[k] += arrays["vote_weights"][kind]
        second, first = np.sort(logits)[-2:]
        best = arrays["forms"][self.rows[i][2], region, logits.argmax()]
        would_overrule = self.looks_traditional(i) and chr(best) != self.text[i]
        if first - second < arrays["network_margin"][0] or would_overrule:
            window = range(i - model_file.WINDOW // 2, i + model_file.WINDOW // 2 + 1)
            inputs = arrays["char_vectors"][
                [arrays["characters"][self.shadow(j), 3] for j in window]
            ]
            inputs = inputs + arrays["tag_vectors"][[self.tag(j) for j in window]]
            hidden = np.maximum(0, np.append(inputs, 1) @ arrays["hidden_weights"])
            output = arrays["output_weights"][self.rows[i][2], region, :n_candidates]
            logits += output @ np.append(hidden, 1)
        return logits

    def looks_traditional(self, i):
        scripts = "".join(" ST."[row[1]] for row in self.rows)
        sides = [scripts[:i][::-1].replace(" ", ""), scripts[i + 1 :].replace(" ", "")]
        in_sentence = {side[:1] for side in sides} - {"", "."}
        in_line = {side.lstrip(".")[:1] for side in sides} - {""}
        return (in_sentence or in_line) == {"T"} and scripts[i] != "S"

    def candidates(self, i, region):
        """Each form and its logit."""
        char = self.text[i]
        forms = [[chr(c) for c in row if c] for row in self.arrays["forms"][self.rows[i][2]]]
        if len(forms[region]) < 2:
            return [(char if self.looks_traditional(i) else [*forms[region], char][0], 0)]
        logits = self.logits(i, region, len(forms[region]))
        votes, best = self.votes(i), logits.argmax()
        is_misspelt = any({(best, kind), (best, kind + 1)} <= votes for kind in (0, 2, 4))
        for k, both in enumerate(zip(*forms, strict=True)):
            margin = 4 if is_misspelt and k not in {voted for voted, _ in votes} else 6
            if self.looks_traditional(i) and char in both and logits[k] > logits[best] - margin:
                return [(char, 0)]
        return list(zip(forms[region], logits, strict=True))

    def settled(self, i, region):
        """The form that a shortcut gives, if any."""
        alone, *pairs = (look_up(self.arrays["shortcuts"], key) for key in self.features(i)[:3])
        forms = self.arrays["forms"][self.rows[i][2], region]
        if not forms[1] or any(value & model_file.ALERTS for value in pairs):
            return None
        form = chr(forms[alone >> 8])
        is_free = form == self.text[i] or not self.looks_traditional(i)
        return form if is_free and any(v & model_file.SETTLES for v in (alone, *pairs)) else None


@pytest.fixture(scope="module")
def stored(model_files):
    return unpack(model_file.KIND, model_file.VERSION, model_files[model_file.MODEL_FILE])[0]


@pytest.fixture(scope="module")
def arrays(stored):
    return model_file.expand_arrays(stored)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(LINES, st.sampled_from([0, 1]))
def test_compiled_code_equals_the_reference(arrays, text, region):
    engine, reference = Engine(arrays), Reference(arrays, text)
    expected = [reference.candidates(i, region) for i in range(len(text))]
    best = "".join(
        reference.settled(i, region) or max(found, key=lambda pair: pair[1])[0]
        for i, found in enumerate(expected)
    )
    assert engine.convert(text, region) == best
    assert engine.score(text, region) == [
        (i, [(form, pytest.approx(logit, abs=1e-3)) for form, logit in found])
        for i, found in enumerate(expected)
        if len(found) > 1
    ]


def test_shortcuts_and_stretches_hardly_change_the_result(stored, shared):
    """Against scoring every position of the whole line."""
    engine = Engine(model_file.expand_arrays(stored))
    (path,) = shared.glob("conversion/tw_lit.dev.tsv")
    text = "".join(line.partition("\t")[0] for line in read_lines(path))
    converted, scored = engine.convert(text, 0), engine.score(text, 0)
    n_changed = sum(converted[i] != max(found, key=lambda pair: pair[1])[0] for i, found in scored)
    assert n_changed <= len(scored) / 500


def test_a_model_without_shortcuts_opens(stored):
    older = {name: array for name, array in stored.items() if name != "shortcuts"}
    converter = ContextConverter(pack(model_file.KIND, model_file.VERSION, older, {}))
    assert converter.convert("皇后的头发干了", "tw") == "皇后的頭髮乾了"


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(LINES, LINES)
def test_the_cut_is_the_references(arrays, first, second):
    def words(text):
        return [text[start:end] for start, end in dict.fromkeys(Reference(arrays, text).words)]

    expected = [*words(first), "\r", "\n", *words(second)]
    assert Engine(arrays).cut(f"{first}\r\n{second}") == expected


def test_training_sees_the_features_of_conversion(arrays):
    line = "她的头发干了以后我们就出发"
    (evidence,) = Engine(arrays).gather(f"前一行\n{line}", np.array([4 + 4]))
    assert sorted(filter(None, evidence["features"].tolist())) == sorted(
        Reference(arrays, line).features(4)
    )


@pytest.mark.parametrize("positions", [[5], [-1], [1], [2, 0]])
def test_positions_outside_the_lines_are_refused(arrays, positions):
    with pytest.raises(ValueError, match="must ascend"):
        Engine(arrays).gather("发\n发", np.array(positions))


def test_truncated_or_flipped_files(model_files):
    data = model_files[model_file.MODEL_FILE]
    flipped = bytearray(data)
    flipped[len(data) // 2] ^= 1
    for damaged in (b"", data[:100], data[:-1], bytes(flipped)):
        with pytest.raises(McwsError, match="truncated or corrupt"):
            ContextConverter(damaged)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("lexicon", np.ones_like),
        ("votes", lambda array: array[:0]),
        ("weights", lambda array: array.astype(np.int32)),
        ("characters", lambda array: array + np.uint32([0, 0, 0, 10**6, 0])),
        ("char_vectors", lambda array: array[:10]),
        ("forms", lambda array: array + 0x110000),
        ("output_weights", lambda array: array[:10]),
        ("hidden_weights", lambda array: array[1:]),
        ("vote_weights", lambda array: array * np.nan),
    ],
)
def test_inconsistent_files_with_a_right_checksum(stored, name, damage):
    with pytest.raises(McwsError, match="bad array"):
        ContextConverter(
            pack(model_file.KIND, model_file.VERSION, stored | {name: damage(stored[name])}, {})
        )


@pytest.mark.parametrize("name", ["lexicon", "votes", "weights", "shortcuts"])
def test_any_values_in_the_tables_are_safe(stored, arrays, name):
    table = arrays[name].copy()
    table[:, 1] = np.random.default_rng(0).integers(2**32, size=len(table), dtype=np.uint32)
    engine = Engine(model_file.expand_arrays(stored | {name: table}))
    text = "".join(random.Random(0).choices([*WORDS.split(), "\n", "\U0010ffff"], k=3000))
    assert len(engine.convert(text, 1)) == len(text)
