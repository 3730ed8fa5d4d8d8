"""Keeps each card's whereabouts up to date from what the camera saw. Judging them comes later."""

from math import dist
from typing import Literal

from referee.notes.cards import (
    REPORTS_OF_A_PAIR_S,
    ROLLED_WITHIN_WIDTHS,
    Card,
    Identity,
    Lies,
    Showing,
    same_spot,
)
from referee.notes.faces import CLEAR
from referee.notes.table import GRACE_S, Table
from referee.observations import Carried, Gone, Moved, PutDown, Reached, Read, Reading, TurnedUp
from referee.play import outcomes, positions, tries
from referee.reports import Announcement, Moment
from referee.reports.wording import face_name

SHOWN_ROUND_S = 4.0  # a face that comes back from a hand this soon has not been turned anew
FLICKER_S = 1.5  # nobody puts a card down and turns it again this fast

CardEvent = TurnedUp | Read | PutDown | Moved | Gone | Reached | Carried
# "catching_up" counts turns but blames nobody. "aside" only follows the cards.
Mode = Literal["playing", "catching_up", "aside"]


def follow(table: Table, event: CardEvent, cause: int, mode: Mode) -> None:
    card = table.cards.get(event.card)
    if card is None or table.studying:
        return
    if isinstance(event, Read):
        if card.showing and (not card.won or _still_in_question(table, card)):
            _read(table, card.showing, event.reading)
        return
    if isinstance(event, Reached | Carried):
        _note_bearing(table, card, event)
        return
    if isinstance(event, TurnedUp):
        _turned_up(table, card, event, cause, mode)
    else:
        _moved(table, card, event, mode)
    card.changed, card.cause, card.unseen = event.t, cause, mode != "playing"
    table.changed = event.t
    if card.missing and card.lies != "gone":
        positions.rejoin(table, card)
    if card.showing and card.showing.attempt and not card.showing.judged and _still_in_question(table, card):
        table.reconsider(card.showing.attempt)


def _note_bearing(table: Table, card: Card, event: Reached | Carried) -> None:
    if isinstance(event, Carried):
        card.carried += (event,)
    elif card.showing:
        card.showing.reached = card.showing.reached or event
    table.rescore = True


def _was_no_pile(table: Table, back: PutDown) -> None:
    """A card in play that has been lost to view passes for a pile, until it is known again."""
    for card in table.cards.values():
        lately = (each for each in card.carried if each.t > back.t - REPORTS_OF_A_PAIR_S)
        if mistaken := [each for each in lately if same_spot(each.to, back.at)]:
            card.carried, table.rescore = tuple(each for each in card.carried if each not in mistaken), True


def _still_in_question(table: Table, card: Card) -> bool:
    """Won cards get piled up and shuffled about. Only a doubtful or fresh win is open to second thoughts."""
    attempt = card.showing.attempt if card.showing else None
    if attempt is None or not attempt.won:
        return True
    if attempt.ruled is not None or table.cleared:
        return False
    alike = attempt.seems or (attempt.seems is None and table.faces.probably_match(attempt.showings))
    return not alike or attempt in table.latest(2)


def _read(table: Table, showing: Showing, reading: Reading) -> None:
    if showing.told or _is_only_hedged(reading, showing.reading):
        return
    showing.reading = reading
    table.faces.refresh(showing.identity)
    if showing not in table.unchecked:
        table.unchecked.append(showing)
    if showing.attempt and not showing.judged:
        table.reconsider(showing.attempt)


def _is_only_hedged(reading: Reading, before: Reading) -> bool:
    """A hand that passes over a face does not make it less clear than it was."""
    return any(
        new == old and p < CLEAR <= q
        for (new, p), (old, q) in zip(reading.odds[:1], before.odds, strict=False)
    )


def _turned_up(table: Table, card: Card, event: TurnedUp, cause: int, mode: Mode) -> None:
    showing = card.showing
    if showing and _same_showing(table, showing, event.t):
        first_sight = not showing.seen
        showing.seen, showing.lies, showing.ended = True, "up", None
        card.lies, card.at, card.claimable = "up", event.at, False
        if event.reading.odds:
            _read(table, showing, event.reading)
        if showing.attempt:
            tries.turned_again(table, showing.attempt)
        if first_sight:
            _reveal(table, showing)
        return
    if showing and card.won and not _never_left(table, card, event):
        card.lies, card.at = "up", event.at
        return
    if showing and showing.attempt and card.won:
        outcomes.put_back(table, showing.attempt)
    positions.turned_where_it_lies(table, card, event.at)
    card.lies, card.at, card.claimable, card.carried = "up", event.at, False, ()
    showing = table.show(card, cause, event.reading)
    table.unchecked.append(showing)
    card.moments.append(Moment("turned", event.t, card.place, "It was turned up."))
    if mode == "aside" or card is table.free_look:
        table.free_look = None
        return
    _reveal(table, showing)
    tries.choose(table, showing)


