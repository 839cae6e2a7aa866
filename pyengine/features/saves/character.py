"""`#v1/character`: a character of any of the three games, to share."""

from pyengine.art.minimalist import ATTRIBUTES
from pyengine.art.table import RATING
from pyengine.errors import InputError
from pyengine.explain.explanation import Step, step
from pyengine.features.saves.sheets import CARD_TEXTS, GAMES, NOTES_LENGTH, RATINGS, check_sheet
from pyengine.limits import Span
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Number, Numbers, Text, Texts
from pyengine.pool.rules import check_one_each
from pyengine.words import listed, plus, printable, signed

GAME_NAMES = {"pool": "the D6 pool", "art": "the 2D6 table", "mini": "minimalist 2D6"}

_PARAM_OF = {name: name.replace("_", "-") for name in CARD_TEXTS}
_CARD_PARAMS = (
    *map(Text, _PARAM_OF.values()),
    Texts("equipment"),
    *(Number(name, RATING, 0) for name in ATTRIBUTES),
)
_ANY_RATING = Span(
    min(span.low for span in RATINGS.values()), max(span.high for span in RATINGS.values())
)


def sheet_of(values: Values) -> Json:
    game, names, ratings = values["game"], values["skills"] or [], values["ratings"] or []
    check_one_each("ratings", ratings, names)
    for rating in ratings:
        RATINGS[game].check("ratings", rating, f"in {GAME_NAMES[game]}, each of ratings")
    sheet = {
        "name": values["name"],
        "game": game,
        "notes": values["notes"] or "",
        "skills": [{"name": n, "rating": r} for n, r in zip(names, ratings, strict=True)],
    }
    if game == "mini":
        sheet |= {name: values[param] or "" for name, param in _PARAM_OF.items()}
        sheet["attributes"] = {name: values[name] for name in ATTRIBUTES}
        sheet["equipment"] = values["equipment"] or []
    elif stray := [param.name for param in _CARD_PARAMS if values[param.name]]:
        message = f"{stray[0]} belongs to a minimalist character, and this one's game is {game}."
        raise InputError(stray[0], "conflict", message)
    check_sheet("character", sheet)
    return sheet


def link_of(sheet: Json) -> str:
    """The link of a checked sheet."""
    values = {name: sheet[name] or None for name in ("name", "game", "notes")}
    values["skills"] = [skill["name"] for skill in sheet["skills"]]
    values["ratings"] = [skill["rating"] for skill in sheet["skills"]]
    if sheet["game"] == "mini":
        values |= {param: sheet[name] or None for name, param in _PARAM_OF.items()}
        values |= {"equipment": sheet["equipment"], **sheet["attributes"]}
    return MODE.write(values)


def _lines(sheet: Json) -> list[Step]:
    mini = sheet["game"] == "mini"
    skills = [f"{s['name']} {(plus if mini else signed)(s['rating'])}" for s in sheet["skills"]]
    parts = {"Skills": listed(skills)}
    if mini:
        scores = [f"{name.capitalize()} {signed(sheet['attributes'][name])}" for name in ATTRIBUTES]
        parts = {
            "Race": " — ".join(filter(None, (sheet["race"], sheet["race_note"]))),
            "Class": " — ".join(filter(None, (sheet["class"], sheet["class_note"]))),
            "Attributes": listed(scores),
            "Focus abilities": listed(skills),
            "Equipment": listed(sheet["equipment"]),
        }
    parts["Notes"] = sheet["notes"]
    return [step(printable(f"{title}: {words}")) for title, words in parts.items() if words]


def resolve(values: Values) -> Json:
    sheet = sheet_of(values)
    summary = printable(f"{sheet['name']}, a character for {GAME_NAMES[sheet['game']]}.")
    return {"summary": summary, "steps": _lines(sheet), "roll": None, "character": sheet}


MODE = Mode(
    "character",
    "Character",
    (
        *(Text("name", required=True), Text("notes", longest=NOTES_LENGTH), Texts("skills")),
        *(*_CARD_PARAMS, Numbers("ratings", _ANY_RATING), Keyword("game", GAMES, required=True)),
    ),
    resolve,
)
