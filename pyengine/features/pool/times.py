"""A time as people type it: "90 seconds", "1.5 minutes" or "1h 30m"."""

import re
from fractions import Fraction

from pyengine.errors import InputError
from pyengine.words import TIME_UNITS, quote

_UNITS = TIME_UNITS | {"week": 7 * TIME_UNITS["day"], "hr": TIME_UNITS["hour"]}
_PART = re.compile(r"(\d{1,12}(?:\.\d{1,6}|,\d{1,2})?|\.\d{1,6}) ?([a-z]+)\.?(?:,? (?:and )?)?")


def read_time(field: str, text: str) -> int:
    """In seconds."""
    line = " ".join(text.lower().split())
    refusal = f"{quote(text)} needs a number and a unit, as in “90 seconds” or “1.5 minutes”."
    if not line or _PART.sub("", line):
        raise InputError(field, "format", refusal)
    seconds = Fraction()
    for amount, word in _PART.findall(line):
        stem = word.removesuffix("s") if len(word) > 2 else word
        length = next((each for unit, each in _UNITS.items() if unit.startswith(stem)), None)
        if length is None:
            raise InputError(field, "format", refusal)
        seconds += Fraction(amount.replace(",", ".")) * length
    if seconds.denominator != 1:
        raise InputError(field, "format", f"{quote(text)} is not a whole number of seconds.")
    return int(seconds)
