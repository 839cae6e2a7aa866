"""`#v1/character`: a character of any game, to share."""

from pyengine.art.minimalist import ATTRIBUTES
from pyengine.art.table import RATING
from pyengine.errors import InputError
from pyengine.explain.explanation import Step, step
from pyengine.features.saves.sheets import (
    CARD_TEXTS,
    NOTES_LENGTH,
    Sheet,
    check_sheet,
    game_for,
    games_with_sheets,
)
from pyengine.limits import LINK_LENGTH, Span
from pyengine.links import grammar
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Number, Numbers, Text, Texts
from pyengine.pool.rules import check_one_each
from pyengine.words import listed, plus, printable, signed

_PARAM_OF = {name: name.replace("_", "-") for name in CARD_TEXTS}
_CARD_PARAMS = (
    *map(Text, _PARAM_OF.values()),
    Texts("equipment"),
    *(Number(name, RATING, 0) for name in ATTRIBUTES),
)
_ANY_RATING = Span(-(10**9), 10**9)


class _GameName(Keyword):
    """Which games take a sheet is known only once they are loaded, so `game_for` judges it."""

    def takes(self) -> str:
        return listed([game.name for game in games_with_sheets()], "or")

    def read(self, encoded: str) -> str:
        return grammar.decode(self.name, encoded).strip().lower()


def sheet_of(values: Values) -> Sheet:
    names, ratings = values["skills"] or [], values["ratings"] or []
    variant = dict(choice.partition("-")[::2] for choice in values["variant"] or ())
    _, rules = game_for(values["game"], variant)
    check_one_each("ratings", ratings, names)
    for rating in ratings:
        rules.ratings.check("ratings", rating, f"in {rules.words}, each of ratings")
    sheet = {
        "name": values["name"],
        "game": rules.game,
        "notes": values["notes"] or "",
        "skills": [{"name": n, "rating": r} for n, r in zip(names, ratings, strict=True)],
    }
    if variant:
        sheet["variant"] = variant
    if rules.attributes:
        sheet |= {name: values[param] or "" for name, param in _PARAM_OF.items()}
        sheet["attributes"] = {name: values[name] for name in ATTRIBUTES}
        sheet["equipment"] = values["equipment"] or []
    elif stray := [param.name for param in _CARD_PARAMS if values[param.name]]:
        message = f"belongs to a minimalist character, and this one's game is {rules.game}."
        raise InputError(stray[0], "conflict", f"{stray[0]} {message}")
    return check_sheet(sheet)


def link_of(sheet: Sheet) -> str:
    """The link of a checked sheet."""
    values: Values = {name: sheet.get(name) or None for name in ("name", "game", "notes")}
    values["skills"] = [skill["name"] for skill in sheet["skills"]]
    values["ratings"] = [skill["rating"] for skill in sheet["skills"]]
    values["variant"] = [f"{name}-{value}" for name, value in sheet.get("variant", {}).items()]
    if "attributes" in sheet:
        values |= {param: sheet.get(name) or None for name, param in _PARAM_OF.items()}
        values |= {"equipment": sheet["equipment"], **sheet["attributes"]}
    return MODE.write(values)


def _lines(sheet: Sheet) -> list[Step]:
    is_card = "attributes" in sheet
    skills = [f"{s['name']} {(plus if is_card else signed)(s['rating'])}" for s in sheet["skills"]]
    parts = {"Skills": listed(skills)}
    if is_card:
        scores = [f"{name.capitalize()} {signed(n)}" for name, n in sheet["attributes"].items()]
        parts = {
            "Race": " — ".join(filter(None, (sheet["race"], sheet["race_note"]))),
            "Class": " — ".join(filter(None, (sheet["class"], sheet["class_note"]))),
            "Attributes": listed(scores),
            "Focus abilities": listed(skills),
            "Equipment": listed(sheet["equipment"]),
        }
    parts["Notes"] = sheet["notes"]
    return [step(printable(f"{title}: {words}")) for title, words in parts.items() if words]


def summary_of(sheet: Sheet) -> str:
    _, rules = game_for(sheet["game"], sheet.get("variant"))
    return printable(f"{sheet['name']}, a character for {rules.words}.")


def resolve(values: Values) -> Json:
    sheet = sheet_of(values)
    return {"summary": summary_of(sheet), "steps": _lines(sheet), "roll": None, "character": sheet}


MODE = Mode(
    "character",
    "Character",
    (
        *(Text("name", required=True), Text("notes", longest=NOTES_LENGTH), Texts("skills")),
        *(*_CARD_PARAMS, Texts("variant", longest=LINK_LENGTH), Numbers("ratings", _ANY_RATING)),
        _GameName("game", (), required=True),
    ),
    resolve,
)
