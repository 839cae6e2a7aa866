"""Reads a formula's text into its parts. Nothing in it is ever run as code."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from pyengine.errors import InputError
from pyengine.free.source import Source
from pyengine.free.terms import (
    EXPLOSION_DEPTH,
    FATE_SHIFT,
    FATE_SIDES,
    KEEP_ALL,
    MOST_DICE,
    MOST_SIDES,
    Comparison,
    DiceTerm,
    Selection,
)
from pyengine.free.tree import Constant, Group, Operation, Part
from pyengine.limits import Span

BILLION = 1_000_000_000
NUMBER = Span(-BILLION, BILLION)

_TEST = re.compile(r">=|<=|[<>=]")
_DIGITS = re.compile(r"[0-9]+")
_STARTS_DICE = re.compile(r"[0-9$]*d(?:[0-9%$]|f(?![<>=0-9]))")
_STARTS_TERM = re.compile(rf"[0-9$({{]|{_STARTS_DICE.pattern}")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_PARTS = {
    "reroll": re.compile(r"r[ro]?"),
    "explosion": re.compile(r"!!?|x"),
    "floor": re.compile(r"min?"),
    "ceiling": re.compile(r"max?"),
    "keep": re.compile(r"k[hl]?"),
    "test for failures": re.compile(r"d?f(?![a-z])"),
    "drop": re.compile(r"d[hl]|d(?![a-z])"),
    "test": re.compile(r"cs|(?=[<>=])"),
    "label": re.compile(r"(?=\[)"),
}
_GROUP_PARTS = ("keep", "drop", "label")

DoubtKind = Literal["explode-from", "total", "inclusive", "new-dice", "once"]


class Doubt(NamedTuple):
    """Where other tools read the text another way: `text[start:end]` would be `instead` here."""

    kind: DoubtKind
    start: int
    end: int
    instead: str


class Gap(Exception):
    """A space stands between two terms, before this place in the text."""

    def __init__(self, at: int) -> None:
        self.at = at


class Parser:
    """`values` fill the holes of a game's formula, which may also throw or keep no dice at all."""

    def __init__(self, source: Source, values: Sequence[int] | None = None) -> None:
        self._source = source
        self._text = source.text
        self._in_game = values is not None
        self._values = dict(zip(source.holes, values or (), strict=True))
        self._at = 0
        self._dice = 0
        self._selected_at = 0
        self.label = ""
        self.doubts: list[Doubt] = []

    def parse(self) -> Part:
        part = self._formula()
        if self._take("#"):
            self.label = self._text[self._at :]
        elif self._at < len(self._text):
            raise self._expected("+, −, * or /")
        return part

    def shown(self, start: int = 0, end: int | None = None) -> str:
        """Some of the text, with its holes filled."""
        letters = list(enumerate(self._text))[start:end]
        return "".join(str(self._values.get(at, letter)) for at, letter in letters)

    def _formula(self) -> Part:
        start, earlier = self._at, len(self.doubts)
        part = self._product()
        while symbol := self._take("+", "-"):
            right = self._product()
            if symbol == "-" and isinstance(right, Constant | DiceTerm):
                symbol, right = "+", _negated(right)
            part = Operation(symbol, part, right)
        if _TEST.match(self._text, self._at):
            test = self._test()
            if self._text[self._at : self._at + 1] not in ("", ")", "}", ",", "#"):
                raise self._expected("its end: a test of the total ends its formula or bracket")
            return Operation(test.symbol, part, Constant(test.number))
        self._widen_total(start, earlier)
        return part

    def _widen_total(self, start: int, earlier: int) -> None:
        """A test that ends a formula would judge all of it, if it were read as one of the total."""
        for index, doubt in enumerate(self.doubts[earlier:], earlier):
            if doubt.kind == "total" and doubt.end == self._at:
                instead = f"({self._text[start : doubt.start]}{doubt.instead[2:-1]}"
                self.doubts[index] = Doubt("total", start, doubt.end, instead)

    def _product(self) -> Part:
        part = self._signed()
        while symbol := self._take("*", "/"):
            part = Operation(symbol, part, self._signed())
        return part

    def _signed(self) -> Part:
        at_start = self._text[self._at - 1 : self._at] in ("", "(", "{", ",")
        sign = self._take("+", "-") if at_start else self._take("-")
        part = self._term()
        if self._at in self._source.gaps and _STARTS_TERM.match(self._text, self._at):
            raise Gap(self._at)
        return _negated(part) if sign == "-" else part

    def _term(self) -> Part:
        start = self._at
        if self._take("("):
            inner = self._formula()
            self._close(")", "+, −, *, / or )")
            return Group((inner,), label=self._label())
        if self._take("{"):
            return self._group()
        number = self._digits()
        if self._take("d"):
            return self._dice_term(start, 1 if number is None else number)
        self._at = start
        value = self._number(NUMBER, "a number", "a number or dice, such as 3 or 2d6")
        return Constant(value, self._label())

    def _group(self) -> Group:
        members = [self._formula()]
        while self._take(","):
            members.append(self._formula())
        self._close("}", "a comma or }")
        selection, label = KEEP_ALL, ""
        seen: set[str] = set()
        while found := self._part(_GROUP_PARTS, seen):
            if found[0] == "label":
                label = self._label()
            else:
                selection = self._select(selection, found[1])
        self._check_selection(selection, len(members), "totals")
        return Group(tuple(members), selection, label)

    def _dice_term(self, start: int, count: int) -> DiceTerm:
        if count < 0:
            raise self._refuse(start, "range", f"the number of dice is negative, at −{-count}")
        if not count and not self._in_game:
            raise self._refuse(start, "range", "a term takes at least 1 die")
        self._dice += count
        if self._dice > MOST_DICE:
            raise self._refuse(start, "range", f"it takes up to {MOST_DICE} dice in all")
        named = {"%": 100, "f": FATE_SIDES}.get(letter := self._take("%", "f"))
        sides = named or self._number(Span(1, MOST_SIDES), "the number of sides")
        term = DiceTerm("", 1, count, sides, False, count, False, None, fate=letter == "f")
        seen: set[str] = set()
        while found := self._part(tuple(_PARTS), seen):
            term = replace(term, **self._dice_part(term, start, *found))
        if term.failure and not term.success:
            why = "f takes failures from a count, so it needs a test too, as in 6d10>=6f1"
            raise self._refuse(start, "format", why)
        selection, success = term.selection, term.success
        self._check_selection(selection, count * (1 + EXPLOSION_DEPTH * bool(term.adds)), "dice")
        return replace(
            term,
            text=_LABEL.sub("", self.shown(start, self._at)),
            keep=len(selection.ranks(count)),
            lowest=selection.lowest or selection.drop_highest,
            above=success.number if success and success.symbol == ">" else None,
        )

    def _part(self, kinds: Sequence[str], seen: set[str]) -> tuple[str, str] | None:
        """The kind and the letters of the next part of a term."""
        if self._dice_after_gap():
            return None
        for kind in kinds:
            if found := _PARTS[kind].match(self._text, self._at):
                if kind in seen:
                    raise self._refuse(self._at, "format", _twice(kind))
                seen.add(kind)
                self._at = found.end()
                return kind, found[0]
        return None

    def _dice_part(self, term: DiceTerm, start: int, kind: str, letters: str) -> dict[str, Any]:
        """The fields of the term that one part sets."""
        at = self._at
        if kind == "reroll":
            if letters == "r":
                self.doubts.append(Doubt("once", at, at, "o"))
            return {"reroll": self._test(), "reroll_once": letters == "ro"}
        if letters == "x":
            bare = at not in self._source.gaps and self._at_number()
            top = Comparison("=", term.sides + FATE_SHIFT * term.fate)
            return {"adds": self._test() if bare or _TEST.match(self._text, at) else top}
        if kind == "explosion":
            if letters == "!":
                self._doubt_explosion(at)
            return {"explodes": True}
        if kind in ("floor", "ceiling"):
            return {kind: self._signed_number(f"the {kind}")}
        if kind in ("keep", "drop"):
            return {"selection": self._select(term.selection, letters)}
        if kind == "label":
            return {"label": self._label()}
        test = self._test()
        if kind == "test" and not letters:
            instead = f"(({self._text[start:at]}){self._text[at : self._at]})"
            self.doubts.append(Doubt("total", start, self._at, instead))
        return {"success" if kind == "test" else "failure": test}

    def _doubt_explosion(self, at: int) -> None:
        test = _TEST.match(self._text, at)
        if test:
            inclusive = test[0] + "=" * (test[0] in "<>")
            self.doubts.append(Doubt("explode-from", at - 1, test.end(), f"x{inclusive}"))
        self.doubts.append(Doubt("new-dice", at - 1, at, "xcs" if test else "x"))

    def _select(self, selection: Selection, letters: str) -> Selection:
        self._selected_at = self._at
        number = 1
        if letters == "d" or (self._at_number() and not self._dice_after_gap()):
            verb = "keep" if letters[0] == "k" else "drop"
            number = self._number(Span(0, BILLION), f"the number to {verb}")
        if letters[0] == "k":
            return selection._replace(keep=number, lowest=letters == "kl")
        return selection._replace(drop=number, drop_highest=letters == "dh")

    def _check_selection(self, selection: Selection, most: int, things: str) -> None:
        if self._in_game:
            return
        if selection.keep is not None and not 1 <= selection.keep <= most:
            why = f"the number of {things} to keep must be from 1 to {most}"
            raise self._refuse(self._selected_at, "range", why)
        if not selection.ranks(most):
            raise self._refuse(self._selected_at, "range", f"it drops all of its {things}")

    def _test(self) -> Comparison:
        found = _TEST.match(self._text, self._at)
        if not found:
            return Comparison("=", self._signed_number("a number or a test, such as 1 or <3"))
        self._at = found.end()
        if found[0] in "<>":
            self.doubts.append(Doubt("inclusive", self._at, self._at, "="))
        return Comparison(found[0], self._signed_number("the number to compare with"))

    def _label(self) -> str:
        if not self._text.startswith("[", self._at):
            return ""
        found = _LABEL.match(self._text, self._at)
        if not found or not found[1]:
            raise self._refuse(self._at, "format", "a label is some text between [ and ]")
        self._at = found.end()
        return found[1]

    def _dice_after_gap(self) -> bool:
        return self._at in self._source.gaps and bool(_STARTS_DICE.match(self._text, self._at))

    def _take(self, *letters: str) -> str:
        letter = self._text[self._at : self._at + 1]
        if letter not in letters:
            return ""
        self._at += 1
        return letter

    def _close(self, bracket: str, wanted: str) -> None:
        if not self._take(bracket):
            raise self._expected(wanted)

    def _at_number(self) -> bool:
        return self._at in self._values or bool(_DIGITS.match(self._text, self._at))

    def _digits(self) -> int | None:
        start = self._at
        if start in self._values:
            self._at += 1
            number = self._values[start]
        elif found := _DIGITS.match(self._text, start):
            self._at, number = found.end(), int(found[0])
        else:
            return None
        if gaps := self._source.gaps.intersection(range(start + 1, self._at)):
            raise Gap(min(gaps))
        if self._at_number():
            why = "${...} is a whole number, so it needs +, −, * or / between it and another"
            raise self._refuse(self._at, "format", why)
        return number

    def _number(self, span: Span, what: str, wanted: str = "") -> int:
        start, number = self._at, self._digits()
        if number is None:
            raise self._expected(wanted or what)
        if number not in span:
            low = max(span.low, 0)
            raise self._refuse(start, "range", f"{what} must be from {low} to {span.high:,}")
        return number

    def _signed_number(self, wanted: str) -> int:
        sign = -1 if self._take("-") else 1
        return sign * self._number(NUMBER, "a number", wanted)

    def _expected(self, what: str) -> InputError:
        return self._source.expected(self._at, what)

    def _refuse(self, at: int, code: str, why: str) -> InputError:
        return self._source.refuse(at, code, why)


def _negated(part: Part) -> Part:
    if isinstance(part, Constant):
        return replace(part, value=-part.value)
    if isinstance(part, DiceTerm):
        return replace(part, sign=-part.sign)
    return Operation("*", Constant(-1), part)


def _twice(kind: str) -> str:
    hints = {"drop": "; to drop from both ends, keep and then drop, as in 5d6kh4dh1"}
    return f"a term takes one {kind}, and this is a second{hints.get(kind, '')}"
