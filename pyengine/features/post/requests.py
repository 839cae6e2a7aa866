"""Requests for play by post. `seals` is the list of records that the device keeps."""

from pyengine.dice import SeededDice, fresh_seed
from pyengine.errors import InputError
from pyengine.features.post import ask, batch, checking, fairness, memory, posts, thread
from pyengine.features.post import seal as seal_mode
from pyengine.features.post.setups import SetUp
from pyengine.limits import check_text
from pyengine.links import replay as links
from pyengine.links.params import Json

TRIAL_DICE = 600


def start_ask(link: str, leave_skill: bool = False, shifts: list[int] | None = None) -> str:
    request = ask.request(SetUp.after(link, shifts), leave_skill=leave_skill)
    links.resolve(request)
    return request


def open_ask(link: str) -> Json:
    """An asked roll, whose dice stay hidden until its link says that they are revealed."""
    result = links.resolve(link)
    return result if result["stage"] == "reveal" else result | ask.unrevealed(result["setup"])


def reveal_ask(link: str, filled: int | str | None = None) -> Json:
    """`filled` is the player's skill as it was typed."""
    _, values = links.read(link)
    skill = None if filled is None else check_text("filled", str(filled))
    return links.resolve(ask.MODE.write(values | {"filled": skill, "revealed": "yes"}))


def start_seal(link: str, shifts: list[int] | None = None) -> Json:
    part = memory.start(SetUp.after(link, shifts))
    return {"link": seal_mode.link_of(part.public), "keep": part.as_json()}


def start_batch(link: str, shifts: list[int] | None = None) -> str:
    """A batch of two of a dice screen's set-up, such as Goblin 1 and Goblin 2, under its label."""
    setup = SetUp.after(link, shifts)
    who = setup.values["who"]
    rolls = [
        setup.mode.write(setup.values | {"label": None, "who": who and f"{who} {number}"})
        for number in (1, 2)
    ]
    return batch.MODE.write({"label": setup.values["label"], "rolls": rolls})


def last_seal_link(text: str) -> str:
    """The link of a pasted post. Any post that it quotes comes before it."""
    found = [link for link in thread.find_links(text) if link.lower().startswith("#v1/seal")]
    if not found:
        raise InputError("text", "empty", "There is no sealed roll's link in this text.")
    return found[-1]


def trial() -> Json:
    """Many dice from a fresh seed, for a device that has rolled too few of its own."""
    seed = fresh_seed()
    return fairness.report(SeededDice(seed).throw(TRIAL_DICE)) | {"seed": seed}


REQUESTS = {
    "compose": posts.compose,
    "start_ask": start_ask,
    "open_ask": open_ask,
    "reveal_ask": reveal_ask,
    "start_seal": start_seal,
    "open_seal": lambda link, seals: memory.view(link, memory.parts_from(seals)),
    "answer_seal": lambda link: memory.answer(link).as_json(),
    "list_seals": lambda seals: memory.listing(seals),
    "last_seal_link": last_seal_link,
    "start_batch": start_batch,
    "check": lambda text, seals: checking.check(text, memory.parts_from(seals)),
    "fairness": fairness.report,
    "trial": trial,
    "worked_seed": fairness.worked_seed,
}
