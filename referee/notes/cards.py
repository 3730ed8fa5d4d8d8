"""The referee's working notes on cards, tries and flags. Every id is a position in the game's log."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import dist
from typing import Literal

from referee.notes.hiding import Spell
from referee.observations import Carried, Point, Reached, Reading
from referee.reports import FlagKind, Moment

# Honest returns in real games land up to 0.39 card widths from where the card lay.
MISPLACED_BEYOND_WIDTHS = 0.5
# A card rolled over sideways lies face up as much as 1.4 widths from its place.
ROLLED_WITHIN_WIDTHS = 1.6
REPORTS_OF_A_PAIR_S = 5.0

Lies = Literal["down", "up", "gone"]
Odds = dict[str, float]
Question = Literal["leftovers", "swept", "pair", "turned", "whose"]


def same_spot(a: Point, b: Point | None) -> bool:
    return b is not None and dist(a, b) <= MISPLACED_BEYOND_WIDTHS


@dataclass(eq=False)
class Identity:
    """The printed face of one card. It passes to another card number when a swap comes to light."""

    showings: list[Showing] = field(default_factory=list)
    odds: Odds = field(default_factory=dict)  # pooled over the showings
    believed: str | None = None


@dataclass(eq=False)
class Card:
    number: int
    name: str  # of its place
    place: Point  # where it belongs, which follows honest returns and nudges
    origin: Point  # its place before any such drift
    at: Point  # where it last came to rest
    lies: Lies = "down"
    changed: float = 0.0  # the time of the latest observation
    cause: int = 0  # and its id
    sure: bool = True  # whether its latest move may be held against anyone
    claimable: bool = False  # it left in play, and nothing explains that yet
    other_home: Point | None = None  # a second spot where it may land with no flag
    fault: Flag | None = None  # why it lies away from its place
    missing: Flag | None = None  # why it is nowhere
    unseen: bool = False  # its latest change came while the referee was not watching
    identity: Identity = field(default_factory=Identity)
    showing: Showing | None = None  # the latest
    showings: list[Showing] = field(default_factory=list)  # all of them, whichever faces they had
    moments: list[Moment] = field(default_factory=list)
    carried: tuple[Carried, ...] = ()  # since it was last turned

    def turned_since(self, t: float) -> bool:
        return any(showing.seen and showing.t >= t for showing in self.showings[-2:])

    @property
    def won(self) -> bool:
        return bool(self.showing and self.showing.attempt and self.showing.attempt.won)

    @property
    def away(self) -> bool:
        if self.lies == "up":
            return dist(self.at, self.place) > ROLLED_WITHIN_WIDTHS
        return self.lies == "gone" or not same_spot(self.at, self.place)


@dataclass(eq=False)
class Showing:
    """One card's part in a try, or a sight of its face outside any try."""

    id: int
    t: float
    card: Card
    place: Point
    name: str
    identity: Identity
    reading: Reading
    seen: bool = True  # False if the card was snatched, or chosen by a ruling
    told: bool = False  # the reading is the players' own word
    attempt: Try | None = None
    lies: Lies = "up"
    ended: float | None = None  # when it was reported down or gone
    judged: bool = False  # it is back on the table and its position has been judged
    went_home: bool = False
    carried: bool = False  # face up to a new spot, after its partner was taken
    reached: Reached | None = None
    instead_of: Showing | None = None  # the card's showing before this, if that was plainly another face
    swap: Flag | None = None  # the flag that explains that

    @property
    def left(self) -> bool:
        piled = self.carried and self.lies == "up"
        return not self.judged and self.card.showing is self and (self.card.away or piled)


@dataclass(eq=False)
class Try:
    id: int
    t: float
    showings: list[Showing] = field(default_factory=list)
    complete: bool = False
    single: bool = False  # a One-Flip opening
    seems: bool | None = None  # whether it matched, going by the faces
    taken: bool | None = None  # going by what the players did
    ruled: bool | None = None  # going by what they said
    player: str | None = None  # set by a ruling; otherwise piles, arms and the order of play decide
    owner: str | None = None  # of the pair, by a ruling that leaves the order of play alone
    unseen: bool = False  # the pair left while the referee was not watching
    third_card: bool = False  # the pair is made with a card that was still up from the try before
    went_again: bool | None = None  # keeps later turns with those who played them, whatever is ruled
    struck: bool = False

    @property
    def matched(self) -> bool | None:
        return next((word for word in (self.ruled, self.taken, self.seems) if word is not None), None)

    @property
    def won(self) -> bool:
        return not self.struck and bool(self.taken if self.ruled is None else self.ruled)

    @property
    def carried(self) -> list[Carried]:
        """A pair that was lost to view may yet show on a pile. Other reports are of other moves."""
        reports = [each for s in self.showings if s.card.showing is s for each in s.card.carried]
        reports = [each for each in reports if each.t > self.t - REPORTS_OF_A_PAIR_S]
        first = min((each.t for each in reports), default=0.0)
        return [each for each in reports if each.t < first + REPORTS_OF_A_PAIR_S]


@dataclass(frozen=True)
class Note:
    """Something besides a try that bears on the order of play or the score."""

    id: int
    t: float
    kind: Literal["turn_is", "join", "leave", "sanction", "buzzer", "gap"]
    player: str | None = None
    after: str | None = None
    attempt: Try | None = None  # a sanction falls on whoever played it


@dataclass
class Gap:
    """A pause, or a lost view."""

    since: float
    spots: dict[Card, Point]  # where the cards in play lay before it
    blind: bool = False
    over: float | None = None


@dataclass(eq=False)
class Flag:
    kind: FlagKind
    cause: int
    cards: list[Card]
    attempt: Try | None = None
    question: Question | None = None
    since: float = 0.0
    t: float = 0.0
    homes: list[tuple[Point, str]] = field(default_factory=list)  # the cards' places and names at the time
    strays: list[str] = field(default_factory=list)  # the names of where they lay instead
    revealed_by: Showing | None = None  # for a swap that only the faces gave away
    chances: list[Spell] = field(default_factory=list)  # and when it can have happened
    open: bool = True
    put_right: bool = False
    past_mending: bool = False  # one of its cards has been turned where it lay
    withdrawn: bool = False
    ruled: str | None = None
    id: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = f"{self.question or self.kind}-{self.cause}"

    def astray(self, card: Card) -> bool:
        """It outlasts the flag, until the card is home or the table lets it lie."""
        return card.fault is self and card.lies == "down" and not card.won

    def in_hand(self, card: Card) -> bool:
        """Whoever has picked it up to put it right still needs the arrow."""
        return self.open and card.fault is self and card.lies == "gone" and not card.won
