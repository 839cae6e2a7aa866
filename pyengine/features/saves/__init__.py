"""What the page keeps: characters, the backup file and its import, and the log's exports."""

from pyengine.links.registry import register

register("character", f"{__name__}.character")
register("campaign", f"{__name__}.campaign")
