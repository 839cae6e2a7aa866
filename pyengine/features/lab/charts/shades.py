"""A heat map's colours. Each ramp runs one way in lightness, so it reads with no hue at all."""

from collections.abc import Sequence
from math import ceil, log
from typing import Literal, TypedDict

from pyengine.links.grid import Unit

_Ramp = Literal["good", "bad", "cool"]
_LIGHT: dict[_Ramp, str] = {
    "good": "faf6e6 bfe0bb 62b39f 1f756e 123f3d",
    "bad": "faf6e6 f7d9a0 eda055 b84a1f 66200f",
    "cool": "faf6e6 c5dcea 7fadd8 3666ae 1b3468",
}
_DARK: dict[_Ramp, str] = {
    "good": "232b29 1b4a46 1f7468 58b89a bdebc6",
    "bad": "232b29 57341d 9c4f1c e29349 fbdba8",
    "cool": "232b29 25405f 36659f 7aa9e0 cfe2fa",
}
# Even the least change is tinted, so that it stands apart from none.
_FAINTEST = 0.12
_KEY_STEPS = 9
# Neither black nor white reads well between these luminances, so a fill keeps out of them.
_MURKY_FROM, _MURKY_TO = 0.17, 0.27
_GAMMA = 2.2


class Shade(TypedDict):
    """A fill and the ink that reads on it, on light paper and on dark."""

    fill: str
    ink: str
    darkFill: str
    darkInk: str


class Scale:
    """How the sizes in one heat map become colours. `good` says if a high chance is welcome."""

    def __init__(self, unit: Unit, good: bool, sizes: Sequence[float]) -> None:
        self.unit = unit
        self.good = good
        ends = (0, 1) if unit == "chance" else sizes or (0,)
        self.low, self.high = min(ends), max(ends)

    def shade(self, size: float) -> Shade:
        ramp, share = self._place(size)
        (fill, ink), (dark_fill, dark_ink) = (_along(each[ramp], share) for each in (_LIGHT, _DARK))
        return {"fill": fill, "ink": ink, "darkFill": dark_fill, "darkInk": dark_ink}

    def _place(self, size: float) -> tuple[_Ramp, float]:
        if self.unit == "chance":
            return "good" if self.good else "bad", size
        if self.unit == "time":
            span = log(self.high) - log(self.low)
            return "cool", span and (log(size) - log(self.low)) / span
        share = size and _FAINTEST + (1 - _FAINTEST) * abs(size) / max(-self.low, self.high)
        return "bad" if size < 0 else "cool", share

    def key(self) -> list[Shade]:
        """Even steps of colour, from the least size to the most."""
        shares = [step / (_KEY_STEPS - 1) for step in range(_KEY_STEPS) if self.low != self.high]
        if self.unit == "time":
            return [self.shade(self.low ** (1 - share) * self.high**share) for share in shares]
        return [self.shade(self.low + (self.high - self.low) * share) for share in shares]


def _along(ramp: str, share: float) -> tuple[str, str]:
    """The fill at `share` of a ramp, with black or white ink, whichever stands out more."""
    stops = ramp.split()
    place = min(1, max(0, share)) * (len(stops) - 1)
    ends = zip(bytes.fromhex(stops[int(place)]), bytes.fromhex(stops[ceil(place)]), strict=True)
    channels = [start + (end - start) * (place % 1) for start, end in ends]
    red, green, blue = ((channel / 255) ** _GAMMA for channel in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    light = luminance > (_MURKY_FROM + _MURKY_TO) / 2
    wanted = max(luminance, _MURKY_TO) if light else min(luminance, _MURKY_FROM)
    gain = (wanted / luminance) ** (1 / _GAMMA)
    fill = bytes(round(channel * gain) for channel in channels).hex()
    return f"#{fill}", "#000" if light else "#fff"
