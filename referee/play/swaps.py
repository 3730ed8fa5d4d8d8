"""Finds cards that changed places unseen, from the faces that they show when next turned."""

from math import dist

from referee.notes.cards import Card, Flag, Identity, Showing, Try
from referee.notes.faces import BELIEVED, CLEAR, likeliest
from referee.notes.table import Table
from referee.observations import Reading
from referee.play.positions import adopt, release

READING_SETTLES_S = 0.5  # the first frames of a face are blurred
# A partner rolled squarely on to this card looks just like a swap, until its own place is seen bare.
ROLLED_CARD_SHOWS_S = 1.6
# A misreading would have to hit on the very face of the partner, so less than a clear one will do.
TELLING = 0.92
PROBABLE = 0.6  # enough to mend the record quietly, but not to raise a flag


def review_swaps(table: Table) -> None:
    for showing in list(table.unchecked):
        wait = ROLLED_CARD_SHOWS_S if _beside_its_last_partner(showing) else READING_SETTLES_S
        if showing.ended is not None or table.clock.passed(showing.t + wait):
            table.unchecked.remove(showing)
            _check(table, showing)


def misread(table: Table, flag: Flag) -> None:
    if flag.revealed_by and flag.attempt:
        flag.revealed_by.reading = Reading()
        exchange(table, flag.cards[0], flag.cards[1], flag.attempt)


def changed_back(table: Table, flag: Flag) -> None:
    """The players say that they have exchanged the two cards again, which no camera could tell."""
    a, b = flag.cards[:2]
    a.identity, b.identity = b.identity, a.identity
    for card in (a, b):
        release(card, home=True)
        adopt(table, card)


def exchange(table: Table, a: Card, b: Card, attempt: Try) -> None:
    """The two cards changed places as that try was put back."""
    later = []
    for card in (a, b):
        own = card.identity.showings
        since = [s for s in own if s.card is card and s.t > attempt.t and s.attempt is not attempt]
        card.identity.showings = [showing for showing in own if showing not in since]
        later.append(since)
    a.identity, b.identity = b.identity, a.identity
    for card, since in zip((a, b), later, strict=True):
        card.identity.showings += since
        for showing in since:
            showing.identity = card.identity
        table.faces.refresh(card.identity)


def _beside_its_last_partner(showing: Showing) -> bool:
    partners = [p for s in showing.identity.showings[-2:-1] if s.attempt for p in s.attempt.showings]
    others = [partner.card for partner in partners if partner.card is not showing.card]
    return any(card.lies == "down" and dist(card.at, showing.place) < 2 for card in others)


def _check(table: Table, showing: Showing) -> None:
    card, history = showing.card, showing.identity.showings
    before = history[-2] if len(history) > 1 and history[-1] is showing else None
    if (
        before is None
        or before.attempt is None
        or before.card is not card
        or card.identity is not showing.identity
    ):
        return
    now = likeliest(table.faces.odds(showing.reading), PROBABLE)
    if now is None or _chance_of_another(table, history[:-1], now) < PROBABLE:
        return
    for partner in before.attempt.showings:
        if partner is not before and _could_be(table, partner, showing, now):
            clear = all(_clear(table, group, TELLING) for group in ([showing], _up_to(partner)))
            clear &= _chance_of_another(table, history[:-1], now) >= BELIEVED
            clear &= any(_chance_of_another(table, [earlier], now) >= TELLING for earlier in history[:-1])
            if not clear and showing.ended is None:
                table.unchecked.append(showing)  # a better reading may yet come
                return
            exchange(table, card, partner.card, before.attempt)
            if showing.attempt:
                table.reconsider(showing.attempt)
            if clear:
                _raise(table, showing, before, partner)
            return
    if _clear(table, [showing]) and _clear(table, history[:-1]):
        _start_afresh(table, showing)


def _chance_of_another(table: Table, showings: list[Showing], kind: str) -> float:
    """A picture may be in doubt between two numbers, and yet plainly not be a third."""
    return sum(chance for other, chance in table.faces.pooled(showings).items() if other != kind)


def _start_afresh(table: Table, showing: Showing) -> None:
    """Two clear readings disagree, so the cards were mixed up unseen. Neither may outvote the other."""
    old = showing.identity
    old.showings.remove(showing)
    showing.identity = showing.card.identity = Identity([showing])
    for identity in (old, showing.identity):
        table.faces.refresh(identity)
    if showing.attempt:
        table.reconsider(showing.attempt)


def _up_to(showing: Showing) -> list[Showing]:
    history = showing.identity.showings
    return history[: history.index(showing) + 1]


def _could_be(table: Table, partner: Showing, showing: Showing, kind: str) -> bool:
    """Whether the face now showing is the one that the partner had, and has not shown again since."""
    if partner.card.identity is not partner.identity:
        return False
    earlier = _up_to(partner)
    since = table.faces.pooled(partner.identity.showings[len(earlier) :])
    faces = {likeliest(dict(s.reading.odds), CLEAR) for s in (partner, showing)} - {None}
    had_it = likeliest(table.faces.pooled(earlier), PROBABLE) == kind
    return had_it and since.get(kind, 0) < PROBABLE and len(faces) < 2


def _clear(table: Table, showings: list[Showing], at_least: float = CLEAR) -> bool:
    kind = likeliest(table.faces.pooled(showings), BELIEVED)
    return kind is not None and any(table.faces.odds(s.reading).get(kind, 0) >= at_least for s in showings)


def _raise(table: Table, showing: Showing, before: Showing, partner: Showing) -> None:
    attempt, card, other = before.attempt, showing.card, partner.card
    assert attempt is not None
    if not (before.went_home and partner.went_home):
        # The cards were not both seen to go home, so the camera may only have mixed up their numbers.
        for flag in table.flags_of(attempt, "swapped"):
            flag.open, flag.withdrawn = False, True
            other.place = other.at if other.fault is flag else other.place
            release(other, home=False)
        return
    homes = [(partner.place, partner.name), (before.place, before.name)]
    flag = Flag(
        "swapped", attempt.id, [card, other], attempt, since=attempt.t, homes=homes, revealed_by=showing
    )
    if table.raise_flag(flag) is flag and other.showing is partner and other.fault is None:
        # Either may now be moved to where it came from, with no new flag.
        card.other_home = other.place
        other.place, other.origin, other.name, other.fault = card.place, card.origin, card.name, flag
