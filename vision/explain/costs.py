"""The price of each thing that a story may say of a spell. The numbers are in `weights`."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from vision.evidence import CLEAR
from vision.explain import weights
from vision.explain.cards import Card, Whereabouts
from vision.explain.spells import A_LOOK, LIFTED, MORE_OF_THE_SAME, SAME_SPOT, Spell, unlikeness

LEGIBLE = 0.85  # a reading

# In card widths.
HAIR = 0.035
IN_ITS_SPOT = 0.35
IN_A_PLACE = 0.9  # a pile any nearer would overlap it
HONEST_TURN = 0.18  # how far a face usually lands from its place, and a back
HONEST_RETURN = 0.2
ROLLED = 1.5
HELD_UP = 1.9

# In seconds.
AT_REST = 0.22
QUICKEST_LOOK = 0.65  # to turn a card up, and down again
ROLLING = 1.2
HELD_UP_FOR = 1.5  # for all to see, before it is laid down
TO_THE_PILE = 3.0
TOGETHER = 3.0


class Setting(NamedTuple):
    """What holds for every story of one look."""

    t: float
    is_scattered: bool  # many cards have just left their places
    at_a_time: int  # how many cards are won together


def of_link(card: Card, before: Whereabouts, spell: Spell, was_a_stray: bool) -> float:
    """The spell is the card's next. A card that is lost may be a back that was taken for a pile."""
    if before.spell.last >= spell.last or _is_passing(spell, before.home):
        return math.inf
    if card.won and is_being_taken(card, spell):
        return math.inf
    if was_a_stray and not card.won and before.spell.left_at < spell.first - TO_THE_PILE:
        return weights.TURN + weights.FOUND
    # The time in a hand is paid for here, so that a card long lost is no bargain.
    others = (each.last for each in spell.beneath if each.first < before.spell.last < each.last)
    in_hand = max(0.0, max([spell.after, *others]) - _left_at(card, before.spell))
    is_given_back = spell.side == "down" and math.dist(spell.at, before.home.at) < IN_ITS_SPOT
    if card.won and in_hand > TO_THE_PILE and not is_given_back:
        return math.inf
    cost = _ACTS[before.spell.side, spell.side](card, before, spell) + _in_two_spots(before.spell, spell)
    return cost + _off_the_table(in_hand) - weights.LIFTED + card.surmised * (before is card.settled)


def of_no_card(spell: Spell, no_cards: list[Spell], others: Mapping[Card, Whereabouts]) -> float:
    """It is a sleeve, a card on its way, a pile or the rest of the pack. `no_cards` lay there before it."""
    cost = strangeness(spell)
    for other in spell.beneath:
        if other.last >= spell.last and math.dist(other.at, spell.at) < IN_ITS_SPOT:
            cost = min(cost, weights.CUT_OUT_TWICE + _other_face(other, spell))
    for earlier in no_cards:
        cost = min(cost, weights.STILL_THERE + _stranger_than(earlier, spell) + _other_face(earlier, spell))
    if spell.side == "down":
        return cost
    faces = [
        (card, each)
        for card, each in others.items()
        if each.spell.side == "up" and each.spell.last < spell.first
    ]
    carried = min((_carried(card, each, spell) for card, each in faces), default=cost)
    if carried >= cost:
        return cost
    resting = weights.RESTING_A_SECOND * max(0.0, spell.seconds - A_LOOK)
    lifted = (card.reading for card, each in faces if card.showing and each.spell.bare > LIFTED)
    if _is_legible(spell) and any(unlikeness(reading, spell.reading) < 0 for reading in lifted):
        resting = min(resting, weights.RESTING_LIFTED)
    in_play = (card for card in others if not card.surmised and not (card.won and card.lies == "gone"))
    is_in_a_place = any(math.dist(card.settled.home.at, spell.at) < IN_A_PLACE for card in in_play)
    return min(cost, carried + (resting if is_in_a_place else min(resting, weights.RESTING_ASIDE)))


