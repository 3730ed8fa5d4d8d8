"""Turns what each look shows into what happened to the cards."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from calibration.fitting import sides
from referee.observations import Gone, Mistook, Moved, Observation, PutDown, Read, Reading, TurnedUp
from vision.explain.hidden import HiddenBacks
from vision.measure.decks import CLEAR, WHOLE, DeckReader
from vision.measure.look import Look
from vision.measure.readings import MOST_READS, is_worth_rereading, read
from vision.tracking.absence import is_vacated, note_absence
from vision.tracking.cards import AT_HOME, SAME_SPOT, Card, Showing, Sighting
from vision.tracking.fixtures import Fixtures
from vision.tracking.mistakes import may_be_no_face, never_stirred, rightful_face, rightful_owner
from vision.tracking.owners import (
    AT_REST,
    IN_HAND,
    ROLL,
    Owner,
    Stranger,
    owner_of_back,
    owner_of_face,
)

# In card widths.
SAME_FACE = 0.42  # one that lies on another card is cut out less well
NUDGE = 0.08
LANDING = 0.75

# In seconds.
GONE_AFTER = 0.45
RARE_FRAMES = 0.18  # with longer than this between frames, a short reveal may show in only one
TIME_LAPSE = 0.7


class Follower:
    def __init__(self, cards: list[Card], deck: DeckReader) -> None:
        self.cards, self._deck = cards, deck
        self.fixtures = Fixtures()
        self._hidden = HiddenBacks()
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
                note_absence(card, look, self.strangers)
        events += self._identify(look)
        events += self._second_thoughts(look)
        events += self._faces_at_home(look)
        events += self._departures(look)
        events += self._reread(look)
        events += self._hidden.review(self.cards, look)
        self.fixtures.note(self.strangers, look)
        # What ends one try comes before what starts the next.
        return sorted(events, key=lambda event: isinstance(event, TurnedUp | Read | Mistook))

    def _turned_again(self, look: Look) -> Iterator[Observation]:
        """A card that went down under a hand may be turned up again before its back has shown whole."""
        faces = [seen for seen in look.sightings if seen.side == "up"]
        for card in self.lying:
            if card.showing and card.sighting in faces:  # it has not stirred
                card.showing.backs_at_home = 0
            was_down = card.showing and card.showing.backs_at_home > 1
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
            reach = SAME_SPOT if seen.side == "down" else SAME_FACE
            if card is None or math.dist(card.at, seen.at) > reach:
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
            may_be_a_hand = seen.side == "up" and seen.in_view < 0.78 and seen.unlike_back < 3
            rare = self._interval > RARE_FRAMES and not may_be_a_hand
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
        # A card that is slid along is on both spots at once.
        in_part = look.arrival(seen.corners)[1] + AT_REST if seen.side == "down" else math.inf
        return min(seen.since, in_part, self.fixtures.since(seen))

    def _is_at_home(self, card: Card, seen: Sighting) -> bool:
        """Whatever was believed before, what lies in the place of a card that is in play is that card."""
        return not card.won and card.seen_at < self._t and math.dist(seen.at, card.home_at) < SAME_SPOT

    def _settle(self, owner: Owner, stranger: Stranger, look: Look) -> Iterator[Observation]:
        card, seen = owner.card, stranger.sighting
        taken_away = card.gone and not self._is_at_home(card, seen)
        if seen.side == card.side == "up" and (taken_away or stranger.age < AT_REST):
            return
        if seen.side == "down" and seen.in_view < CLEAR and stranger.age < AT_REST and may_be_no_face(card):
            return  # a clearer view will tell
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
            card.showing = Showing(self._t, presumed=not owner.sure, had_gone=card.gone)
            yield TurnedUp(self._t, card.number, seen.at, self._read(card.showing, seen, look))
        card.lie(seen)
        card.seen_at = self._t
        self.strangers.remove(seen)
        self.fixtures.drop(seen)

    def _departures(self, look: Look) -> Iterator[Observation]:
        wait = GONE_AFTER if self._interval < TIME_LAPSE else 0
        for card in self.lying:
            if card.left_at is None or self._t - card.left_at < wait:
                continue
            # Skin can pass for a beige table, but not all over, and not while it moves.
            is_busy = look.is_touched(card.corners) and look.quiet_for(card.corners) < AT_REST
            if not (card.side == "down" and is_busy) and is_vacated(card, look, self.strangers):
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
        for card in self.lying:
            if seen := rightful_face(card, self.strangers, self._t):
                card.lie(seen)
                card.showing = Showing(self._t)
                self.strangers.remove(seen)
                yield TurnedUp(self._t, card.number, seen.at, self._read(card.showing, seen, look))

    def _reread(self, look: Look) -> Iterator[Observation]:
        for card in self.lying:
            showing, seen = card.showing, card.sighting
            if showing and seen and seen in look.sightings and is_worth_rereading(showing, seen, look):
                before = showing.reading
                if self._read(showing, seen, look) != before:
                    yield Read(self._t, card.number, showing.reading)

    def _read(self, showing: Showing, seen: Sighting, look: Look) -> Reading:
        return read(showing, seen, look, self._deck, still=seen.looks > 1 or self._interval > TIME_LAPSE)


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


def _is_whole(seen: Sighting, card: Card) -> bool:
    """A hand over one end of a card makes it shorter, and so seems to shift its middle."""
    return bool(np.abs(sides(seen.corners) - sides(card.corners)).max() < 0.08) or seen.in_view > 0.98
