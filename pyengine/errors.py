"""The one error type for bad input."""

from typing import NotRequired, TypedDict


class Problem(TypedDict):
    """An `InputError` as plain data."""

    field: str
    code: str
    message: str
    plain: NotRequired[str]


class InputError(ValueError):
    """Input that cannot be used.

    `field` names the parameter at fault, `code` is a stable word for programs, and `message` is a
    sentence for the player. `title` is what the page calls the field, and `plain`, if set, is what
    the page says instead of the message.
    """

    def __init__(self, field: str, code: str, message: str) -> None:
        super().__init__(field, code, message)
        self.field = field
        self.code = code
        self.message = message
        self.title = field.capitalize()
        self.plain = ""

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> Problem:
        plain = self.plain or self._plain()
        return {"field": self.field, "code": self.code, "message": self.message, "plain": plain}

    def _plain(self) -> str:
        """The message for someone who used a control, and never saw the parameter's name."""
        title = f"“{self.title}”" if " " in self.title else self.title
        for name, words in ((self.field, title), (f"each of {self.field}", f"{title}: each")):
            if self.message.startswith(f"{name} "):
                return words + self.message.removeprefix(name)
        return self.message
