"""Tables to play at, by the names on the cards."""

from pyengine.features.scene.table import Table


def sheet(name, game="pool", **skills):
    rated = [{"name": skill, "rating": rating} for skill, rating in skills.items()]
    return {"id": f"saved-{name}", "name": name, "game": game, "notes": "", "skills": rated}


PARTY = [
    sheet("Mara", Fight=3, Notice=2, Locks=4),
    sheet("Tobin", Fight=2, notice=1),
    sheet("Ysolde", Lore=3),
]


class Device(Table):
    def do(self, verb, sealing=None, **given):
        return self.act({"do": verb, **given}, sealing)

    def card(self, name):
        return next(card for card in self.view()["cast"] if card["name"] == name)

    def id(self, name):
        return self.card(name)["id"]

    def tap(self, name, skill):
        self.do("pick", who=self.id(name), skill=skill)

    @property
    def top(self):
        return self.view()["feed"][0]

    @property
    def result(self):
        return self.top["rows"][0]["result"]

    @property
    def task(self):
        return self.view()["tasks"][0]


def brawl():
    gm = Device()
    gm.do("bring", characters=PARTY)
    gm.do("add", text="three guards, Fight 2")
    return gm


def sync(*devices):
    events = [event for device in devices for event in device.scene.events]
    for device in devices:
        device.take(events)


def live():
    """A GM, with Sam playing Mara and Kit playing Tobin."""
    gm, sam, kit = brawl(), Device("sam"), Device("kit")
    gm.do("seat", seat="sam", name="Sam", who=gm.id("Mara"))
    gm.do("seat", seat="kit", name="Kit", who=gm.id("Tobin"))
    sync(gm, sam, kit)
    return gm, sam, kit
