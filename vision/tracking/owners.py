"""Which card of the deal a face or a back is, when it shows where none was lying so.

It can only be a card that has not been seen since. Of those, one whose own spot is bare is the likeliest,
and while arms hide the difference it is better to wait.
"""

import math
from dataclasses import dataclass

from vision.measure.decks import CLEAR, DeckReader
from vision.measure.look import Look
from vision.tracking.absence import has_left
from vision.tracking.cards import AT_HOME, Card, Sighting

# In card widths.
SQUARELY = 0.27  # nine honest turns in ten land nearer than this
ROLL = 1.55  # a card rolled over its edge lands a width away, and may slide

# In seconds.
AT_REST = 0.2
ROLLING = (0.3, 1.5)  # off the table: a card that is merely turned over lands again sooner
PATIENCE = 1.0
CARRIED = 2.0  # from the table to a pile
IN_HAND = 6.0  # a card that left longer ago than this has been put somewhere
TO_THE_PILE = 2.5  # a back that shows this soon after a pair was last seen may be that pair

SCATTERED = 4  # cards off their places at once


@dataclass(frozen=True)
class Owner:
    card: Card
    sure: bool = True


@dataclass(frozen=True)
class Stranger:
    sighting: Sighting
    unseen: list[Card]  # since it first showed
    age: float  # how long it has lain still
    settled: bool  # it was in the same spot in two looks, or frames are too rare to ask that
    backs_about: bool  # a back is on the move, which a card that was lifted may be

    def from_home(self, card: Card) -> float:
        return math.dist(self.sighting.at, card.home_at)

    def from_last(self, card: Card) -> float:
        return math.dist(self.sighting.at, card.at)

    def is_at_old_home(self, card: Card) -> bool:
        if card.strayed is None or card.side == "up":
            return False
        return math.dist(self.sighting.at, card.strayed[1]) < AT_HOME


def owner_of_face(face: Stranger, look: Look, deck: DeckReader) -> Owner | None:
    recent = [card for card in face.unseen if card.left_at is None or look.frame.t - card.left_at < IN_HAND]
    backs = [card for card in face.unseen if card.side == "down" or _may_have_gone_home(card, face)]
    down = [card for card in backs if not card.won and (card in recent or face.from_home(card) < AT_HOME)]
    hints = {card: has_left(card, look) for card in down if face.from_home(card) < ROLL}
    if all(hint is False for hint in hints.values()):  # it may have been thought won by mistake
        doubted = [card for card in backs if card.won and face.from_home(card) < SQUARELY]
        down, hints = down + doubted, {card: has_left(card, look) for card in doubted}
    near = sorted((card for card in hints if hints[card] is not False), key=face.from_home)
    squarely = near[0] if near and face.from_home(near[0]) < SQUARELY else None
    left = [card for card in near if hints[card]]
    # A back with fingers on it may look much the same.
    is_faint = face.sighting.unlike_back < 2 and face.sighting.in_view < 0.8
    if is_faint and not (face.settled and near and near[0].lifted_at is not None):
        return None
    held = [card for card in recent if card not in down and card.showing and not _is_long_won(card, look)]
    is_lying = face.age >= AT_REST and not look.is_touched(face.sighting.corners)
    if held and not (squarely and (is_lying or (hints[squarely] and face.settled))):
        # It is on its way to a pile, unless the card that was up is only hidden and this one's place is bare.
        moving = [card for card in held if look.frame.t - max(card.seen_at, card.carried_at) < CARRIED]
        may_be_here = moving if squarely and face.settled else held
        twins = [card for card in may_be_here if _may_be(face.sighting, card, look, deck)]
        for card in twins:
            if card in moving and card.left_at is not None and not face.settled:
                card.carried_at = look.frame.t
        moved = [card for card in twins if card.left_at is not None or face.from_last(card) < AT_HOME]
        if twins and (not left or face.age < AT_REST / 2 or any(not card.gone for card in moved)):
            return Owner(min(moved, key=face.from_last)) if moved else None
        in_transit = any(
            card.lifted_at is not None and look.frame.t - card.seen_at < CARRIED for card in held
        )
        plainly_left = [card for card in left if (card.lifted_at or math.inf) < look.frame.t]
        if in_transit and not (left if face.settled else plainly_left) and not is_lying:
            return None
    if face.backs_about and not near:
        return None
    lifted = [card for card in down if card.left_at is not None or card in left]
    if not face.settled:
        return _shown_in_the_hand(face, lifted, near, squarely)
    rolled = [card for card in left if ROLLING[0] < look.frame.t - (card.lifted_at or math.inf) < ROLLING[1]]
    if squarely and rolled and not hints[squarely]:
        return Owner(rolled[0])
    if squarely:
        return Owner(squarely, sure=bool(hints[squarely]))
    if left:
        return Owner(left[0], sure=len(near) == 1 or face.from_home(left[0]) > AT_HOME)
    if near and face.from_home(near[0]) < 0.75 and (len(near) == 1 or face.age > PATIENCE):
        return Owner(near[0], sure=False)
    if len(near) == 1 and face.age > PATIENCE / 2 and not held:
        return Owner(near[0])
    return Owner(lifted[0]) if len(lifted) == 1 and not near else None


