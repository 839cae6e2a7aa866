"""What must hold whatever the user has done. Each check yields the faults that it finds."""

import json
import re
from urllib.parse import parse_qs, unquote

from pyengine import InputError, resolve
from pyengine.features.scene.requests import open_scene
from pyengine.links.game import game_of
from pyengine.links.playing import playing_of

DICE_SCREENS = ("pool", "opposed", "coop", "task", "art", "mini", "free", "game")
FIELDS = {
    "Who rolls": "who",
    "What for": "label",
    "Seed: the same seed gives the same dice": "seed",
    "Skill": "skill",
    "Bonus dice": "bonus",
    "Difficulty (RD) to beat": "rd",
}
# For each kind of record, the controls that ask for one to change, as "screen: name".
ASKED_BY = {
    "log": r"^log: (Save|Delete|Clear)|: Undo$",
    "characters": r": (Save|Delete|Update|Keep both|Undo$)",
    "campaigns": r"^(characters|table|campaign): |: Undo$",
    "favourites": r"(?i)favourite|: (Delete|Undo$)",
    "tasks": r"^(task|play): |: (Delete|Roll|Undo$)",
    "scenes": r"^play: |scene|: Undo$",
    "scene_events": r"^play: Delete",
    "games": r"^workshop: |: (Keep it|Undo$)",
    "seals": r"^seal: |(?i:seal)|: Undo$",
}
# What Python works out from a record is added to it when the answer comes.
FILLED_LATER = {"log": ["faces", "draw"], "games": ["link"]}

_READ_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(`#screen :is(${selector})`)];
  const texts = (selector) => all(selector).map((part) => part.textContent);
  const fields = all("input[type=text], input[role=spinbutton]")
    .filter((input) => input !== document.activeElement)
    .map((input) => [input.ariaLabel ?? input.labels[0]?.textContent.trim(), input.value]);
  const chosen = all(".difficulties :checked")
    .map((input) => [input.name, input.labels[0].querySelector(".choice-label").textContent]);
  return {
    address: location.hash,
    screen: document.querySelector(".screen").classList[1].slice(7),
    fields: Object.fromEntries([...fields, ...chosen]),
    alerts: texts(".alert"),
    takes_dice: all(".tray :is(.keypad, [name=face])").length > 0,
    verdict: texts(".tray .verdict"),
    summary: texts(".tray .summary"),
    lab: texts(".lab-sheet > header h2"),
    deck: texts(".deck-summary"),
    shared_deck: texts(".deck-visit").join(),
    feed: texts(".play-entry .summary"),
    logged: all(".log li > a").map((a) => [a.hash, a.querySelector(".log-verdict").textContent]),
  };
}"""
_READ_SAVED = """async () => {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open(`sixfold:${location.pathname}`));
  const kinds = [...database.objectStoreNames];
  const transaction = database.transaction(kinds);
  const reads = kinds.map((kind) => done(transaction.objectStore(kind).getAll()));
  const records = await Promise.all(reads);
  database.close();
  return JSON.stringify(Object.fromEntries(kinds.map((kind, at) => [kind, records[at]])));
}"""


def read_saved(page):
    """Every record in the browser's database, by kind and id."""
    kinds = json.loads(page.evaluate(_READ_SAVED))
    return {kind: {record["id"]: record for record in found} for kind, found in kinds.items()}


def screen_faults(page):
    """Where the screen says other than Python does of the address, or of what is saved."""
    shown = page.evaluate(_READ_SCREEN)
    address, screen = shown["address"], shown["screen"]
    named = re.match(r"#(?:v1)?/([a-z]+)", address)
    wanted = named[1] if named else "pool"
    if screen != wanted:
        yield from _differences("the screen", screen, wanted)
    elif screen == "play":
        yield from _feed_faults(shown, read_saved(page))
    elif screen == "log":
        entries = {(unquote(e["link"]), e["verdict"]) for e in read_saved(page)["log"].values()}
        for link, verdict in shown["logged"]:
            if (unquote(link), verdict) not in entries:
                yield f"the log lists {verdict!r} for {link}, which is not stored"
    elif screen in (*DICE_SCREENS, "batch", "lab", "deck"):
        yield from _link_faults(shown)


