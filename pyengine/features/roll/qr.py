"""Requests about sharing a link."""

from typing import TypedDict

from pyengine.errors import InputError
from pyengine.limits import QR_LENGTH


class QrCode(TypedDict):
    rows: list[str]


def qr(text: str) -> QrCode:
    """A QR code as rows of "0" and "1", without its margin."""
    length = len(text.encode())
    if length > QR_LENGTH:
        message = f"This link has {length:,} characters, and a QR code holds {QR_LENGTH:,}."
        raise InputError("link", "too-long", message)
    import segno

    code = segno.make_qr(text.encode(), error="L", mask=2)
    return {"rows": ["".join("1" if dark else "0" for dark in row) for row in code.matrix]}
