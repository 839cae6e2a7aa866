"""Acts of the feed: putting a roll together, making it, calling for one, and taking one back."""

from pyengine.dice import fresh_seed
from pyengine.errors import InputError
from pyengine.features.post.sealing import fresh_part, lock_of
from pyengine.features.saves.sheets import name_key
from pyengine.features.scene import drafts, staging, typed
from pyengine.features.scene.acting import Act, in_parts
from pyengine.features.scene.drafts import Adding, Kind, Pick, Plan, Planned
from pyengine.features.scene.results import derived, outcomes, result_of
from pyengine.links.game import game_of
from pyengine.links.mode import heading
from pyengine.links.playing import Form, shortened
from pyengine.scene import GM, Roll
from pyengine.scene.events import LINE_LENGTH, Throw
from pyengine.scene.roles import may_undo
from pyengine.scene.things import MOST_CHARACTERS, NAME_LENGTH


def pick(act: Act, who: str, skill: str) -> None:
    typed.tidy("skill", skill, "Name the skill first.", NAME_LENGTH)
    act.draft = drafts.picked(act.state, act.viewer, act.draft, Pick(who=who, skill=skill))


def begin(act: Act, kind: Kind = "none", about: str = "") -> None:
    """Start another roll, or with no `kind` put the present one away."""
    act.draft = drafts.fresh(act.draft, kind, about)


def work(act: Act, of: str, who: str = "") -> None:
    """Turn to a task, and to who takes its next roll."""
    draft, task = act.draft, act.thing(of)
    is_same = (draft["kind"], draft["about"]) == ("task", of)
    if not (is_same and who and (draft["adding"] or not draft["rolled"])):
        begin(act, "task", of)
    if who:
        pick(act, who, task["skill"])


def adjust(
    act: Act,
    terms: dict[str, str] | None = None,
    adding: Adding | None = None,
    secret: bool | None = None,
    about: str | None = None,
) -> None:
    draft = act.draft
    act.draft = {
        **draft,
        "terms": draft["terms"] | (terms or {}),
        "adding": draft["adding"] if adding is None else adding,
        "secret": draft["secret"] if secret is None else secret,
        "about": draft["about"] if about is None else about,
    }


def _plan(act: Act, form: Form) -> Plan:
    plan = drafts.plan(act.state, act.viewer, act.draft, form)
    if not plan.throws:
        raise InputError("draft", "empty", plan.hint)
    return plan


def roll(act: Act, dice: list[list[int]] | None = None) -> None:
    """`dice` has the faces of each throw, if they are real."""
    plan = _plan(act, Form(act.draft["terms"]))
    if dice is not None and len(dice) != len(plan.throws):
        raise InputError("dice", "count", "The roll has changed since its dice were entered.")
    _make(act, plan, act.draft["secret"] and may_be_secret(plan), dice)
    act.draft = {**act.draft, "rolled": True, "adding": ""}
    if "follows" in plan.ties or "order" in plan.ties:
        begin(act)


def may_be_secret(plan: Plan) -> bool:
    """A roll that moves a task or the order is as public as they are."""
    return not plan.ties.keys() & {"task", "order"}


def _make(act: Act, plan: Plan, secret: bool, dice: list[list[int]] | None = None) -> None:
    numbered = list(enumerate(plan.throws))
    for hidden in (False, True):
        sealing = None if dice or (hidden and act.viewer == GM) else act.sealing
        throws = [
            _throw(planned, dice[at] if dice else None, is_begun=bool(sealing))
            for at, planned in numbered
            if (planned.hidden or secret) == hidden
        ]
        for part in in_parts(throws):
            data = {"title": plan.title, "throws": part, **plan.ties}
            if sealing:
                data |= {"witness": GM if hidden else sealing["witness"], "salt": sealing["salt"]}
                for at, throw in enumerate(part):
                    throw["lock"] = lock_of(throw["link"], _secret(sealing["secret"], part, at))
            act.add("roll", data, secret=hidden)
    if act.leader:
        _settle_order(act, act.leader)


def _secret(secret: str, throws: list[Throw], at: int) -> str:
    return derived(secret, "secret", at, *throws[at]["who"])


def _throw(planned: Planned, faces: list[int] | None, *, is_begun: bool) -> Throw:
    game, values = planned.game, planned.values
    if is_begun:
        link = planned.link
    elif faces is None:
        link = game.throw(values, fresh_seed())["link"]
    else:
        link = result_of(game.write(values | {"dice": faces}))["link"]
    throw = Throw(link=link, who=planned.who)
    if planned.whom:
        throw["whom"] = planned.whom
    if planned.notes:
        throw["notes"] = planned.notes
    return throw


def _settle_order(act: Act, leader: str) -> None:
    """Once every part of a roll for the order is in. Equal rolls keep the order of the cast."""
    first = act.state.roll(leader)
    if not first or first.undone or "order" not in first.rolled:
        return
    entries = act.state.feed.values()
    parts = [
        first,
        *(each for each in entries if isinstance(each, Roll) and each.part_of == leader),
    ]
    if any(part.open for part in parts):
        return
    ranks = {
        throw["who"][0]: game_of(result["mode"], result["setup"]).rank(result)
        for part in parts
        for throw, result, *_ in outcomes(part)
        if result
    }
    act.leader = leader
    staging.start_turns(
        act, sorted(act.state.cast, key=lambda id: (id not in ranks, -ranks.get(id, 0)))
    )