def trespassed(back: Spell, latest: Mapping[Card, Whereabouts]) -> dict[Card, bool]:
    """The cards in play in whose place the back lies, and whether each is said to lie there yet."""
    at = back.at
    return {
        card: lies_there
        for card, each in (latest.items() if back.side == "down" else ())
        if not card.won and math.dist(each.home.at, at) < IN_ITS_SPOT
        if (lies_there := each.spell in back.beneath and each.spell.last < back.first)
        or each.spell.last < back.last
    }


def of_trespass(back: Spell, owner: Card | None, wronged: Mapping[Card, bool]) -> float:
    """The back lies just where another card is said to lie or, being no card, in the place of one in play."""
    is_trespass = any(card is not owner and (lies_there or not owner) for card, lies_there in wronged.items())
    return min(weights.TRESPASS, max(0.0, strangeness(back))) if is_trespass else 0.0


def of_staying(card: Card, spell: Spell, t: float) -> float:
    """Nothing follows the spell: the card lies there yet, or is off the table."""
    if card.won or card.is_last or spell.bare < LIFTED:
        return 0.0
    return min(_off_the_table(t - spell.left_at), spell.bare**2 / 2)


def of_ending(
    latest: Mapping[Card, Whereabouts], strangers: Mapping[Spell, float], setting: Setting
) -> float:
    """Cards that leave together may be a pair, and each pair pays for the next stranger: its pile."""
    t, is_scattered, at_a_time = setting
    left = {card: when for card, each in latest.items() if (when := _left_at(card, each.spell)) < t}
    in_play = [when for card, when in left.items() if not card.won]
    cost = 0.0
    for card, when in left.items():
        staying = of_staying(card, latest[card].spell, t)
        has_company = staying and sum(abs(when - other) < TOGETHER for other in in_play) > 1
        cost += min(staying, weights.LEFT_IN_COMPANY) if has_company else staying
    in_hand = [card for card in left if latest[card].spell.side == "up" or not is_scattered]
    in_hand.sort(key=left.__getitem__)
    for pile in strangers if len(in_hand) > 1 else ():
        taken = [
            c for c in in_hand if left[c] > pile.after - TO_THE_PILE and latest[c].spell.last < pile.first
        ][:at_a_time]
        if len(taken) >= 2:
            # Of two new backs, the pile is the one that came first.
            late = weights.PILE_A_SECOND * max(0.0, pile.after - left[taken[-1]] - AT_REST)
            cost -= max(0.0, strangers[pile] - weights.PILE - min(late, weights.LATE_PILE))
            in_hand = [card for card in in_hand if card not in taken]
    return cost


def is_being_taken(card: Card, face: Spell) -> bool:
    """A face that has left is back only where it lay. Anywhere else it is in a hand, or on a pile."""
    has_left = face.side == "up" and card.lies == "gone" and bool(card.showing)
    return has_left and all(math.dist(face.at, spot) > IN_A_PLACE for spot in (card.at, card.settled.home.at))


def was_turned_up(back: Spell, face: Spell) -> bool:
    is_its_face = (back.side, face.side) == ("down", "up") and back.last < face.last
    return (
        is_its_face
        and back.seconds > ROLLING
        and back.left_at > face.first - ROLLING
        and math.dist(back.at, face.at) < SAME_SPOT
    )


def shows_again(pile: Spell, face: Spell) -> bool:
    """A back that is slid over a face hides it, and so makes it seem to have left."""
    is_alike = face.side == pile.side == "up" and unlikeness(pile.reading, face.reading) < 0
    return is_alike and pile.seconds > ROLLING and math.dist(pile.at, face.at) < HONEST_RETURN


def may_be_a_pile(spell: Spell) -> bool:
    """It is plain, it rests, and it is not just as it was before an arm passed."""
    rests = spell.seconds > ROLLING or spell.bare < LIFTED
    return spell.is_new and spell.sighting.log_odds > weights.PLAIN_AT_A_LOOK and rests


def _left_at(card: Card, spell: Spell) -> float:
    """A won card that is out of sight has most likely been taken."""
    return min(spell.left_at, spell.last + A_LOOK) if card.won and spell.side == "up" else spell.left_at


