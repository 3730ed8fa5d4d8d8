"""Flags cards that changed places unseen, from the faces that they show when next turned."""

from referee.notes.cards import Card, Flag, Showing, Try
from referee.notes.table import Table
from referee.observations import Point, Reading
from referee.play import identities
from referee.play.chances import merged
from referee.play.changes import Change, Suspect, alike, differ, is_telling
from referee.play.positions import adopt, release

READING_SETTLES_S = 0.5  # the first frames of a face are blurred
# A neighbour rolled squarely on to this card looks just like a swap, until its own place is seen bare.
ROLLED_CARD_SHOWS_S = 1.6
SHOWINGS_IN_QUESTION = 3  # of each card: a change further back than this is left unexplained


def review_swaps(table: Table) -> None:
    settled = [showing for showing in table.unchecked if _has_settled(table, showing)]
    for showing in settled:
        table.unchecked.remove(showing)
        _note_change(table, showing)
    for showing in _reopened_by(table, settled) if settled else ():
        _explain(table, showing)
    for showing in settled:
        identities.mend(table, showing)


def misread(table: Table, flag: Flag) -> None:
    showing = flag.revealed_by
    if showing is None:
        return
    showing.reading, showing.instead_of = Reading(), None
    table.faces.refresh(showing.identity)
    card, *others = flag.cards
    if others and any(each.card is others[0] for each in card.identity.showings):
        identities.exchange(table, card, others[0], flag.since)


def changed_back(table: Table, flag: Flag) -> None:
    """The players say that they have exchanged the two cards again, which no camera could tell."""
    a, b = flag.cards
    identities.exchange(table, a, b, table.clock.now)
    _put_right(table, flag)


def _has_settled(table: Table, showing: Showing) -> bool:
    if showing.ended is not None:
        return True
    if not table.clock.passed(showing.t + READING_SETTLES_S):
        return False
    before = _face_before(table, showing)
    change = Change(table, before, showing) if before else None
    if change is None or not change.neighbours:
        return True
    return table.clock.passed(showing.t + ROLLED_CARD_SHOWS_S) and not change.may_be_rolled(showing)


def _face_before(table: Table, showing: Showing) -> Showing | None:
    """The card's last reading, if that was another face and the cards have not been shuffled since."""
    before = next((s for s in reversed(showing.card.showings) if s.t < showing.t and is_telling(s)), None)
    if before is None or not differ(table, before, showing):
        return None
    remembered = showing.instead_of or any(each.t < showing.t for each in showing.identity.showings)
    return before if remembered else None


def _note_change(table: Table, showing: Showing) -> None:
    if showing.swap is None:
        showing.instead_of = _face_before(table, showing)


def _reopened_by(table: Table, settled: list[Showing]) -> list[Showing]:
    """The changes of face on which these showings bear, oldest first."""
    changes = [
        showing
        for card in table.cards.values()
        for showing in card.showings[-SHOWINGS_IN_QUESTION:]
        if (before := showing.instead_of)
        and any(new is face or alike(table, new, face) for new in settled for face in (showing, before))
    ]
    return sorted(changes, key=lambda showing: showing.t)


def _explain(table: Table, showing: Showing) -> None:
    before, flag = showing.instead_of, showing.swap
    if before is None or showing in table.unchecked or (flag and (len(flag.cards) > 1 or flag.put_right)):
        return
    if flag is None and _is_as_it_was(table, showing):
        return
    change = Change(table, before, showing)
    if not change.is_a_swap:
        return
    suspects = change.suspects
    other = suspects[0] if len(suspects) == 1 and suspects[0].traced else None
    if other and other.has and other.has.swap:  # that half came to light first
        showing.swap = other.has.swap
        return
    if flag is None:
        flag = showing.swap = table.raise_flag(_flag(table, change, other))
    elif other:
        flag.cards.append(other.card)
        flag.homes = _homes(table, change, other)
    if other and other.has:
        other.has.swap = flag
    elif other and other.had and other.had.identity is other.card.identity:
        _send_home(flag, other.card)
        if before.identity is showing.identity:
            identities.exchange(table, showing.card, other.card, other.since)


def _is_as_it_was(table: Table, showing: Showing) -> bool:
    """The face from before the card's last change is back: that swap was put right, or never was."""
    changes = [each for each in showing.card.showings if each.instead_of and each.t < showing.t]
    if not changes or not changes[-1].instead_of or not alike(table, changes[-1].instead_of, showing):
        return False
    flag = changes[-1].swap
    if flag is None:
        return True
    if sum(each.swap is flag for each in changes) > 1:
        return False  # put right, and then swapped again
    showing.swap = flag
    _put_right(table, flag)
    return True


def _flag(table: Table, change: Change, other: Suspect | None) -> Flag:
    showing = change.now
    moments = merged(spell for suspect in change.suspects for spell in suspect.chances)
    since = moments[0].start if moments else min(suspect.since for suspect in change.suspects)
    attempt = _try_under_way(showing.card, since) if [each.why for each in moments] == ["turned"] else None
    causes = ([attempt.id] if attempt else []) + [change.before.id]
    cause = next((each for each in causes if f"swapped-{each}" not in table.flags), showing.id)
    cards = [showing.card, other.card] if other else [showing.card]
    homes = _homes(table, change, other) if other else [(showing.place, showing.name)]
    return Flag(
        "swapped", cause, cards, attempt, since=since, homes=homes, revealed_by=showing, chances=moments
    )


def _homes(table: Table, change: Change, other: Suspect) -> list[tuple[Point, str]]:
    """Where each card belongs, which is where the other lies."""
    return [(other.at, table.name_at(other.at)), (change.now.place, change.now.name)]


def _try_under_way(card: Card, t: float) -> Try | None:
    return next((showing.attempt for showing in reversed(card.showings) if showing.t <= t), None)


def _send_home(flag: Flag, other: Card) -> None:
    """Either card may now be moved to where it came from, with no new flag."""
    card = flag.cards[0]
    if other.fault is None and other.lies == "down" and flag.ruled is None:
        card.other_home = other.place
        other.place, other.origin, other.name, other.fault = card.place, card.origin, card.name, flag


def _put_right(table: Table, flag: Flag) -> None:
    for card in flag.cards:
        if card.fault is flag:
            release(card, home=True)
            adopt(table, card)
    flag.open, flag.put_right = False, True
