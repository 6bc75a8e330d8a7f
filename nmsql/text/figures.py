"""Figures and dates in any spelling: the patterns that find them, and the one term that each has."""

import re
from decimal import Decimal

from nmsql.text.normalise import has_han

_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = (
    {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
    | {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
    | {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
    | {"ii": 2, "iii": 3, "iv": 4}
)
_SCALES = (
    {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8, "dozen": 12, "hundred": 100}
    | dict.fromkeys(("thousand", "k"), 1000)
    | dict.fromkeys(("million", "mln", "mn", "m"), 10**6)
    | dict.fromkeys(("billion", "bln", "bn", "b"), 10**9)
    | dict.fromkeys(("trillion", "trn", "tn"), 10**12)
)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name: n for n, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])} | {"sept": 9}
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_WEEKDAYS = {day: day for day in _DAYS.split()} | {
    week + numeral: day
    for week in ("周", "星期", "礼拜", "本周")
    for numeral, day in zip("一二三四五六日天", [*_DAYS.split(), "sunday"], strict=True)
}
_YEARS = frozenset(map(str, range(1900, 2100)))


def _either_case(words: str) -> str:
    return "|".join(f"[{word[0].upper()}{word[0]}]{word[1:]}" for word in words.split())


# The patterns start after a figure's first digit, so that their callers can open with one character class.
_REST = r"\d{0,30}(?:,\d{3}(?!\d)){0,8}(?:\.\d{1,30})?"
_SCALE = r"(?:hundred|thousand|[MmBb]illion|[Tt]rillion|mln|bln|dozen)\b"
_PERCENT = r"(?: ?%|[ -]?(?:[Pp]ct|[Pp]er ?cent)\b)"
MONTH = "(?:" + "|".join(name.title() for name in sorted(_MONTH_NUMBERS, key=len, reverse=True)) + r")\b"
_UNITS = "one two three four five six seven eight nine"
_COUNT = (
    rf"(?:(?:{_either_case(_TENS)})(?:[ -](?:{_either_case(_UNITS)}))?"
    rf"|{_either_case(_SMALL)}|[Ss]eventeen|[Ee]ighteen|[Nn]ineteen)\b"
)
# What can follow a word and a space within a figure or a date.
ENGLISH_SEQUEL = r"\d|hund|thous|[MmBb](?:illi|ln)|[Tt]rill|doz|[Pp](?:ct|er ?c)"
ENGLISH_FIGURE = (
    rf"(?=[-\d.])(?:\d\d?:\d\d|\d\d?(?:st|nd|rd|th)? {MONTH}(?! \d\d?\b)|(?<=[$£€])\d{_REST}[MBb]\b"
    rf"|(?:(?<![\w%)-])-[$£€]?|(?<![\w.])\.)?\d{_REST}(?:[ -]\d\d?/\d\d?\b|/\d\d?\b)?"
    rf"(?:[ -]?{_SCALE}|(?:[bmt]n|[km]|st|nd|rd|th)\b| [bmt]n\b)?{_PERCENT}?)"
    rf"|(?=[JFMASOND]){MONTH}\.? (?:\d\d?(?:st|nd|rd|th)?\b(?![,.]\d)|(?:{_either_case(_UNITS)})\b)"
    rf"|(?:[Hh]alf a|[Aa]) {_SCALE}|[Mm]inus \d{_REST}{_PERCENT}?"
    rf"|(?=[OTFSENZotfsenz][nwhoieu]){_COUNT}(?:[ -]{_SCALE}(?:(?: and)? {_COUNT})?){{0,4}}{_PERCENT}?"
)

_NUMERALS = "零〇一二两三四五六七八九十"
_MEASURES = (
    "人名例个位家次起件条项只架艘辆台套座所支批场届级号期岁年月日天周时元吨米倍成死伤国省市层颗枚户份种款轮季度连胜负"
    "箱间栋张部本头斤亩块笔桶票"
)
CHINESE_FIGURE_STARTS = rf"\d{_NUMERALS}百负\-"
CHINESE_FIGURE = (
    rf"(?:(?<=\d)|(?<=负)\d|(?<=零)下\d|(?<=-)(?<![\dA-Za-z%年月日时点号-]-)"
    rf"(?=[\d.]{{1,12}}[%°度万亿元个点倍]|(?<=[为至到是达报温 (:]-))\d)"
    rf"(?:\d?:\d\d|{_REST}(?:(?:[多余]| (?=[万亿]))?[十百千万亿]{{1,3}}(?![克米瓦卡])"
    rf"(?:\d{{1,4}}[千万](?![克米瓦卡]))?)?"
    r"(?: ?[%月日](?!元)|[时点](?:\d\d?分)?|成(?![为功立员本])|(?<=\d{4})年)?)"
    rf"|(?:(?<=百)|(?<=负)百)分之(?:\d{_REST}|[{_NUMERALS}百点]{{1,12}})"
    rf"|(?<=[{_NUMERALS}])(?<![统唯同之逐每这那周期任另单专进数几].)"
    rf"(?:(?<!一)|(?<=第一)|(?=[{_NUMERALS}百千万亿人名位个只家辆架艘例死伤级号期审月岁年天倍元吨成]|季度))"
    rf"[{_NUMERALS}百千万亿]{{0,15}}(?:点[{_NUMERALS}]{{1,4}}[万亿]{{0,2}})?"
    rf"(?:[月日](?![元本])|点|成(?![为功立员本不])|(?=[多余]?(?:[{_MEASURES}]|小时|分钟|公[里斤顷]|美元)))"
)