def _same_showing(table: Table, showing: Showing, t: float) -> bool:
    card, attempt = showing.card, showing.attempt
    if attempt is None or showing.judged:
        return False
    if attempt is table.open:
        return True
    if attempt is not table.last or table.cleared:
        return False
    if showing.lies == "down":  # half of a pair may be turned again, to be taken with the other
        promptly = card.changed < attempt.showings[-1].t or t - card.changed < FLICKER_S
        partner_waits = any(other.lies != "down" for other in attempt.showings)
        return bool(attempt.seems) and promptly and partner_waits and not card.away
    if showing.lies == "gone":
        is_over = table.open is not None and any(other.lies == "down" for other in attempt.showings)
        return t - card.changed < SHOWN_ROUND_S and not is_over
    return not showing.seen or bool(attempt.seems) or t - showing.t < FLICKER_S


def _never_left(table: Table, card: Card, event: TurnedUp) -> bool:
    """A card thought won on weak evidence is being turned in its own place, so it is still in play."""
    showing = card.showing
    if not showing or not showing.attempt or showing.attempt.seems or not _still_in_question(table, card):
        return False
    lay_there = (card.lies == "down" and not card.away) or not showing.seen
    return lay_there and dist(event.at, card.place) <= ROLLED_WITHIN_WIDTHS


def reveal_again(table: Table, number: int) -> None:
    showing = table.cards[number].showing if number in table.cards else None
    if showing and showing.attempt and showing.lies == "up":
        _reveal(table, showing)


def _reveal(table: Table, showing: Showing) -> None:
    if table.clock.replaying:
        return
    face = table.faces.face_now(showing)
    sentence = f"Turned up at {face.place}: {face_name(face)}."
    table.news.append(Announcement("reveal", table.clock.now, sentence, face=face))


def _moved(table: Table, card: Card, event: PutDown | Moved | Gone, mode: Mode) -> None:
    was = card.lies
    lies: Lies = "gone" if isinstance(event, Gone) else "down"
    last_rest = next(moment for moment in reversed(card.moments) if moment.kind != "gone")
    if isinstance(event, Moved) and was != "down" and last_rest.kind == "turned":
        lies = "up"
    card.lies = lies
    in_play = table.begun if mode == "playing" else mode == "catching_up" and (table.begun or lies == "gone")
    card.claimable = in_play and not table.mixing and not card.won
    if card.showing and card.showing.attempt and isinstance(event, Moved) and lies == "up":
        partners = [other for other in card.showing.attempt.showings if other is not card.showing]
        is_new_spot = not (same_spot(event.at, card.at) or same_spot(event.at, card.place))
        card.showing.carried |= is_new_spot and any(other.lies == "gone" for other in partners)
    if not isinstance(event, Gone):
        card.at = event.at
        card.sure = event.sure and mode == "playing" and not table.mixing
    if not card.won or _still_in_question(table, card):
        _remember(card, event, was)
    if isinstance(event, PutDown) and was == "gone" and not card.won:
        _was_no_pile(table, event)

    showing = card.showing
    if showing and not showing.judged:
        if showing.lies != lies:
            showing.lies, showing.ended = lies, None if lies == "up" else event.t
        if showing.attempt or lies != "down":
            return
        showing.judged, card.sure = True, False
    elif lies == "down" and table.open and (was == "gone" or card.changed < table.open.t - GRACE_S):
        table.lifted = card  # or found shifted when an arm has passed, which may have hidden its turning
    if table.mixing and lies != "up":
        card.identity = Identity()
    if lies == "down" and card not in table.stirred:
        table.stirred.append(card)


def _remember(card: Card, event: PutDown | Moved | Gone, was: Lies) -> None:
    if isinstance(event, Gone):
        card.moments.append(Moment("gone", event.t, card.at, "It was lifted or taken away."))
    elif card.lies == "down" and was != "down":
        card.moments.append(Moment("put_down", event.t, event.at, "It was put down."))
    elif card.lies == "down":
        sentence = "It was moved." if card.away or card.fault else "It was nudged."
        card.moments.append(Moment("moved", event.t, event.at, sentence))
