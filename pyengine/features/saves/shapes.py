"""Checks on JSON data. Each takes a field's name and its value, and refuses or returns nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyengine.errors import InputError
from pyengine.limits import TEXT_LENGTH, Span, check_choice, check_text

Check = Callable[[str, Any], object]


def _refuse_unless(kind: type, field: str, value: object, takes: str) -> None:
    if type(value) is not kind:
        raise InputError(field, "format", f"{field} takes {takes}.")


def text(longest: int = TEXT_LENGTH, *, may_be_empty: bool = False) -> Check:
    def check(field: str, value: Any) -> None:
        _refuse_unless(str, field, value, "text")
        if value or not may_be_empty:
            check_text(field, value, longest)

    return check


def whole(span: Span) -> Check:
    def check(field: str, value: Any) -> None:
        _refuse_unless(int, field, value, f"a whole number from {span}")
        span.check(field, value)

    return check


def one_of(choices: Sequence[str]) -> Check:
    def check(field: str, value: Any) -> None:
        _refuse_unless(str, field, value, "a word")
        check_choice(field, value, choices)

    return check


def list_of(each: Check, most: int) -> Check:
    def check(field: str, value: Any) -> None:
        _refuse_unless(list, field, value, "a list")
        if len(value) > most:
            message = f"{field} takes up to {most:,} entries, not {len(value):,}."
            raise InputError(field, "count", message)
        for entry in value:
            each(field, entry)

    return check


def having(fields: Mapping[str, Check]) -> Check:
    """An object with all of these fields. Others are let through, for later releases to add."""

    def check(field: str, value: Any) -> None:
        _refuse_unless(dict, field, value, "an object")
        for name, each in fields.items():
            if name not in value:
                raise InputError(name, "missing", f"{name} is missing.")
            each(name, value[name])

    return check


def some_of(fields: Mapping[str, Check]) -> Check:
    """An object with any of these fields, and no other."""

    def check(field: str, value: Any) -> None:
        _refuse_unless(dict, field, value, "an object")
        for name, entry in value.items():
            fields[check_choice(field, name, tuple(fields))](name, entry)

    return check
