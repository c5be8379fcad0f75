"""Made-up dates, times, sums, percentages and measures, in the spellings that people type."""

import random
import re

# In a pattern, a letter in braces stands for a value, and (a|b) for a choice.
_PATTERNS = {
    "DATE": """
        {Y}-{0m}-{0d} {Y}/{0m}/{0d} {Y}/{m}/{d} {Y}.{0m}.{0d} {Y}.{m}.{d} {Y}-{m}-{d} {Y}(-|/|.){0m}
        {Y}年{m}月{d}(日|号) {Y}年{0m}月{0d}日 {m}月{d}(日|号) {Y}年{m}月(|份|底|初)
        {Y}(年|年度|财年|年底|年上半年) {Y}(|年)(Q1|Q2|Q3|Q4|H1|H2) {m}月{d}日(至|-|~){d}日
        {Y}(-|至|~){Y}年 {cY}年{cm}月{cd}日 {cm}月{cd}(日|号) {fY}年{fm}月{fd}日 民国{n}年{m}月{d}日
        {n}(天|个月|周|年|岁|个工作日) {c}(天|个月|年|岁)
    """,
    "TIME": """
        {H}:{0M} {0H}:{0M} {0H}:{0M}:{0M} {H}：{0M} {0H}:{0M}(-|~|至){0H}:{0M} {H}(时|点){M}分
        (上午|下午|晚上|凌晨|早上|中午|晚){m}(:{0M}|点|点半|时|时许|点{M}分) {m}:{0M}(am|pm|AM|PM)
        (上午|下午|晚上|凌晨|){cm}点(|半|钟|一刻|{cd}分) {n}(分钟|小时|个小时|秒|min) {c}(分钟|秒)
    """,
    "MONEY": """
        {x}(元|块|万元|亿元|万|亿|万亿元|块钱|元人民币) {x}(|万|亿)(美元|港元|欧元|日元|英镑|台币)
        (¥|￥|$|€|£|US$|HK$|NT$|RMB|USD|CNY|人民币){x} (¥|￥|$){n}.{0M} 人民币{x}(元|万元) {n}块{m}
        {c}(元|块|万元|亿元|块钱|美元) (人民币|){f}(元|圆)(整|正|) (人民币|){f}元{f1}角({f1}分|)
        {n}(-|~|至){n}(元|万元)
    """,
    "PERCENT": """
        {n}(%|％) {n}.{m}(%|％) {n}.{0M}% {m}.{0M}% {n}(-|~|%-|%至){n}% {n}.{m}(个百分点|‰)
        百分之({cd}|{cd}点{c1}|{n}) (千|万)分之{c1} {c1}成(|{c1}) {cm}个百分点
    """,
    "QUANTITY": """
        {x}(kg|g|mg|ml|mL|L|km|m|cm|mm|GB|TB|MB|mAh|W|kW|kWh|Hz|V|℃|°C|㎡|km/h|Mbps|mmHg)
        {x}(公里|千米|米|厘米|毫米|公斤|千克|克|毫克|斤)
        {x}(吨|万吨|升|毫升|平方米|平米|亩|公顷|英寸|摄氏度|千瓦)
        {c}(公里|米|斤|公斤|吨|克|亩|平方米) {n}(-|~){n}(kg|cm|克|米|℃|毫升)
    """,
}
KINDS = tuple(_PATTERNS)
_CHOICE = re.compile(r"\(([^()]*)\)")
_VALUE = re.compile(r"\{(\w+)\}")
_BESIDE_HAN = re.compile(r"(?<=\d)(?=[一-鿿A-Za-z])|(?<=[一-鿿])(?=\d)")
_PLAIN, _CAPITAL = "零一二三四五六七八九十百千", "零壹贰叁肆伍陆柒捌玖拾佰仟"
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_RANGES = {"Y": (1950, 2035), "m": (1, 12), "d": (1, 31), "H": (0, 23), "M": (0, 59)}
_RANGES |= {"n": (1, 120), "1": (1, 9)}


def made_up(kind: str, rng: random.Random) -> str:
    pattern = rng.choice(_PATTERNS[kind].split())
    pattern = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), pattern)
    text = _VALUE.sub(lambda value: _value(value[1], rng), pattern)
    style = rng.random()
    if style < 0.05:
        return text.translate(_FULL_WIDTH)
    return _BESIDE_HAN.sub(" ", text) if style < 0.15 else text


def in_numerals(number: int, numerals: str = _PLAIN) -> str:
    """Of up to eight digits."""
    if number >= 10_000:
        high, low = divmod(number, 10_000)
        rest = "零" * (low < 1000) + in_numerals(low, numerals) if low else ""
        return f"{in_numerals(high, numerals)}万{rest}"
    places = zip(f"{number:04}", [*numerals[:9:-1], ""], strict=True)
    text = "".join(numerals[int(digit)] + unit * (digit != "0") for digit, unit in places)
    text = re.sub("零+", "零", text).strip("零") or "零"
    return text[1:] if text.startswith("一十") else text


def _value(name: str, rng: random.Random) -> str:
    """A first letter of 0 pads with a zero, of c gives numerals, and of f capital numerals."""
    style, name = (name[0], name[1:]) if name[0] in "0cf" else ("", name)
    if name in _RANGES:
        number = rng.randint(*_RANGES[name])
    else:
        number = rng.randint(1, 10 ** rng.randint(1, 3)) * 10 ** rng.choice([0, 0, 0, 1, 2, 3])
    if name == "x":
        return rng.choice([f"{number}", f"{number:,}", f"{number / 10}", f"{number / 100:,.2f}"])
    if style in ("c", "f"):
        numerals = _PLAIN if style == "c" else _CAPITAL
        if name == "Y":
            year = "".join(numerals[int(digit)] for digit in str(number))
            return year.replace("零", rng.choice("〇〇○零")) if style == "c" else year
        return in_numerals(number, numerals)
    return f"{number:02}" if style else str(number)
