"""One deal: its cards, tries and flags, with the small steps that every rule shares."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import dist, inf

from referee.notes.cards import Card, Flag, Gap, Note, Showing, Try
from referee.notes.clock import Clock
from referee.notes.faces import Faces
from referee.notes.hiding import Hiding
from referee.observations import Place, Point, Reading
from referee.reports import Announcement, NewsKind
from referee.settings import Settings

# A card reported gone or down may only be in a hand, or under an arm. This long settles it.
GRACE_S = 1.2
MOST_QUESTIONS = 2


class Table:
    def __init__(self, settings: Settings, clock: Clock, decided: Mapping[str, str]) -> None:
        self.settings = settings
        self.size = settings.cards_a_turn
        self.clock = clock
        self.decided = decided  # rulings later in the log that change how cards are grouped, by flag
        self.cards: dict[int, Card] = {}
        self.faces = Faces(settings, self.cards)
        self.hiding = Hiding()
        self.entries: list[Try | Note] = []
        self.flags: dict[str, Flag] = {}
        self.news: list[Announcement] = []
        self.rescore = True  # the entries have changed since the standings were worked out

        self.spots: tuple[Place, ...] = ()  # as dealt; they give places their names
        self.middle = 0j  # of the deal, as x + yj
        self.changed = 0.0  # when a card last did
        self.dealt = 0  # how many cards play began with
        self.studied = 0  # how many lay there when Blind's time was up
        self.dealt_at = -inf
        self.glimpsed = False
        self.studying = False
        self.study_ends: float | None = None
        self.buzzer_at: float | None = None
        self.buzzed_at = -inf
        self.leftovers = False  # the cards that remain cannot pair up
        self.cleared = False

        self.open: Try | None = None  # the try that is waiting for more cards
        self.unsettled: list[Try] = []  # complete, but neither taken nor put back for good
        self.unchecked: list[Showing] = []  # not yet compared with what the card showed before
        self.stirred: list[Card] = []  # face down on a new spot that has not been judged
        self.lifted: Card | None = None  # left and came back during the open try, showing no face
        self.free_look: Card | None = None  # may be turned for all to see, outside any try
        self.mixing = False
        self.shown: list[Card] = []
        self.footage_shown: list[tuple[float, float]] = []
        self.asked: list[str | None] = []  # faces, since the last card was turned
        self.reminder = False
        self.prompt: str | None = None
        self.gap: Gap | None = None  # until the table has been told of it
        self.meanwhile: str | None = None  # what it was told, until the next card

    def tries_backwards(self) -> Iterator[Try]:
        return (e for e in reversed(self.entries) if isinstance(e, Try) and not e.struck)

    def latest(self, count: int) -> list[Try]:
        """The last few complete tries, newest first."""
        found: list[Try] = []
        for entry in reversed(self.entries):  # a plain loop, since this runs several times an event
            if len(found) == count:
                break
            if isinstance(entry, Try) and entry.complete and not entry.struck:
                found.append(entry)
        return found

    @property
    def last(self) -> Try | None:
        return next(iter(self.latest(1)), None)

    @property
    def begun(self) -> bool:
        return any(self.tries_backwards())

    def remaining(self) -> list[Card]:
        return [card for card in self.cards.values() if not card.won]

    def last_cards(self) -> list[Card]:
        """The remaining cards, if they make just one try."""
        cards = list(islice((card for card in self.cards.values() if not card.won), self.size + 1))
        return cards if len(cards) == self.size else []

    def enter(self, entry: Try | Note, before: Try | None = None) -> None:
        self.entries.insert(self.entries.index(before) if before else len(self.entries), entry)
        self.rescore = True

    def complete(self, attempt: Try) -> None:
        attempt.complete = True
        if self.open is attempt:
            self.open = None
        self.reconsider(attempt)
        self.rescore = True

    def reconsider(self, attempt: Try) -> None:
        if attempt.complete and not attempt.struck and attempt not in self.unsettled:
            self.unsettled.append(attempt)

    def strike(self, attempt: Try) -> None:
        """The try never was. Its faces have still been seen."""
        attempt.struck = self.rescore = True
        if self.open is attempt:
            self.open = None
        if attempt in self.unsettled:
            self.unsettled.remove(attempt)
        for showing in attempt.showings:
            showing.attempt = None
            showing.judged = showing.lies != "up"
        for flag in self.flags_of(attempt, "taken_back", "false_claim", "missed_pair", "question"):
            flag.open = False

    def show(self, card: Card, cause: int, reading: Reading | None) -> Showing:
        """Starts a showing of the card. With no reading, its face has not been seen."""
        seen = reading is not None
        showing = Showing(
            cause, self.clock.now, card, card.place, card.name, card.identity, reading or Reading(), seen
        )
        card.showing = showing
        card.showings.append(showing)
        card.identity.showings.append(showing)
        self.faces.refresh(card.identity)
        return showing

    def holds(self, point: Point) -> bool:
        """Whether a card was dealt there."""
        return any(dist(spot.at, point) < 0.9 for spot in self.spots)

    def name_at(self, point: Point) -> str:
        nearest = min(self.spots, key=lambda spot: dist(spot.at, point), default=None)
        if nearest is None:
            return "an unnamed spot"
        return nearest.name if dist(nearest.at, point) < 0.65 else f"the gap beside {nearest.name}"

    def raise_flag(self, flag: Flag) -> Flag:
        """Each fault is raised once, and only a few questions are ever asked."""
        flag.t = self.clock.now
        flag.homes = flag.homes or [(card.place, card.name) for card in flag.cards]
        flag.strays = [self.name_at(card.at) for card in flag.cards]
        asked = sum(other.kind == "question" for other in self.flags.values())
        if flag.kind == "question" and asked >= MOST_QUESTIONS:
            return flag
        return self.flags.setdefault(flag.id, flag)

    def flags_of(self, attempt: Try, *kinds: str) -> list[Flag]:
        return [flag for flag in self.flags.values() if flag.attempt is attempt and flag.kind in kinds]

    def say(self, kind: NewsKind, sentence: str) -> None:
        self.news.append(Announcement(kind, self.clock.now, sentence))
