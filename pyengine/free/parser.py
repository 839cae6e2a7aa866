"""Reads a formula's text into its terms. Nothing in it is ever run as code."""

from pyengine.errors import InputError
from pyengine.free.terms import MOST_DICE, MOST_SIDES, DiceTerm
from pyengine.limits import Span, check_text
from pyengine.words import printable, quote

NUMBER = Span(0, 1_000_000_000)
_CONTEXT = 12
_DIGITS = frozenset("0123456789")
# Only ASCII changes case: `str.lower` would turn the Kelvin sign into a k.
_PLAIN = str.maketrans("DKHL−", "dkhl-")


class Parser:
    """`text` is the formula in lower case without spaces. Errors point into it as it was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = check_text("formula", typed)
        self._places = [at for at, letter in enumerate(self._typed) if not letter.isspace()]
        self.text = "".join(self._typed[at] for at in self._places).translate(_PLAIN)
        self._at = 0
        self._dice = 0

    def terms(self) -> tuple[DiceTerm | int, ...]:
        terms = [self._term(self._sign() or 1)]
        while self._at < len(self.text):
            sign = self._sign()
            if not sign:
                hint = "; dice can take !, then kh or kl, then >, in that order"
                raise self._expected("+ or −" + hint * isinstance(terms[-1], DiceTerm))
            terms.append(self._term(sign))
        return tuple(terms)

    def _sign(self) -> int:
        return 1 if self._take("+") else -1 if self._take("-") else 0

    def _term(self, sign: int) -> DiceTerm | int:
        start = self._at
        digits = self._digits()
        if not self._take("d"):
            self._at = start
            return sign * self._number(NUMBER, "a number", "a number or dice, such as 3 or 2d6")
        count = int(digits or 1)
        self._dice += count
        if not count:
            raise self._refuse(start, "range", "a term takes at least 1 die")
        if self._dice > MOST_DICE:
            raise self._refuse(start, "range", f"it takes up to {MOST_DICE} dice in all")
        sides = 100 if self._take("%") else self._number(Span(1, MOST_SIDES), "the number of sides")
        explodes = self._take("!")
        keep, lowest, above = count, False, None
        if self._take("k"):
            lowest = self._take("l")
            if not lowest and not self._take("h"):
                raise self._expected("h or l, to keep the highest or the lowest")
            keep = self._number(Span(1, count), "the number of dice to keep")
        if self._take(">"):
            above = self._number(NUMBER, "the number to beat")
        text = self.text[start : self._at]
        return DiceTerm(text, sign, count, sides, explodes, keep, lowest, above)

    def _take(self, letter: str) -> bool:
        found = self.text.startswith(letter, self._at)
        self._at += found
        return found

    def _digits(self) -> str:
        start = self._at
        while self.text[self._at : self._at + 1] in _DIGITS:
            self._at += 1
        return self.text[start : self._at]

    def _number(self, span: Span, what: str, wanted: str = "") -> int:
        start, digits = self._at, self._digits()
        if not digits:
            raise self._expected(wanted or what)
        if int(digits) not in span:
            raise self._refuse(start, "range", f"{what} must be from {span.low} to {span.high:,}")
        return int(digits)

    def _expected(self, what: str) -> InputError:
        if self._at == len(self.text):
            return self._refuse(self._at, "format", f"it ends where it needs {what}")
        found = quote(self._typed[self._places[self._at]])
        return self._refuse(self._at, "format", f"it has {found} where it needs {what}")

    def _refuse(self, at: int, code: str, why: str) -> InputError:
        typed = self._typed
        place = self._places[at] if at < len(self._places) else len(typed)
        before = "…" * (place > _CONTEXT) + typed[max(place - _CONTEXT, 0) : place]
        after = typed[place : place + _CONTEXT] + "…" * (len(typed) > place + _CONTEXT)
        shown = printable(f"{before}▸{after}")
        message = f"The formula goes wrong at character {place + 1}, “{shown}”: {why}."
        return InputError("formula", code, message)
