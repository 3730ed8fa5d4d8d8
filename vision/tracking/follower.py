"""Turns what each look shows into what happened to the cards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from calibration.fitting import sides
from calibration.plane import Points
from referee.observations import Gone, Mistook, Moved, Observation, PutDown, Read, Reading, TurnedUp
from vision.likeness import SAME_DESIGN, distances
from vision.spotter import BACK, FACE
from vision.tracking.cards import AT_HOME, Card, Showing, Sighting
from vision.tracking.decks import CLEAR, WHOLE, DeckReader
from vision.tracking.look import Look
from vision.tracking.mistakes import never_stirred, rightful_owner
from vision.tracking.owners import (
    AT_REST,
    IN_HAND,
    PATIENCE,
    ROLL,
    SQUARELY,
    Owner,
    Stranger,
    owner_of_back,
    owner_of_face,
)

# In card widths.
SAME_SPOT = 0.3
SAME_FACE = 0.42  # one that lies on another card is cut out less well
NUDGE = 0.08
LANDING = 0.75

# In seconds.
GONE_AFTER = 0.45
FIXTURE_AFTER = 0.5
RARE_FRAMES = 0.18  # with longer than this between frames, a short reveal may show in only one
TIME_LAPSE = 0.7

HEDGED = 0.9  # a face that was moving or partly hidden is never clear enough to accuse anyone with
READS = 3  # of each showing, and more while there is doubt
MOST_READS = 10


@dataclass(eq=False)
class Fixture:
    """Something card-like that is no card of the deal: a pile of won pairs, or the rest of the pack."""

    sighting: Sighting
    since: float

    def may_be(self, seen: Sighting) -> bool:
        if seen.side != self.sighting.side or math.dist(seen.at, self.sighting.at) > 0.45:
            return False
        if seen is self.sighting or seen.side == "down" or seen.in_view < CLEAR:
            return True
        return bool(distances(seen.design[None], self.sighting.design[None]).item() < SAME_DESIGN)


class Follower:
    def __init__(self, cards: list[Card], deck: DeckReader) -> None:
        self.cards, self._deck = cards, deck
        self.fixtures: list[Fixture] = []
        self.strangers: list[Sighting] = []
        self._t, self._interval = -math.inf, math.inf

    @property
    def lying(self) -> list[Card]:
        return [card for card in self.cards if not card.gone]

    @property
    def is_waiting(self) -> bool:
        """Something has just shown that the very next frame may settle."""
        return any(seen.side == "up" and seen.looks < 2 for seen in self.strangers)

    def follow(self, look: Look, interval: float) -> list[Observation]:
        """`interval` is the time since the camera's last frame, whether or not that was looked at."""
        self._t, self._interval = look.frame.t, interval
        events = list(self._turned_again(look))
        events += self._recognise(look)
        for card in self.lying:
            if card.seen_at < self._t:
                self._note_absence(card, look)
        events += self._identify(look)
        events += self._second_thoughts(look)
        events += self._faces_at_home(look)
        events += self._departures(look)
        events += self._reread(look)
        self._note_fixtures(look)
        # What ends one try comes before what starts the next.
        return sorted(events, key=lambda event: isinstance(event, TurnedUp | Read))

    def _turned_again(self, look: Look) -> Iterator[Observation]:
        """A card that went down under a hand may be turned up again before its back has shown whole."""
        faces = [seen for seen in look.sightings + look.glimpses if seen.side == "up"]
        for card in self.lying:
            was_down = card.showing and card.showing.backs_at_home > 2 and not card.showing.presumed
            if was_down and any(math.dist(seen.at, card.home_at) < AT_HOME for seen in faces):
                card.lie_at_home()
                yield PutDown(self._t, card.number, card.home_at, sure=False)

    def _recognise(self, look: Look) -> Iterator[Observation]:
        """Cards that lie as they did, give or take a nudge."""
        owners = {card.sighting: card for card in self.lying}
        others = []
        for seen in look.glimpses:
            if card := owners.get(seen):
                card.note_seen(self._t)
        for seen in look.sightings:
            if card := owners.get(seen):
                card.note_seen(self._t)
            else:
                others.append(seen)
        self.strangers = []
        for seen in others:
            unseen = [card for card in self.lying if card.seen_at < self._t and card.side == seen.side]
            card = min(unseen, key=lambda card: math.dist(card.at, seen.at), default=None)
            if card and _is_landing(card, seen, self._t):
                yield from self._follow_down(card, seen)
                continue
            if card is None or math.dist(card.at, seen.at) > (
                SAME_SPOT if seen.side == "down" else SAME_FACE
            ):
                self.strangers.append(seen)
                continue
            if seen.in_view > CLEAR or seen.looks > 1:  # once, a hand may pass for part of a card
                card.note_seen(self._t)
            if seen.in_view < (min(CLEAR, card.sighting.in_view) if card.sighting else CLEAR):
                continue
            if math.dist(card.at, seen.at) < NUDGE:  # keep its spot, or small errors would add up unreported
                card.sighting = seen
                card.home_sighting = seen if seen.side == "down" else card.home_sighting
            elif (
                self._t - seen.since >= AT_REST
                and _is_whole(seen, card)
                and not look.is_touched(seen.corners)
            ):
                card.lie(seen)
                if card.showing and card.showing.best_view >= WHOLE:  # it may be a face that lay beneath
                    card.showing.reads = MOST_READS
                yield Moved(self._t, card.number, seen.at)

    def _follow_down(self, card: Card, seen: Sighting) -> Iterator[Observation]:
        if math.dist(card.at, seen.at) > NUDGE:
            yield Moved(self._t, card.number, seen.at)
        card.lie(seen)
        card.seen_at = self._t

    def _note_absence(self, card: Card, look: Look) -> None:
        spot = look.spot(card.corners)
        if self._is_vacated(card, look):
            card.left_at = card.left_at or self._t
        elif spot.covered < 0.1:  # an arm may cross a bare spot; anything else there puts it in doubt again
            card.left_at = None
        if spot.bare > 0.3 and spot.back + spot.under_backs < 0.3 * spot.bare and card.can_be_seen:
            card.lifted_at = card.lifted_at or self._t
        elif spot.back > 0.5:
            card.lifted_at = None
        if card.showing and card.sighting and card.sighting.spotted_face > 0.7:
            home = look.shares(card.home)
            is_back = home[BACK] > 0.3 and home[FACE] + spot.face + spot.under_faces < 0.05
            card.showing.backs_at_home += bool(is_back)

    def _is_vacated(self, card: Card, look: Look) -> bool:
        spot = look.spot(card.corners)
        if card.side == "down":
            return card.can_be_seen and spot.bare > 0.7
        # It may have been rolled on to a neighbour, or have been turned back where it came from.
        if any(seen.side == "down" and math.dist(seen.at, card.home_at) < AT_HOME for seen in self.strangers):
            return False
        home = look.spot(card.home)
        in_view = max(spot.covered, home.covered) < 0.25
        return (
            in_view and spot.face < max(0.15, 0.6 * spot.bare) and spot.under_faces < 0.6 and home.back < 0.3
        )

    def _identify(self, look: Look) -> Iterator[Observation]:
        def from_any_home(seen: Sighting) -> float:
            return min(
                (math.dist(seen.at, card.home_at) for card in self.lying if card.seen_at < self._t), default=0
            )

        firsts = {seen: self._first_showed(seen, look) for seen in self.strangers}
        arrivals = sum(
            seen.side == "down" and seen.in_view > CLEAR and self._t - since < IN_HAND
            for seen, since in firsts.items()
        )
        backs_about = any(seen.side == "down" and self._t - since < AT_REST for seen, since in firsts.items())
        for seen in sorted(self.strangers, key=lambda seen: (seen.side == "up", from_any_home(seen))):
            since = firsts[seen]
            rare = self._interval > RARE_FRAMES
            age = self._t - seen.since + (self._interval if self._interval > TIME_LAPSE else 0)
            unseen = [card for card in self.cards if card.seen_at < since or self._is_at_home(card, seen)]
            stranger = Stranger(seen, unseen, age, seen.looks > 1 or rare, backs_about)
            owner = (
                owner_of_face(stranger, look, self._deck)
                if seen.side == "up"
                else owner_of_back(stranger, look, self.cards, arrivals)
            )
            if owner:
                yield from self._settle(owner, stranger, look)

    def _first_showed(self, seen: Sighting, look: Look) -> float:
        fixture = self._fixture_at(seen)
        # A card that is slid along is on both spots at once.
        in_part = look.arrival(seen.corners)[1] + AT_REST if seen.side == "down" else math.inf
        return min(seen.since, in_part, fixture.since if fixture else math.inf)

    def _is_at_home(self, card: Card, seen: Sighting) -> bool:
        """Whatever was believed before, what lies in the place of a card that is in play is that card."""
        return not card.won and card.seen_at < self._t and math.dist(seen.at, card.home_at) < SAME_SPOT

    def _settle(self, owner: Owner, stranger: Stranger, look: Look) -> Iterator[Observation]:
        card, seen = owner.card, stranger.sighting
        taken_away = card.gone and not self._is_at_home(card, seen)
        if seen.side == card.side == "up" and (taken_away or stranger.age < AT_REST):
            return
        if seen.side == "down" and never_stirred(card, seen):
            yield Mistook(self._t, card.number, None)
        elif seen.side == "down":
            happened = PutDown if card.side == "up" or card.gone else Moved
            yield happened(self._t, card.number, seen.at, owner.sure)
        elif card.side == "up" and not card.gone:
            yield Moved(self._t, card.number, seen.at, owner.sure)
            if card.showing and stranger.from_home(card) > 1:  # what lies there next may be another of a pile
                card.showing.reads = MOST_READS
        else:
            card.showing = Showing(self._t, presumed=not owner.sure)
            yield TurnedUp(self._t, card.number, seen.at, self._read(card.showing, seen, look))
        card.lie(seen)
        card.seen_at = self._t
        self.strangers.remove(seen)
        self.fixtures = [fixture for fixture in self.fixtures if fixture is not self._fixture_at(seen)]

    def _departures(self, look: Look) -> Iterator[Observation]:
        wait = GONE_AFTER if self._interval < TIME_LAPSE else 0
        for card in self.lying:
            if card.left_at is not None and self._t - card.left_at >= wait and self._is_vacated(card, look):
                card.gone = True
                yield Gone(self._t, card.number)

    def _second_thoughts(self, look: Look) -> Iterator[Observation]:
        for taken_for in self.lying:
            showing, face = taken_for.showing, taken_for.sighting
            if not (showing and face) or taken_for.left_at is not None:
                continue
            if self._t - showing.since < GONE_AFTER and self._interval < TIME_LAPSE:
                continue  # the neighbour's own face may yet land, if two hands are turning cards
            if card := rightful_owner(taken_for, self.cards, look):
                card.showing = replace(showing, presumed=card.left_at is None)
                card.lie(face)
                card.seen_at, taken_for.seen_at = taken_for.seen_at, showing.since - AT_REST
                taken_for.lie_at_home()
                yield Mistook(self._t, taken_for.number, card.number)

    def _faces_at_home(self, look: Look) -> Iterator[Observation]:
        """The top of a pile may pass for the card that is being turned beside it, until that card lands."""
        for seen in [seen for seen in self.strangers if seen.side == "up" and seen.looks > 1]:
            for card in self.lying:
                is_fresh = (
                    card.showing and self._t - card.showing.since < PATIENCE and card.seen_at == self._t
                )
                if is_fresh and math.dist(seen.at, card.home_at) < SQUARELY < AT_HOME < math.dist(
                    card.at, card.home_at
                ):
                    card.lie(seen)
                    card.showing = Showing(self._t)
                    self.strangers.remove(seen)
                    yield Moved(self._t, card.number, seen.at)
                    yield Read(self._t, card.number, self._read(card.showing, seen, look))
                    break

    def _reread(self, look: Look) -> Iterator[Observation]:
        for card in self.lying:
            showing, seen = card.showing, card.sighting
            if not showing or not seen or showing.since == self._t or seen not in look.sightings:
                continue
            doubtful = not showing.reading.odds or showing.reading.odds[0][1] < 0.97
            gain = _view(seen, look) - showing.best_view
            wanted = showing.reads < (READS + 2 if doubtful else READS) and gain > -0.02
            if wanted or (showing.reads < MOST_READS and gain > 0.03):
                before = showing.reading
                if self._read(showing, seen, look) != before:
                    yield Read(self._t, card.number, showing.reading)

    def _read(self, showing: Showing, seen: Sighting, look: Look) -> Reading:
        view = _view(seen, look)
        if view > showing.best_view + 0.08:  # glimpses under a thumb only add doubt to a clear view
            showing.faces.clear()
        showing.reads, showing.best_view = showing.reads + 1, max(showing.best_view, view)
        corners_px: Points = look.plane.to_pixels(seen.corners)
        reading = self._deck.read(showing, look.frame.bgr, corners_px, look.tint(seen.corners))
        still = seen.looks > 1 or self._interval > TIME_LAPSE
        is_clean = seen.in_view > CLEAR and self._deck.is_cut_well(seen)
        trust = 1.0 if is_clean and still else HEDGED
        if view < WHOLE:
            trust = min(trust, self._deck.trust_in_part(showing))
        showing.reading = Reading(tuple((face, round(odds * trust, 4)) for face, odds in reading.odds))
        return showing.reading

    def _fixture_at(self, seen: Sighting) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if fixture.may_be(seen)), None)

    def _note_fixtures(self, look: Look) -> None:
        for seen in self.strangers:
            if fixture := self._fixture_at(seen):
                fixture.sighting = seen if seen.in_view > CLEAR else fixture.sighting
            elif self._t - seen.since > FIXTURE_AFTER and seen.in_view > 0.75:
                apart = [each for each in self.fixtures if math.dist(each.sighting.at, seen.at) > SAME_SPOT]
                self.fixtures = [*apart, Fixture(seen, seen.since)]
        self.fixtures = [
            fixture
            for fixture in self.fixtures
            if fixture.sighting in self.strangers or look.spot(fixture.sighting.corners).bare < 0.7
        ]


def _is_landing(card: Card, seen: Sighting, t: float) -> bool:
    """A face that was first caught in the air, or in a hand, has yet to come to rest."""
    if (
        not (card.showing and card.sighting)
        or t - card.seen_at > 0.45
        or math.dist(seen.at, card.home_at) > ROLL
    ):
        return False
    is_unsettled = card.showing.best_view < WHOLE and t - card.showing.since < 1.3
    return is_unsettled and NUDGE < math.dist(card.at, seen.at) < LANDING


def _view(seen: Sighting, look: Look) -> float:
    return seen.in_view - 0.09 * look.is_touched(seen.corners)


def _is_whole(seen: Sighting, card: Card) -> bool:
    """A hand over one end of a card makes it shorter, and so seems to shift its middle."""
    return bool(np.abs(sides(seen.corners) - sides(card.corners)).max() < 0.08) or seen.in_view > 0.98
