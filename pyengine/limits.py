"""The stated limits, and the checks that refuse what lies past them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.errors import InputError
from pyengine.words import duration, listed, quote, signed

TEXT_LENGTH = 200
LINK_LENGTH = 16_000
CHAT_LENGTH = 2_000
QR_LENGTH = 2_953


@dataclass(frozen=True)
class Span:
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.shown(self.low)} to {self.shown(self.high)}"

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    @property
    def takes(self) -> str:
        """To finish the sentence "It takes ..."."""
        return f"a whole number from {self}"

    def shown(self, number: int) -> str:
        return signed(number)

    def check(self, field: str, number: int, what: str = "") -> int:
        """Return `number`, or refuse it. `what` names it, where the field's name will not do."""
        if type(number) is int and number in self:
            return number
        takes = f"{what or field} takes {self.takes}"
        if type(number) is not int:
            raise InputError(field, "format", f"{takes}, not {quote(repr(number))}.")
        shown = self.shown(number) if number.bit_length() < 100 else "one so large"
        raise InputError(field, "range", f"{takes}, not {shown}.")


class TimeSpan(Span):
    """A span of seconds, which messages give as times."""

    @property
    def takes(self) -> str:
        return f"a time from {self}, in whole seconds"

    def shown(self, number: int) -> str:
        return "−" * (number < 0) + duration(abs(number))


def check_choice(field: str, word: str, choices: Sequence[str]) -> str:
    if word not in choices:
        takes = listed(tuple(choices), "or")
        raise InputError(field, "choice", f"{field} takes {takes}, not {quote(str(word))}.")
    return word


def check_text(field: str, text: str, longest: int = TEXT_LENGTH) -> str:
    """Return free text in NFC, or refuse it as empty, too long or not Unicode."""
    if not isinstance(text, str):
        raise InputError(field, "format", f"{field} takes text, not {quote(repr(text))}.")
    if not text:
        raise InputError(field, "empty", f"{field} is empty; it takes 1 to {longest:,} characters.")
    # NFC joins at most four characters into one, so longer text needs no normalising to refuse.
    if len(text) <= 4 * longest:
        text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        message = f"{field} takes up to {longest:,} characters, not {len(text):,}."
        raise InputError(field, "too-long", message)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(field, "format", f"{field} holds a broken character.") from None
    return text
