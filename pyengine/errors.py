"""The one error type for bad input."""

from typing import TypedDict


class Problem(TypedDict):
    """An `InputError` as plain data."""

    field: str
    code: str
    message: str


class InputError(ValueError):
    """Input that cannot be used.

    `field` names the parameter at fault, `code` is a stable word for programs, and `message` is a
    sentence for the player.
    """

    def __init__(self, field: str, code: str, message: str) -> None:
        super().__init__(field, code, message)
        self.field = field
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> Problem:
        return {"field": self.field, "code": self.code, "message": self.message}