# Most figures are their own terms, but for their commas.
_PLAIN = re.compile(r"[1-9][0-9,]{0,18}(?:\.[0-9]{0,8}[1-9])?%?")
_PIECE = re.compile(r"\d+/\d+|\d*\.?\d+|[a-z]+|\S")
_OPENING = re.compile(rf"[{CHINESE_FIGURE_STARTS}.第]|[a-z]+[ -]")
_HAN_OPENINGS = f"{_NUMERALS}百负第" + "".join(day[0] for day in _WEEKDAYS)
_CLOCK = re.compile(r"(\d\d?)[:时点](?:(\d\d?)分?)?")
_PERCENT_SIGN = re.compile(r"%|百分之|pct|per ?cent")
_FILLERS = re.compile(r"[,$£€第多余]|\band\b|(?<=\d)(?:st|nd|rd|th)\b|(?<=\w)-")
_MINUS = re.compile("-|负|零下|minus ")
_ARTICLE = re.compile("^(half )?a ")


def read(token: str) -> tuple[str, str] | None:
    """The kind (`figure` or `date`) and the term of a token, or None if it is neither."""
    if token[0] not in _HAN_OPENINGS and has_han(token[0]):
        return None
    if plain := _PLAIN.fullmatch(token):
        return "date" if token in _YEARS else "figure", plain[0].replace(",", "")
    text = token.lower()
    if text in _WEEKDAYS:
        return "date", _WEEKDAYS[text]
    if text in ("i级", "i类", "i期"):
        return "figure", "1"
    if not (_OPENING.match(text) or text in _WORDS or text[:3] in _MONTH_NUMBERS):
        return None
    if clock := _CLOCK.fullmatch(text):
        return "date", f"{int(clock[1])}:{int(clock[2] or 0):02}"
    if token[0].isupper() or token[0].isdigit():
        pieces = _PIECE.findall(_FILLERS.sub("", text).replace(".", ""))
        if month := next((_MONTH_NUMBERS[piece] for piece in pieces if piece in _MONTH_NUMBERS), None):
            day = "".join(f"{_plain(piece)}日" for piece in pieces if piece.isdecimal() or piece in _WORDS)
            return "date", f"{month}月{day}"
    if text[0] == "-":
        return _read_amount(text.removesuffix("点"))
    if text[-1] in "年月日点":
        value = _value(text[:-1].strip())
        return None if value is None else ("date", _spell(value) + {"年": "", "点": ":00"}.get(text[-1], text[-1]))
    return _read_amount(text)


def _read_amount(text: str) -> tuple[str, str] | None:
    bare, percent = _PERCENT_SIGN.subn("", _ARTICLE.sub(lambda article: "0.5 " if article[1] else "1 ", text))
    tenths = bare.endswith("成")
    minus = _MINUS.match(bare)
    value = _value(bare[minus.end() if minus else 0 :].removesuffix("成"))
    if value is None:
        return None
    sign = "-" if minus and value else ""
    return "figure", sign + _spell(value * 10 if tenths else value) + ("%" if percent or tenths else "")


def _spell(value: Decimal) -> str:
    digits = format(value, "f")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _value(text: str) -> Decimal | None:
    """Adds up digits, numerals and number words, each scale multiplying the smaller parts before it."""
    pieces = _PIECE.findall(_FILLERS.sub(lambda filler: " " * (filler[0] == "-"), _as_digits(text)))
    if not pieces or (pieces[0] in _SCALES and pieces[0] != "十" and text != "百"):
        return None
    parts: list[Decimal] = []
    for piece in pieces:
        if piece in _SCALES:
            smaller = Decimal(0)
            while parts and (parts[-1] < _SCALES[piece] or not smaller):
                if not smaller and piece in "十百千" and parts[-1] > _SCALES[piece] * 9 and text[0] in _DIGITS:
                    break
                smaller += parts.pop()
            parts.append((smaller or Decimal(1)) * _SCALES[piece])
        elif (part := _plain(piece)) is not None:
            parts.append(part)
        else:
            return None
    return sum(parts[1:], parts[0])


def _plain(piece: str) -> Decimal | None:
    if piece in _WORDS:
        return Decimal(_WORDS[piece])
    top, _, bottom = piece.partition("/")
    if not top.replace(".", "").isdecimal():
        return None
    return Decimal(top) / int(bottom) if bottom.strip("0") else Decimal(top)


def _as_digits(text: str) -> str:
    """三点五 as 3.5 and 二〇二五 as 2025; a 零 after a scale only marks a gap, and 一万五 is 一万五千."""
    text = re.sub(r"(?<=[百千万])[一二三四五六七八九]$", lambda last: last[0] + _NEXT_SCALE[text[-2]], text)
    text = re.sub("(?<=[百千万亿])零", "", text).replace("十点", "十0点")
    return text.translate(_TO_DIGITS)


_NEXT_SCALE = {"百": "十", "千": "百", "万": "千"}
_TO_DIGITS = str.maketrans({"点": "."} | {numeral: str(value) for numeral, value in _DIGITS.items()})