def _link_faults(shown):
    screen = shown["screen"]
    try:
        result = resolve(shown["address"])
    except InputError as error:
        if shown["summary"] or shown["lab"]:
            yield f"an answer shows, but Python refuses the link: {error}"
        elif not shown["alerts"] and error.code != "missing":
            yield f"nothing says that Python refuses the link: {error}"
        return
    if screen == "lab":
        if not shown["alerts"]:
            yield from _differences("the lab's title", shown["lab"], [result["title"]])
    elif screen == "deck":
        yield from _deck_faults(shown, result["summary"])
    elif screen == "batch":
        right = [result["verdict"]] if result["roll"] else []
        yield from _differences("the verdict", shown["verdict"], right)
    elif not shown["takes_dice"]:
        for part in ("verdict", "summary"):
            right = [result[part]] if result["thrown"] else []
            yield from _differences(f"the {part}", shown[part], right)
    if screen in DICE_SCREENS and not shown["alerts"]:
        for label, name in FIELDS.items():
            if label in shown["fields"] and name in result["setup"]:
                typed, value = shown["fields"][label].strip(), result["setup"][name]
                if isinstance(value, int) and re.fullmatch(r"[-−+]?\d+", typed):
                    typed = int(typed.replace("−", "-"))
                yield from _differences(f"“{label}”", typed, "" if value is None else value)


def _deck_faults(shown, right):
    # Where the reader's own rarities dispute a link's, the screen knows more than the link.
    if "list=" not in shown["address"] or "in the link, but" in shown["shared_deck"]:
        return
    if not shown["shared_deck"]:
        right = re.sub(r", going by .* that the sender set by hand", "", right)
    yield from _differences("the deck's verdict", shown["deck"], [right])


def _feed_faults(shown, saved):
    scene = parse_qs(shown["address"].partition("?")[2]).get("scene", [None])[0]
    if scene in saved["scenes"]:
        events = [
            each["event"] for each in saved["scene_events"].values() if each["scene"] == scene
        ]
        feed = open_scene("checked", "gm", events, shown=len(events) + 1)["feed"]
        rows = [row for entry in feed for row in entry["rows"]]
        right = [row["result"]["summary"] if row["result"] else row["fault"] for row in rows]
        yield from _differences("the feed", shown["feed"], right[: len(shown["feed"]) or None])


def _differences(what, shown, right):
    if shown != right:
        yield f"{what} is {shown!r}, but should be {right!r}"


def saved_faults(before, after, touches):
    """What has changed in the database that none of the controls in `touches` asked for."""
    for kind, records in after.items():
        is_asked = kind in ASKED_BY and any(re.search(ASKED_BY[kind], each) for each in touches)
        for key in sorted({*before[kind], *records}):
            old, new = before[kind].get(key), records.get(key)
            if kind == "log" and new and new != old and (old or not is_asked):
                yield from _entry_faults(new)
            if is_asked or _lasting(kind, old) == _lasting(kind, new):
                continue
            if old or kind not in ("log", "scene_events"):
                yield f"{kind}: {old} became {new} unasked"
            elif not touches and not _is_first_sight(new, before["log"].values()):
                yield f"{kind}: {new} was added unasked"


def _lasting(kind, record):
    return record and {name: record[name] for name in record.keys() - FILLED_LATER.get(kind, [])}


def _is_first_sight(record, log):
    """Opening a link logs its roll, once."""
    return record.get("how") in ("opened", "asked", "sealed") and all(
        entry["link"] != record["link"] for entry in log
    )


def _entry_faults(entry):
    right = resolve(entry["link"])
    # A scene words a task's roll in its own way, and logs what it showed.
    in_a_scene = playing_of(game_of(right["mode"], right["setup"]), {}, {}).told(right)
    right = in_a_scene if entry["verdict"] == in_a_scene["verdict"] else right
    for part in ("verdict", "summary"):
        yield from _differences(f"the logged {part} of {entry['link']}", entry[part], right[part])