def _shown_in_the_hand(
    face: Stranger, lifted: list[Card], near: list[Card], squarely: Card | None
) -> Owner | None:
    if len(lifted) != 1 or (near and lifted[0] not in near) or squarely not in (None, lifted[0]):
        return None
    rivals = [card for card in near if card not in lifted and face.from_home(card) < AT_HOME]
    is_plain = face.sighting.spotted_face > 0.5 or face.sighting.in_view > 0.75
    return Owner(lifted[0], sure=not rivals) if is_plain else None


def owner_of_back(back: Stranger, look: Look, cards: list[Card], arrivals: int) -> Owner | None:
    """`arrivals` is how many backs have lately come to rest in new spots, this one among them."""
    if not back.settled:
        return None
    present = [card for card in back.unseen if not card.gone]
    returned = [card for card in present if card.side == "up" and back.from_home(card) < AT_HOME]
    if returned:
        return Owner(min(returned, key=back.from_home))
    if back.age < AT_REST or back.sighting.in_view < CLEAR - 0.1:
        return None
    is_cut_short = back.sighting.in_view < CLEAR and look.is_touched(back.sighting.corners)
    if is_cut_short and any(back.from_home(card) < 0.8 for card in present):
        return None  # it may be home after all
    in_play = [card for card in back.unseen if not card.won]
    missing = [card for card in in_play if card.left_at is not None]
    if (
        sum(card.side == "down" and look.frame.t - card.seen_at < IN_HAND for card in missing)
        >= SCATTERED - 1
    ):
        in_play = [card for card in in_play if card.side == "down" or not card.gone]  # a pair just taken
    if any(
        card.side == "down" and abs(back.sighting.since - (card.lifted_at or -math.inf)) < AT_REST * 2
        for card in present
    ):
        # A back is being moved, perhaps into the hole that a pair has just left.
        in_play = [
            card for card in in_play if card.side == "down" or not card.gone or _left_alone(card, cards)
        ]
    if home := [card for card in missing if card in in_play and back.from_home(card) < AT_HOME]:
        return Owner(min(home, key=back.from_home))
    if put_right := [card for card in in_play if back.is_at_old_home(card) and has_left(card, look)]:
        return Owner(put_right[0])
    if back.sighting.unlike_back > 1.5 and (back.age < PATIENCE or look.is_touched(back.sighting.corners)):
        return None  # it may be a cuff
    in_hand = [card for card in in_play if _is_in_hand(card, back.sighting.since, cards, arrivals)]
    # Turned over where it lay face up, or pushed a little way.
    beneath = [card for card in present if back.from_last(card) < (0.45 if card.side == "down" else 0.6)]
    if len(beneath) == 1 and not (in_hand and in_hand != beneath and beneath[0].side == "down"):
        return Owner(beneath[0])
    nearby = [card for card in present if card in in_play and back.from_last(card) < 1.2]
    in_hand += [card for card in nearby if card not in in_hand and has_left(card, look)]
    bare_at = min(look.arrival(back.sighting.corners)[0], back.sighting.since)
    may_be_pile = any(card.won and bare_at - card.seen_at < TO_THE_PILE for card in back.unseen)
    was_hidden = back.sighting.since - bare_at > CARRIED
    if may_be_pile and was_hidden and back.age < CARRIED and arrivals < SCATTERED:
        return None  # a hand has lain here since a pair was won, and a card in another hand will soon go down
    # The hand that lifts a card to turn it may also uncover a back.
    may_be_turning = in_hand and in_hand[0].side == "down" and look.is_touched(back.sighting.corners)
    if len(in_hand) == 1 and (not (may_be_pile or may_be_turning) or back.age > PATIENCE / 2):
        return Owner(in_hand[0])
    if back.age < PATIENCE:
        return None
    if in_hand:
        # Whichever of many this is, it has been moved. But one back for two cards is a pair on a pile.
        scattered = arrivals >= SCATTERED - 1
        nearest = min(in_hand, key=back.from_last)
        return Owner(nearest, sure=scattered) if scattered or arrivals >= len(in_hand) else None
    return _last_resort(back, look, cards, in_play, may_be_pile)


