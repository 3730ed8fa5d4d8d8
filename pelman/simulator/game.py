"""Everything that describes one simulated game. The same description always gives the same film."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pelman.simulator.deals import Deal
from pelman.simulator.script import Action, Light
from referee.settings import Settings

Back = Literal["lattice", "medallion", "stripes", "stars", "grey", "wood"]
Surface = Literal["wood", "pine", "felt", "white", "dark", "gingham", "mat"]
Clutter = Literal["mug", "phone", "notepad"]
Sleeve = Literal["plain", "checks", "stripes", "dots"]
Piles = Literal["down", "up", "holes down", "holes up", "away"]

ANN_AND_BEN = Settings(("Ann", "Ben"))
DAYLIGHT = Light()


@dataclass(frozen=True)
class Deck:
    back: Back = "lattice"
    colour: tuple[int, int, int] = (52, 42, 176)  # of the backs; blue, green, red
    border: bool = True
    indices: Literal["two", "four", "jumbo"] = "two"
    glossy: bool = False  # a reflection washes out one corner
    design: int = 0  # seeds the proportions of the pips and indices, and the pictures of a picture deck
    bow: float = 0.0  # card widths by which a card's long edges curl up
    letters: str = "A J Q K"  # in the corners of aces and courts: "1 V D R" is French
    suits: Literal["French", "Spanish"] = "French"


@dataclass(frozen=True)
class Table:
    surface: Surface = "felt"
    clutter: tuple[Clutter, ...] = ()
    piles: Piles = "down"  # won cards: by the player, in an emptied square, or out of view
    hard_shadows: bool = False  # as under one bare lamp


@dataclass(frozen=True)
class Seat:
    """Where a player sits, and how their arms look. Two seats 45 degrees apart share a side."""

    degrees: float  # clockwise from the table's right, seen from above: 90 is the near side
    left_handed: bool = False
    elbow: float = 0.0  # degrees by which the forearm points away from the shoulder
    cuff: float | None = None  # card widths from the fingertips; from 6 on, the forearm is bare
    shoulders: tuple[float, float] = (1.8, 1.8)  # card widths from the spine: the usual hand's, the other's
    sleeve: Sleeve = "plain"


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (1280, 720)
    fps: float = 15.0
    tilt: float = 0.0  # degrees from straight down
    roll: float = 0.0
    margin: float = 0.9  # card widths of table in view round the deal
    card_px: float | None = None  # a card's width in mid-table, whether or not the deal then fits
    mirrored: bool = False
    noise: float = 2.0  # grey levels
    blur: float = 0.5  # pixels
    drift: float = 0.02  # the share by which the exposure wanders
    time_lapse: bool = False  # one frame a try
    shutter: float = 0.0  # seconds, over which whatever moves is smeared
    barrel: float = 0.0  # the share by which the picture's middle is swollen against its corners
    sway: float = 0.0  # pixels by which the stand swings
    automatic: float = 0.0  # how far exposure and white balance undo a change in the scene; 1 is wholly
    quality: int | None = None  # of the Motion JPEG in which frames are delivered


@dataclass(frozen=True)
class Game:
    deal: Deal
    script: Sequence[Action] = ()
    rules: Settings = ANN_AND_BEN  # its `deck` is not needed: the deal says which
    deck: Deck = Deck()
    table: Table = Table()
    camera: Camera = Camera()
    light: Light = DAYLIGHT
    pace: float = 1.0  # 2 moves the hands twice as fast
    seed: int = 0
    what: str = "A simulated game."
    seats: tuple[Seat, ...] = ()  # one for each player; by default they sit evenly round the table

    @property
    def settings(self) -> Settings:
        return replace(self.rules, deck="pictures") if self.deal.pictures else self.rules

    @property
    def arguments(self) -> list[str]:
        """The options with which `pelman watch` referees this game."""
        rules = self.rules
        options: list[tuple[object, list[str]]] = [
            (True, ["--players", ",".join(rules.players)]),
            (self.deal.pictures, ["--deck", "pictures"]),
            (rules.match == "identical", ["--match", "identical"]),
            (rules.turn_three, ["--turn-three"]),
            (rules.teams, ["--teams", str(rules.teams)]),
            (rules.one_flip, ["--one-flip"]),
            (rules.one_turn_each, ["--one-turn-each"]),
            (rules.first, ["--first", rules.first or ""]),
            (rules.clock, ["--clock", f"{rules.clock or 0:g}"]),
            (rules.study, ["--study", f"{rules.study or 0:g}"]),
        ]
        return [word for chosen, words in options if chosen for word in words]
