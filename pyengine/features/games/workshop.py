"""What the workshop shows of a draft."""

from pyengine.limits import CHAT_LENGTH


def link_remarks(link: str) -> list[str]:
    long = f"Its link has {len(link):,} characters, and a chat message holds {CHAT_LENGTH:,}."
    return [f"{long} Share the file there."] * (len(link) > CHAT_LENGTH)
