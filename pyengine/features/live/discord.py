"""A scene's public rolls as messages for a Discord webhook."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.explain import markup
from pyengine.features.scene.feed import entry_view
from pyengine.limits import CHAT_LENGTH
from pyengine.scene import Roll, State
from pyengine.scene.events import SCREEN

_WEBHOOK = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)/?"
    r"(\?thread_id=\d+)?",
    re.ASCII,
)
_NO_PREVIEWS = 1 << 2
_LONGEST_WORDS = 600


class Webhook(TypedDict):
    """`posted` has the ids of the rolls that have gone, or that were made before it was set."""

    address: str
    posted: list[str]


class SavedWebhook(Webhook):
    id: str


class Mentions(TypedDict):
    parse: list[str]


class Message(TypedDict):
    content: str
    allowed_mentions: Mentions
    flags: int


class Posting(TypedDict):
    """One message, and the ids of the rolls in it."""

    message: Message
    rolls: list[str]


def check_webhook(address: str) -> str:
    """The address in one spelling. An error never repeats it, as it is a secret."""
    found = _WEBHOOK.fullmatch(address.strip().strip("<>"))
    if not found:
        message = (
            "The webhook address starts with https://discord.com/api/webhooks/. In Discord, open "
            "the channel’s settings, then Integrations, Webhooks and Copy Webhook URL."
        )
        raise InputError("webhook", "format", message)
    return f"https://discord.com/api/webhooks/{found[1]}{found[2] or ''}"


def finished_rolls(state: State) -> list[Roll]:
    """Those that everyone may see, oldest first."""
    rolls = (entry for entry in state.feed.values() if isinstance(entry, Roll))
    return [roll for roll in rolls if not (roll.secret or roll.open)]


def unposted(state: State, posted: Collection[str], site: str) -> Iterator[tuple[str, str, str]]:
    """An id, words and an address for each throw that has not gone yet."""
    for roll in finished_rolls(state):
        if roll.id in posted or roll.undone:
            continue
        entry = entry_view(state, SCREEN, roll)
        mark = f" ({entry['mark']['label'].lower()})" if entry["mark"] else ""
        for at, row in enumerate(entry["rows"], 1):
            # The last throw stands for the whole roll, which is then not looked at again.
            id = roll.id if at == len(entry["rows"]) else f"{roll.id} {at}"
            if row["result"] and id not in posted:
                result = row["result"]
                name = f", {row['name']}" if len(entry["rows"]) > 1 and row["name"] else ""
                words = f"{entry['heading']}{name}: {result['verdict']} — {result['thrown']}{mark}"
                yield id, words, site + result["link"]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _lines(words: str, address: str) -> str:
    text = markup.markdown(words if len(words) <= _LONGEST_WORDS else f"{words[:_LONGEST_WORDS]}…")
    whole = f"{text}\n<{address}>"
    return (
        whole if _length(whole) <= CHAT_LENGTH else f"{text}\n(Its link is too long for Discord.)"
    )


def posting(rolls: Iterable[tuple[str, str, str]]) -> Posting | None:
    """As many of the rolls (id, words, address) as fit one message, from the first."""
    ids: list[str] = []
    content = ""
    for roll, words, address in rolls:
        longer = f"{content}\n{_lines(words, address)}".lstrip()
        if ids and _length(longer) > CHAT_LENGTH:
            break
        ids.append(roll)
        content = longer
    message: Message = {
        "content": content,
        "allowed_mentions": {"parse": []},
        "flags": _NO_PREVIEWS,
    }
    return {"message": message, "rolls": ids} if ids else None
