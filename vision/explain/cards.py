"""A card of the deal: what is settled about it, and what has been told."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from calibration.plane import Points
from referee.observations import Point, Reading
from vision.evidence import Side, Sighting
from vision.explain.spells import Spell, sureness


class Whereabouts(NamedTuple):
    spell: Spell  # its latest
    home: Spell  # its latest face down
    face: Spell | None = None  # the best read since then

    def then(self, spell: Spell) -> "Whereabouts":
        if spell.side == "down":
            return Whereabouts(spell, spell)
        is_better = self.face is None or sureness(spell.reading) > sureness(self.face.reading) + 0.02
        return Whereabouts(spell, self.home, spell if is_better else self.face)


@dataclass(eq=False)
class Card:
    number: int
    settled: Whereabouts
    lies: Literal["down", "up", "gone"]  # as told, and where
    told: Sighting
    won: bool = False
    is_last: bool = False  # of the last pair, which is often swept up unturned
    surmised: float = 0.0  # what it costs to believe in it, for one that the deal was seen without
    showing: list[Spell] = field(default_factory=list)  # those told as its face, since it was last down
    was_gone: bool = False  # before that showing, as it will be again if the showing is taken back
    reading: Reading = field(default_factory=Reading)  # of that showing
    known_face: Reading = field(default_factory=Reading)  # from the one before

    @classmethod
    def dealt(cls, number: int, corners: Points) -> "Card":
        home = _assumed(corners, "down", looks=0)
        return cls(number, Whereabouts(home, home), "down", home.sighting)

    @classmethod
    def resumed(cls, number: int, corners: Points, home: Points, side: Side, gone: bool) -> "Card":
        spell = _assumed(corners, side, looks=1)
        settled = Whereabouts(spell, _assumed(home, "down", looks=1) if side == "up" else spell)
        if gone:
            spell.bare, spell.left_at = float("inf"), spell.last
        return cls(
            number, settled, "gone" if gone else side, spell.sighting, showing=[spell] * (side == "up")
        )

    @property
    def corners(self) -> Points:
        return self.told.corners

    @property
    def at(self) -> Point:
        return self.told.at

    @property
    def home(self) -> Points:
        return self.settled.home.sighting.corners


def _assumed(corners: Points, side: Side, looks: int) -> Spell:
    long_ago = -1e6
    return Spell(Sighting(corners, side, 0.0, 0.0), long_ago, long_ago, looks=looks)
