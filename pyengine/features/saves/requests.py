"""Requests about what the page keeps."""

from pyengine.features.saves import log_export
from pyengine.features.saves.character import link_of
from pyengine.features.saves.preview import preview
from pyengine.features.saves.records import check_record
from pyengine.features.saves.sheets import tidy_sheet
from pyengine.links.params import Json


def character_link(sheet: Json) -> str:
    return link_of(tidy_sheet(sheet))


REQUESTS = {
    "sheet": tidy_sheet,
    "link": character_link,
    "check": check_record,
    "preview": preview,
    "csv": log_export.as_csv,
    "markdown": log_export.as_markdown,
}