def reply(act: Act, of: str, secret: str | None = None) -> None:
    """With the same `secret`, any of a witness's devices gives the same reply."""
    begun = act.state.roll(of)
    if begun and not begun.replies and "witness" in begun.rolled:
        source = secret or fresh_part()
        replies = [derived(source, "reply", of, throw["lock"]) for throw in begun.rolled["throws"]]
        act.tell(begun.to, "reply", {"of": of, "replies": replies})


def finish(act: Act, of: str, secret: str | None = None) -> None:
    """Reveal a begun roll. With no reply, or no secret that fits, it goes ahead unwitnessed."""
    begun = act.state.roll(of)
    if not begun or not begun.open:
        return
    source, throws = secret or fresh_part(), begun.rolled["throws"]
    secrets = [_secret(source, throws, at) for at in range(len(throws))]
    if begun.replies and lock_of(throws[0]["link"], secrets[0]) == throws[0]["lock"]:
        ending = {"replies": begun.replies[0], "secrets": secrets}
    else:
        ending = {"seeds": [derived(source, "ahead", of, at) for at in range(len(throws))]}
    act.tell(begun.to, "finish", {"of": of, **ending})
    _settle_order(act, begun.part_of or of)


def call(act: Act) -> None:
    """Ask the players to make the draft's roll themselves."""
    plan = _plan(act, Form(act.draft["terms"]))
    if not may_call(act.draft, plan):
        raise InputError(
            "draft", "conflict", "A call is for one skill, of one character or of all."
        )
    who = [throw.who[0] for throw in plan.throws if not throw.hidden]
    skill = act.draft["about"] or act.draft["ours"][0]["skill"]
    # The draft's own form may name someone hidden.
    form = Form(act.draft["terms"])
    for each in who:
        drafts.alone(act.state, each, skill, form)
    terms = {each["name"]: each["value"] for each in form.inputs}
    act.add("call", {"who": who, "skill": skill, "terms": terms})
    begin(act)


def may_call(draft: drafts.Draft, plan: Plan) -> bool:
    is_one = draft["kind"] == "skills" and len(draft["ours"]) + len(draft["theirs"]) == 1
    return (is_one or draft["kind"] == "everyone") and any(not each.hidden for each in plan.throws)


def answer(act: Act, of: str, who: str, secret: bool = False) -> None:
    called = act.state.calls.get(of)
    if called is None or who not in called["who"]:
        raise InputError("of", "gone", "The GM has withdrawn that call.")
    if any(
        who in throw["who"]
        for each in act.state.rolls_for("call", of)
        for throw in each.rolled["throws"]
    ):
        return
    planned = drafts.alone(act.state, who, called["skill"], Form(called["terms"]))
    title = f"{act.state.names[who]}: {called['skill']}"
    _make(act, Plan(title, [planned], ties={"call": of}), bool(secret))


def reveal(act: Act, of: str) -> None:
    """Show everyone a secret roll, as a new event that carries its links."""
    secret = act.state.roll(of)
    if not secret or not secret.secret or secret.open or act.state.rolls_for("reveals", of):
        raise InputError("of", "gone", "That roll cannot be revealed.")
    throws = [
        {key: value for key, value in throw.items() if key != "lock"} | {"link": result["link"]}
        for throw, result, *_ in outcomes(secret)
        if result
    ]
    answered = {"call": secret.rolled["call"]} if "call" in secret.rolled else {}
    act.add("roll", {"title": secret.rolled["title"], "throws": throws, "reveals": of, **answered})


def paste(act: Act, links: list[str], title: str = "By post") -> None:
    """Add rolls that were made elsewhere, but for those that the feed has.

    With an empty `title`, the first roll's own heading stands.
    """
    rolls = (each for each in act.state.feed.values() if isinstance(each, Roll) and not each.undone)
    known = {throw["link"] for each in rolls for throw in each.rolled["throws"]}
    by_name = {
        name_key(each["name"]): id
        for id, each in act.state.cast.items()
        if id not in act.state.hidden
    }
    throws = []
    for result in {result["link"]: result for result in map(result_of, links)}.values():
        who = by_name.get(name_key(result["setup"]["who"] or ""))
        if result["link"] not in known:
            throws.append(Throw(link=result["link"], who=[who] if who else []))
    for start in range(0, len(throws), MOST_CHARACTERS):
        for part in in_parts(throws[start : start + MOST_CHARACTERS]):
            result = result_of(part[0]["link"])
            act.add(
                "roll",
                {
                    "title": shortened(title or heading(result["setup"]) or result["title"]),
                    "throws": part,
                },
            )


def say(act: Act, text: str, secret: bool = False) -> None:
    act.add(
        "say",
        {"text": typed.tidy("text", text, "Write something first.", LINE_LENGTH)},
        secret=secret,
    )


def undo(act: Act, of: str = "") -> None:
    """Take back one act, by default the viewer's last."""
    event = act.scene.find(of) if of else act.scene.last_act()
    if event is None or not may_undo(act.viewer, event) or act.scene.is_undone(event):
        raise InputError("of", "gone", "There is nothing to undo.")
    act.tell(event["to"], "undo", {"of": event["id"]})