def _is_passing(spell: Spell, home: Spell) -> bool:
    """A back that was caught on its way lay nowhere."""
    is_brief = spell.side == "down" and spell.seconds <= AT_REST and spell.bare > LIFTED
    return is_brief and math.dist(spell.at, home.at) > HONEST_RETURN


def _turned_up(card: Card, before: Whereabouts, face: Spell) -> float:
    far = math.dist(face.at, before.home.at)
    rolled = weights.ROLL + weights.ROLL_A_WIDTH * far + weights.FAR_ROLL_A_WIDTH * _out_of_reach(face, far)
    way = min(_off_by(far, HONEST_TURN), rolled, weights.FROM_ANYWHERE)
    is_stale = far > SAME_SPOT and face.after - before.spell.left_at > ROLLING
    way += weights.ROLLED_LONG_AFTER * is_stale + weights.UNSEEN_LIFT * _doubt_of_leaving(before.spell)
    most = weights.FACE_AS_BEFORE
    as_before = min(max(unlikeness(face.reading, card.known_face) / 2, -most), most)
    way += _haste(face.first - before.home.first) / 2 * (before.home.is_new and far < SAME_SPOT)
    way += _exactness(face, before.home) / 2 * (not card.surmised)
    return weights.TURN + way + as_before + weights.WON_TURNED * (card.won and not card.showing)


def _shifted(card: Card, before: Whereabouts, face: Spell) -> float:
    far, from_home = math.dist(face.at, before.spell.at), math.dist(face.at, before.home.at)
    other_face = min(_other_face(before.face or before.spell, face), weights.OTHER_FACE)
    if far < SAME_SPOT:
        return weights.FACE_SHIFTED_A_WIDTH * far + other_face
    way = weights.FACE_SHIFTED_A_WIDTH * min(far, 0.4 + from_home)
    way += weights.FAR_SHIFT_A_WIDTH * _out_of_reach(face, from_home)
    was_lying = before.spell.seconds > AT_REST and not _is_in_flight(before.spell, face)
    unseen = weights.FACE_NOT_SEEN_TO_LEAVE * _doubt_of_leaving(before.spell) * was_lying
    return way + unseen + other_face


def _out_of_reach(face: Spell, from_home: float) -> float:
    return max(0.0, from_home - (HELD_UP if face.seconds < HELD_UP_FOR else ROLLED))


def _off_by(far: float, usual: float) -> float:
    return (far / usual) ** 2 / 2


def _is_in_flight(before: Spell, spell: Spell) -> bool:
    return 0 < spell.first - before.last < 2 * A_LOOK and math.dist(before.at, spell.at) < 1


def _put_down(card: Card, before: Whereabouts, back: Spell) -> float:
    from_home, from_face = math.dist(back.at, before.home.at), math.dist(back.at, before.spell.at)
    home, lay_up = _off_by(from_home, HONEST_RETURN), before.face or before.spell
    beneath = weights.WHERE_IT_LAY_UP + _off_by(math.dist(back.at, lay_up.at), HONEST_RETURN)
    astray = _astray(back, from_face) + weights.WON_ASTRAY * card.won
    astray += weights.FACE_NOT_SEEN_TO_LEAVE * _doubt_of_leaving(before.spell)
    never_up = _exactness(back, before.home) + _haste(back.first - before.home.last)
    return min(home, beneath, astray) + never_up + weights.WON_PUT_BACK * card.won


def _astray(back: Spell, far: float) -> float:
    """A back that lies just as one did before an arm passed is that one, such as a pile."""
    return weights.ASTRAY + weights.ASTRAY_A_WIDTH * far + weights.TO_A_HAIR * (not back.is_new)


def _haste(seconds: float) -> float:
    """Of a card that is turned over, and over again."""
    return weights.TOO_QUICK * (3 - 2 * max(0.0, seconds) / QUICKEST_LOOK) * (seconds < QUICKEST_LOOK)


