"""Requests about what the page keeps."""

from pyengine.app.modes.character import link_of
from pyengine.app.params import Json
from pyengine.app.saves import log_export
from pyengine.app.saves.preview import preview
from pyengine.app.saves.records import check_record
from pyengine.app.saves.sheets import tidy_sheet


def character_link(sheet: Json) -> str:
    return link_of(tidy_sheet(sheet))


OPS = {
    "sheet": tidy_sheet,
    "link": character_link,
    "check": check_record,
    "preview": preview,
    "csv": log_export.as_csv,
    "markdown": log_export.as_markdown,
}
