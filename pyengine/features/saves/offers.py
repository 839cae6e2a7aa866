"""What a shared character or campaign would change on this device, worked out before it does."""

from typing import Any, TypedDict

from pyengine.features.saves.campaign import rules_in_words
from pyengine.features.saves.preview import Difference, differences
from pyengine.features.saves.records import Campaign, CampaignRules, Character
from pyengine.features.saves.sheets import Sheet, name_key
from pyengine.links.mode import Mode, Values
from pyengine.links.opening import Opened, opened


class CharacterOffer(TypedDict):
    """`mine` is the saved character that it would update."""

    sheet: Sheet
    mine: Character | None
    differences: list[Difference]


class CampaignOffer(TypedDict):
    theirs: CampaignRules
    mine: Campaign | None
    differences: list[Difference]


class Offer(TypedDict):
    summary: str
    lines: list[str]
    campaign: CampaignOffer | None
    characters: list[CharacterOffer]


def _differences(mine: Any, theirs: Any) -> list[Difference]:
    return list(differences({name: mine.get(name) for name in theirs}, theirs, {})) if mine else []


def _character_offer(sheet: Sheet, saved: list[Character]) -> CharacterOffer:
    """A link holds no id, so a character is known by its name and game. One alike comes first."""
    wanted = name_key(sheet["name"]), sheet["game"]
    namesakes = [mine for mine in saved if (name_key(mine["name"]), mine["game"]) == wanted]
    mine = min(namesakes, key=lambda mine: bool(_differences(mine, sheet)), default=None)
    return {"sheet": sheet, "mine": mine, "differences": _differences(mine, sheet)}


def offer(link: str, campaigns: list[Campaign], characters: list[Character]) -> Opened[Offer]:
    """Both lists start with what belongs to the campaign in play."""

    def view(mode: Mode, values: Values) -> Offer:
        found, saved, campaign = mode.resolve(values), list(characters), None
        if theirs := found.get("campaign"):
            name = name_key(theirs["name"])
            mine = next((one for one in campaigns if name_key(one["name"]) == name), None)
            campaign = CampaignOffer(
                theirs=theirs, mine=mine, differences=_differences(mine, theirs)
            )
            saved = [one for one in saved if mine and one["campaign"] == mine["id"]]
        offers = []
        for sheet in found["characters"] if campaign else [found["character"]]:
            offers.append(_character_offer(sheet, saved))
            saved = [one for one in saved if one is not offers[-1]["mine"]]
        lines = rules_in_words(campaign["theirs"]) if campaign else []
        return {
            "summary": found["summary"],
            "lines": lines,
            "campaign": campaign,
            "characters": offers,
        }

    return opened(link, view)