def _moved(card: Card, whereabouts: Whereabouts, back: Spell) -> float:
    before = whereabouts.spell
    far = math.dist(back.at, before.at)
    is_exact = min(before.sighting.in_view, back.sighting.in_view) > CLEAR
    nudged = min(far / HAIR / 2, 1) * weights.NUDGE * is_exact + _off_by(far, 1.5 * HONEST_RETURN)
    astray = _astray(back, far) + weights.WON_ASTRAY * card.is_last
    return min(nudged, astray + weights.BACK_NOT_SEEN_TO_LEAVE * _doubt_of_leaving(before))


# From the side that a card showed last, to the side that it shows now.
_ACTS = {
    ("down", "up"): _turned_up,
    ("up", "up"): _shifted,
    ("up", "down"): _put_down,
    ("down", "down"): _moved,
}


def _stranger_than(earlier: Spell, spell: Spell) -> float:
    """What is left to pay for the spell, when an earlier one in its spot is no card."""
    paid, due = strangeness(earlier), strangeness(spell)
    is_unbroken = spell.side == "up" and earlier.first > spell.first - HELD_UP_FOR
    if is_unbroken:  # it may have been let off, as a card on its way
        paid = min(paid, weights.PLAIN_AT_A_LOOK)
    return 0.0 if paid > 2 * weights.PLAIN else max(0.0, MORE_OF_THE_SAME * due * is_unbroken, due - paid)


def _carried(card: Card, before: Whereabouts, face: Spell) -> float:
    unseen = 0.0 if card.won else weights.CARRIED_UNSEEN * _doubt_of_leaving(before.spell)
    late = weights.LIFTED_A_SECOND * max(0.0, face.after - before.spell.last - TO_THE_PILE)
    return weights.CARRIED + unseen + late + _other_face(before.face or before.spell, face)


def _other_face(before: Spell, face: Spell) -> float:
    return max(unlikeness(before.reading, face.reading), 0.0)


def strangeness(spell: Spell) -> float:
    """What it costs to call the spell no card, with nothing to account for it."""
    if spell.side == "up":
        is_unreadable = not spell.reading.odds and spell.seconds > A_LOOK  # as a mug on a back is
        was_read = weights.READ * _is_legible(spell)
        return min(spell.plainness / (1 + is_unreadable) + was_read, weights.STRANGE_FACE)
    passing = weights.PASSING_BACK + weights.PASSING_BACK_A_SECOND * spell.seconds
    return min(spell.plainness, passing, weights.STRANGE_BACK)


def _is_legible(face: Spell) -> bool:
    """As a playing card. Anything at all can be filed as a picture."""
    return any(odds > LEGIBLE and not name.startswith("p") for name, odds in face.reading.odds)


def _off_the_table(seconds: float) -> float:
    return min(weights.LIFTED + weights.LIFTED_A_SECOND * seconds, weights.LOST)


def _doubt_of_leaving(spell: Spell) -> float:
    """From 1, if its spot has never shown bare, to 0."""
    return max(0.0, 1 - spell.bare / (2 * LIFTED))


def _in_two_spots(before: Spell, spell: Spell) -> float:
    is_one_spot = math.dist(before.at, spell.at) < SAME_SPOT
    if is_one_spot and before.side == spell.side:
        return 0.0
    both = max(0.0, before.last - spell.first + A_LOOK) / A_LOOK if before.last >= spell.first else 0.0
    if is_one_spot:  # the nets may waver while a card is turned, which says little of a spell that goes on
        both *= min(1.0, (both + 2) / spell.looks)
    lingered = sum(spell.first <= t <= spell.last for t in before.lingered)
    sighted = min(weights.BOTH_SIGHTED_A_LOOK * both, weights.BOTH_SIGHTED)
    return sighted + min(weights.LINGERING_A_LOOK * lingered, weights.LINGERING)


def _exactness(spell: Spell, home: Spell) -> float:
    """Of a card that was handled, and yet lies just as its back did."""
    if math.dist(spell.at, home.at) >= HAIR:
        return 0.0
    gaps = np.linalg.norm(spell.sighting.corners[:, None] - home.sighting.corners, axis=2)
    return weights.TO_A_HAIR * float(gaps.min(axis=1).mean() < HAIR)
