"""Small pieces of English that every message shares."""

_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """Spell out characters that would move a terminal's cursor, break a line or flip the text."""
    if text.isprintable():
        return text
    return "".join(
        letter if _is_harmless(letter) else letter.encode("unicode_escape").decode()
        for letter in text
    )


def _is_harmless(letter: str) -> bool:
    # No-break and ideographic spaces, and the joiners that emoji and some scripts need.
    return letter.isprintable() or letter in "\u00a0\u202f\u3000\u200c\u200d"


def quote(text: str) -> str:
    """The user's own text, cut short and made safe to show inside a message."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return f"“{printable(short)}”"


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


TIME_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_WEEK = 7 * TIME_UNITS["day"]


def duration(seconds: int) -> str:
    """A time in whole units, with nothing rounded away: "1 minute 6 seconds"."""
    if seconds and seconds % _WEEK == 0:
        return counted(seconds // _WEEK, "week")
    parts = []
    for unit, length in TIME_UNITS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "0 seconds"