def _last_resort(
    back: Stranger, look: Look, cards: list[Card], in_play: list[Card], may_be_pile: bool
) -> Owner | None:
    """For a back that has lain a while, with no card known to be in a hand."""
    since = back.sighting.since
    # Another card may lie over most of the spot that this one came from.
    ghosts = [card for card in cards if _is_ghost(card, since, look)]
    if len(ghosts) == 1 and not may_be_pile:
        return Owner(ghosts[0], sure=False)
    # What was taken for a card gone astray may have been a pile.
    for card in cards:
        is_fresh = card.strayed and 0 < since - card.strayed[0] < IN_HAND / 2
        if is_fresh and back.is_at_old_home(card) and not card.won and card not in back.unseen:
            return Owner(card)
    # Cards that were taken may be put back, but a card under an arm may have come here instead.
    if any(not card.gone for card in back.unseen):
        return None
    missing = [card for card in in_play if since - (card.left_at or since) > IN_HAND]
    if missing and not may_be_pile:  # back from the floor, or laid out again
        return Owner(min(missing, key=back.from_home), sure=False)
    if restored := [card for card in back.unseen if back.from_home(card) < AT_HOME]:
        return Owner(max(restored, key=lambda card: card.left_at or 0), sure=False)
    strays = [card for card in in_play if _left_alone(card, cards)]
    return Owner(strays[0], sure=False) if len(strays) == 1 else None


def _is_long_won(card: Card, look: Look) -> bool:
    return card.won and card.left_at is None and look.frame.t - card.seen_at > IN_HAND / 2


def _is_ghost(card: Card, since: float, look: Look) -> bool:
    if card.left_at is not None or card.won or card.side == "up" or look.frame.t - card.seen_at < PATIENCE:
        return False
    spot = look.spot(card.corners)
    return -CARRIED < since - card.seen_at < IN_HAND and spot.bare > 0.15 and spot.back + spot.covered < 0.1


def _may_have_gone_home(card: Card, face: Stranger) -> bool:
    return card.gone and not card.won and face.from_home(card) < SQUARELY


def _may_be(face: Sighting, card: Card, look: Look, deck: DeckReader) -> bool:
    if card.showing is None:
        return False
    return deck.may_be(
        card.showing, look.frame.bgr, look.plane.to_pixels(face.corners), look.tint(face.corners)
    )


def _is_in_hand(card: Card, then: float, cards: list[Card], arrivals: int) -> bool:
    if card.left_at is None or card.carried_at >= then:
        return False
    patient = _left_alone(card, cards) or arrivals >= SCATTERED - 1
    return not card.gone or then - card.left_at < (IN_HAND if patient else 1.5)


def _left_alone(card: Card, cards: list[Card]) -> bool:
    """Cards that are won leave in company."""
    left_at = card.left_at or 0
    others = [other for other in cards if other is not card and not other.won]
    return not any(other.left_at is not None and abs(other.left_at - left_at) < 3 for other in others)
