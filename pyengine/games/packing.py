"""A game's file as one value of a link.

It is the version, `1`, and then the file as UTF-8, compressed with zlib, in Base64 with `-` and
`,` as the last two digits and no padding.
"""

import base64
import zlib

from pyengine.errors import InputError
from pyengine.games.file import LONGEST_FILE
from pyengine.words import quote

_VERSION = "1"
_LAST_DIGITS = b"-,"
_MOST_BYTES = 4 * LONGEST_FILE


def pack(text: str) -> str:
    compressed = zlib.compress(text.encode(), 9)
    return _VERSION + base64.b64encode(compressed, _LAST_DIGITS).decode().rstrip("=")


def unpack(packed: str) -> str:
    version, digits = packed[:1], packed[1:]
    if version != _VERSION:
        message = f"rules is packed in version {quote(version)}, and this release reads {_VERSION}."
        raise InputError("rules", "unknown", message)
    stream = zlib.decompressobj()
    try:
        compressed = base64.b64decode(digits + "=" * (-len(digits) % 4), _LAST_DIGITS, True)
        text = stream.decompress(compressed, _MOST_BYTES).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not stream.eof or stream.unused_data:
        message = (
            "rules holds a game that is damaged or too long. The link may have been cut short, "
            "so ask for it again."
        )
        raise InputError("rules", "format", message)
    return text
