"""A roll as a post to paste into a chat or forum: plain text, Markdown or BBCode."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pyengine.errors import InputError
from pyengine.explain import markup
from pyengine.features.post import ask
from pyengine.features.post.setups import rollable, setting, terms
from pyengine.limits import CHAT_LENGTH, check_text
from pyengine.links import grammar
from pyengine.links import replay as links
from pyengine.links.mode import heading
from pyengine.links.params import Json
from pyengine.words import printable

_HOW = {"seed": "rolled", "hand": "entered by hand", "asked": "asked", "sealed": "sealed"}
_NOT_IN_A_URL = re.compile(r"[^A-Za-z0-9\-._~:/?&=%+,@]+")
_CALLS = {
    ("ask", "request"): ("Roll, please", "Open the link, tap Reveal, and post the result."),
    ("seal", "request"): ("Sealed roll, 1 of 3", "Player: open the link, tap Reply, and post it."),
    ("seal", "reply"): ("Sealed roll, 2 of 3", "GM: open the link, tap Reveal, and post it."),
}


@dataclass(frozen=True)
class Style:
    text: Callable[[str], str]
    bold: str
    link: str


# A link shows as itself in each, so that it is still there when someone copies the thread.
STYLES = {
    "plain": Style(printable, "{}", "{}"),
    "markdown": Style(markup.markdown, "**{}**", "<{}>"),
    "bbcode": Style(markup.bbcode, "[b]{}[/b]", "[url]{}[/url]"),
}


def compose(link: str, site: str = "") -> dict[str, Json]:
    """In each style: `full`, whether it is too `long` for a chat, and the `verdict` alone.

    `site` is the page's address, which goes before the link.
    """
    result = _postable(link)
    url = _address(site) + result["link"]
    return {name: _in_style(result, url, style) for name, style in STYLES.items()}


def _postable(link: str) -> Json:
    mode, values = links.read(link)
    if mode.name not in (*rollable(), "ask", "seal"):
        raise InputError("mode", "no-dice", f"The mode {mode.name} has no roll to post.")
    result = links.resolve(link)
    if result.get("stage") == "recovery":
        message = "This recovery link holds the GM's secret, so it must not be posted."
        raise InputError("secret", "private", message)
    if mode.name == "ask" and result["stage"] == "request":
        return result | ask.unrevealed(values)
    return result


def _address(site: str) -> str:
    page = site and check_text("site", site, CHAT_LENGTH).partition("#")[0]
    return _NOT_IN_A_URL.sub(lambda run: grammar.encode(run[0]), page)


def _in_style(result: Json, url: str, style: Style) -> Json:
    rolled = bool(result["source"])
    name, rows = heading(result["setup"]), result.get("results", [])
    title, call = _CALLS.get((result["mode"], result.get("stage", "")), ("To roll", ""))
    words = (name, result["verdict"]) if rolled else (title, name)
    top = style.bold.format(style.text(": ".join(filter(None, words))))
    lines = [_row(row) for row in rows] or [terms(result)]
    lines += [_dice_line(result)] if rolled else []
    lines += [_codes_line(result["codes"])] if "codes" in result else []
    lines += [call] if call else []
    full = "\n".join([top, *map(style.text, lines), style.link.format(url)])
    verdict = None
    if rolled:
        each = [style.text(f"{row['name']}: {row['verdict']}") for row in rows]
        verdict = "\n".join([f"{top} ({_HOW[result['source']]})", *each])
    return {"full": full, "long": len(full) > CHAT_LENGTH, "verdict": verdict}


def _row(row: Json) -> str:
    if not row["source"]:
        return f"{row['name']}: {terms(row)}"
    return f"{row['name']}: {row['verdict']} — {row['thrown']} ({setting(row)})"


def _dice_line(result: Json) -> str:
    how = _HOW[result["source"]]
    if "results" in result:
        return f"{result['setting']} from one seed ({how})"
    return f"Dice: {result['thrown'] or 'none yet'} ({how})"


def _codes_line(codes: Json) -> str:
    return f"Request {codes['request']}" + (f", reply {codes['reply']}" if codes["reply"] else "")
