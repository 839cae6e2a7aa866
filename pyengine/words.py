"""Small pieces of English that every message shares."""

import re
from fractions import Fraction

_LONGEST_QUOTE = 40
# Controls, line breaks, the marks that reorder or hide text, and what is no character at all.
_UNSAFE = (
    r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufff9-\ufffb"
    r"\ufffe\uffff\U000e0000-\U000e007f"
)
_FLAG = r"\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f"
# Phones wrap a pasted name in a pair of marks, which give a direction to that name alone.
_WRAPPED = rf"[\u2066-\u2068][^{_UNSAFE}]*\u2069|[\u202a\u202b][^{_UNSAFE}]*\u202c"
_SUSPECT = re.compile(f"{_FLAG}|{_WRAPPED}|([{_UNSAFE}])")


def _spelled(letter: str) -> str:
    return letter.encode("unicode_escape").decode()


def printable(text: str) -> str:
    """Spell out characters that would move a terminal's cursor, break a line or flip the text.

    All else stays, so the answer does not depend on which characters this Python knows.
    """
    return _SUSPECT.sub(lambda found: _spelled(found[1]) if found[1] else found[0], text)


def quote(text: str) -> str:
    """The user's own text, cut short and made safe to show inside a message."""
    short = text[:_LONGEST_QUOTE]
    # In a number or a keyword, a character that cannot be seen is likely to be the mistake.
    if all(
        letter.isascii() or (letter <= "\uffff" and not letter.isprintable()) for letter in short
    ):
        short = "".join(letter if letter.isprintable() else _spelled(letter) for letter in short)
    return f"“{printable(short)}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def signed(number: int) -> str:
    """A whole number with a real minus sign."""
    return str(number).replace("-", "−")


def listed(words: list[str] | tuple[str, ...], last: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def some_of(total: int, words: list[str]) -> str:
    """List the words that stand for `total` things: "a, b and 3 more"."""
    rest = total - len(words)
    return listed([*words, f"{rest:,} more"] if rest else words)


def counted(number: int, one: str, many: str = "") -> str:
    """A count with its noun: "1 roll", "2 rolls"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def plus(number: int) -> str:
    """A modifier, always with its sign: "+2", "−1"."""
    return f"+{number}" if number >= 0 else signed(number)


def percent(chance: Fraction | float) -> str:
    """To one decimal place. Only an exact certainty reads 100%, and only an impossibility 0%."""
    if chance == 0:
        return "0%"
    if chance == 1 and not isinstance(chance, float):
        return "100%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths < 1:
        return "<0.1%"
    return ">99.9%" if tenths > 999 else f"{tenths // 10}.{tenths % 10}%"


TIME_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
YEAR = 31_557_600
_LONG_UNITS = {"year": YEAR, "week": 7 * TIME_UNITS["day"]}


def duration(seconds: int) -> str:
    """A time in whole units, with nothing rounded away: "1 minute 6 seconds"."""
    for unit, length in _LONG_UNITS.items():
        if seconds and seconds % length == 0:
            return counted(seconds // length, unit)
    parts = []
    for unit, length in TIME_UNITS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "0 seconds"
