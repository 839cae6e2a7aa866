"""Links and players that the play-by-post tests share."""

from hashlib import sha256

import pytest

from pyengine import InputError
from pyengine.features.post.requests import REQUESTS

SET_UPS = [
    "#v1/pool?label=Climb&who=Mira&skill=3&rd=4&bonus=1&cap=strict",
    "#v1/opposed?names=Mira,Orc%2C%20big&skills=3,2&rds=3,4",
    "#v1/coop?skills=3,2,1&rd=3&kind=qualitative",
    "#v1/task?skill=3&rd=4&deadline=60",
    "#v1/opposed?names=A,B,Ogre&skills=2,2,5&teams=2,1",
    "#v1/task?names=A,B&skills=3,2&rd=4&deadline=60",
    "#v1/art?column=hard&rating=2&against=1",
    "#v1/mini?attribute=moves&rating=2&against=1",
    "#v1/free?formula=4d6kh3%2B1",
    "#v1/batch?rolls=pool%3Fskill%3D2%26rd%3D3,art%3Fcolumn%3Dhard",
]
SECRET, REPLY = "00112233445566778899aabbccddeeff", "0123456789abcdef0123456789abcdef"
OTHER = "f" * 32


def hashed(text):
    return sha256(text.encode()).hexdigest()


def sealed(query="skill=3&rd=4", secret=SECRET, reply=REPLY):
    """The request, reply and reveal of a pool roll, made by the documented formula alone."""
    request = f"#v1/seal?game=pool&{query}&lock={hashed(f'{secret}:#v1/pool?{query}')}"
    return request, f"{request}&reply={reply}", f"{request}&reply={reply}&secret={secret}"


def refusal(run, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        run(*arguments, **keywords)
    return caught.value.field, caught.value.code


def codes(found):
    return [flag["code"] for flag in found["flags"]]


def check(*links, seals=()):
    return REQUESTS["check"]("\nand then ".join(links), list(seals))


def answered(request, **given):
    """The link of a player who gives their name or skill, and taps Reveal."""
    link = request + "".join(f"&{name}={value}" for name, value in given.items())
    return REQUESTS["reveal_ask"](link)["link"]


class Device:
    """Does what the sealed roll's screen does, with a dictionary for its store."""

    def __init__(self):
        self.seals = {}

    def keep(self, record):
        self.seals[record["id"]] = record

    def open(self, link):
        opened = REQUESTS["open_seal"](link, list(self.seals.values()))
        view = opened["view"] | {"link": opened["link"]}
        if view["keep"]:
            self.keep(view["keep"])
            return self.open(link)
        return view

    def request(self, setup):
        started = REQUESTS["start_seal"](setup)
        self.keep(started["keep"])
        return started["link"]

    def reply(self, link):
        assert self.open(link)["turn"] == "reply"
        self.keep(REQUESTS["answer_seal"](link))
        return self.open(link)["link"]

    def reveal(self, link):
        view = self.open(link)
        assert view["turn"] == "reveal"
        self.seals[view["lock"]]["revealed"] = True
        return self.open(link)["link"]
