"""Where cards belong: misplaced returns, moved cards and a disrupted table."""

from math import dist

from referee.notes.cards import Card, Flag, Identity, Showing, Try, same_spot
from referee.notes.table import GRACE_S, Table
from referee.observations import Point

MANY_CARDS = 4
ONE_AFTER_ANOTHER_S = 10.0


def adopt(table: Table, card: Card) -> None:
    """The spot where the card lies is its place from now on."""
    if not same_spot(card.at, card.place):
        card.origin, card.name = card.at, table.name_at(card.at)
    card.place = card.at


def release(card: Card, home: bool) -> None:
    """The card no longer lies astray. Its flag ends with the last of its cards."""
    flag, card.fault = card.fault, None
    if flag is None:
        return
    flag.past_mending |= not home
    if not any(other.fault is flag for other in flag.cards):
        flag.open, flag.put_right = False, not flag.past_mending


def rejoin(table: Table, card: Card) -> None:
    """A card that was missing belongs wherever it is put back."""
    assert card.missing
    card.missing.open, card.missing.put_right = False, True
    card.missing, card.claimable = None, False
    if card.lies == "down":
        release(card, home=False)
        adopt(table, card)


def turned_where_it_lies(table: Table, card: Card, seen_at: Point) -> None:
    showing = card.showing
    unjudged = showing is not None and not showing.judged
    was_face_down = card.lies == "down" or not unjudged
    if showing and unjudged:
        showing.judged, showing.lies = True, "down"
        showing.ended = table.clock.now if showing.ended is None else showing.ended
        showing.went_home = not was_face_down or same_spot(card.at, card.place)
    if card in table.stirred:
        table.stirred.remove(card)
    if card.fault and card.lies == "gone" and same_spot(seen_at, card.place):
        release(card, home=True)
    elif was_face_down:
        # A move too fresh to have been judged may have been part of turning the card.
        card.other_home = None if card.fault or same_spot(card.at, card.place) else card.place
        release(card, home=False)
        adopt(table, card)


def judge_returns(table: Table, showings: list[Showing], attempt: Try | None) -> None:
    """Judges the cards of one try together, once all of them are down."""
    astray = []
    for showing in showings:
        card = showing.card
        showing.judged, showing.went_home = True, same_spot(card.at, card.place)
        if not _accept(table, card):
            astray.append(showing)
    crossed = [s for s in astray if any(same_spot(s.card.at, other.place) for other in astray)]
    if len(crossed) > 1 and attempt:
        _blame(table, Flag("swapped", attempt.id, [s.card for s in crossed], attempt, since=attempt.t))
        astray = [showing for showing in astray if showing not in crossed]
    for showing in astray:
        _blame(table, Flag("misplaced", showing.id, [showing.card], attempt, since=showing.t))


def review_moves(table: Table, claim_pending: bool) -> None:
    """Judges cards that moved face down. It waits a moment, in case more of them follow."""
    table.stirred = [card for card in table.stirred if not _explained(table, card)]
    cards = table.stirred
    if not cards or claim_pending or not table.clock.passed(max(card.changed for card in cards) + GRACE_S):
        return
    table.stirred = []
    disrupted = next((flag for flag in table.flags.values() if _covers_more(table, flag, cards)), None)
    if disrupted or (len(cards) >= MANY_CARDS and not _all_together(cards)):
        for card in cards:  # which back went where is a guess
            card.identity = Identity()
    if len(cards) >= MANY_CARDS and _all_together(cards):
        for card in cards:
            card.place = card.origin = card.at
    elif disrupted:
        disrupted.kind = "disrupted"
        disrupted.cards += [card for card in cards if card not in disrupted.cards]
        disrupted.homes += [(card.place, card.name) for card in disrupted.cards[len(disrupted.homes) :]]
        for card in cards:
            card.fault = disrupted
    elif len(cards) == 2 and all(same_spot(a.at, b.place) for a, b in (cards, cards[::-1])):
        since = min(card.changed for card in cards) - GRACE_S
        _blame(table, Flag("swapped", cards[0].cause, cards, since=since))
    else:
        since = min(card.changed for card in cards) - GRACE_S
        _blame(table, Flag("moved" if len(cards) == 1 else "disrupted", cards[0].cause, cards, since=since))


def _covers_more(table: Table, flag: Flag, cards: list[Card]) -> bool:
    """Cards that are moved one after another, as when gaps are closed, share one flag."""
    if flag.kind != "moved" or not flag.open:
        return flag.open and flag.kind == "disrupted"
    no_try_since = all(attempt.t < flag.t for attempt in table.latest(1))
    return no_try_since and cards != flag.cards and table.clock.now < flag.t + ONE_AFTER_ANOTHER_S


def _explained(table: Table, card: Card) -> bool:
    if card.lies != "down" or card.won:
        return True
    if same_spot(card.at, card.place):
        release(card, home=True)
    elif card.fault:
        lay = [moment.at for moment in card.moments if moment.kind != "gone"][-2]
        if card.fault.open or same_spot(card.at, lay):
            return True
        release(card, home=False)  # the players have let it lie there, so that is its place
        card.other_home = card.place
        card.place, card.origin, card.name = lay, lay, table.name_at(lay)
    elif same_spot(card.at, card.origin):  # tidied up after drifting
        card.place = card.at
    card.sure &= table.begun
    return _accept(table, card)


def _accept(table: Table, card: Card) -> bool:
    """Lets the card's place follow it, unless that spot is certainly wrong."""
    if same_spot(card.at, card.other_home):
        card.other_home = None
    elif not same_spot(card.at, card.place):
        if card.sure:
            return False
        card.other_home = card.place
    adopt(table, card)
    return True


def _all_together(cards: list[Card]) -> bool:
    shifts = [(card.at.x - card.place.x, card.at.y - card.place.y) for card in cards]
    return all(dist(shift, shifts[0]) < 0.3 for shift in shifts)


def _blame(table: Table, flag: Flag) -> None:
    flag = table.raise_flag(flag)
    for card in flag.cards:
        card.fault = flag
