"""Keeps the referee's memory of faces right when cards have changed places unseen. It accuses nobody."""

from referee.notes.cards import Card, Identity, Showing
from referee.notes.faces import BELIEVED, CLEAR, likeliest
from referee.notes.table import Table
from referee.play.changes import TELLING, unlike
from referee.play.positions import release

PROBABLE = 0.6


def mend(table: Table, showing: Showing) -> None:
    card, history = showing.card, showing.identity.showings
    if len(history) < 2 or history[-1] is not showing or card.identity is not showing.identity:
        return
    now = likeliest(table.faces.odds(showing.reading), PROBABLE)
    others = sum(chance for kind, chance in table.faces.pooled(history[:-1]).items() if kind != now)
    if now is None or others < PROBABLE:
        return
    before = history[-2]
    tried = before.attempt.showings if before.attempt and before.card is card else []
    partner = next((s for s in tried if s is not before and _could_be(table, s, showing, now)), None)
    if partner is None:
        if _clear(table, [showing]) and _clear(table, history[:-1]):
            _start_afresh(table, showing)
        return
    telling = any(unlike(table, earlier, showing, TELLING) for earlier in history[:-1])
    if not telling and showing.ended is None:
        table.unchecked.append(showing)  # a better reading may yet come
        return
    exchange(table, card, partner.card, max(before.t, partner.t))
    if telling and not (before.went_home and partner.went_home):
        _withdraw_crossing(table, before, partner.card)


def exchange(table: Table, a: Card, b: Card, after: float) -> None:
    """The two cards changed places: whatever either has shown since that time was the other's face."""
    later = []
    for card in (a, b):
        own = card.identity.showings
        since = [showing for showing in own if showing.card is card and showing.t > after]
        card.identity.showings = [showing for showing in own if showing not in since]
        later.append(since)
    a.identity, b.identity = b.identity, a.identity
    for card, since in zip((a, b), later, strict=True):
        card.identity.showings += since
        for showing in since:
            showing.identity = card.identity
        table.faces.refresh(card.identity)
        if since and since[-1].attempt and not since[-1].judged:
            table.reconsider(since[-1].attempt)


def _withdraw_crossing(table: Table, before: Showing, other: Card) -> None:
    """The cards seemed to go down in each other's places, but the faces are where they were."""
    assert before.attempt
    for flag in table.flags_of(before.attempt, "swapped"):
        if flag.revealed_by is None:
            other.place = other.at if other.fault is flag else other.place
            release(other, home=False)
            # If the table was told to put them back then it has, and otherwise the camera mixed them up.
            flag.open, flag.put_right = False, flag.put_right or flag.ruled is not None
            flag.withdrawn |= flag.ruled is None


def _start_afresh(table: Table, showing: Showing) -> None:
    """Two clear readings disagree, so the cards were mixed up unseen. Neither may outvote the other."""
    old = showing.identity
    old.showings.remove(showing)
    showing.identity = showing.card.identity = Identity([showing])
    for identity in (old, showing.identity):
        table.faces.refresh(identity)
    if showing.attempt:
        table.reconsider(showing.attempt)


def _could_be(table: Table, partner: Showing, showing: Showing, kind: str) -> bool:
    """Whether the face now showing is the one that the partner had, and has not shown again since."""
    history = partner.identity.showings
    if partner.card.identity is not partner.identity or partner not in history:
        return False
    earlier = history[: history.index(partner) + 1]
    since = table.faces.pooled(history[len(earlier) :])
    faces = {likeliest(dict(s.reading.odds), CLEAR) for s in (partner, showing)} - {None}
    had_it = likeliest(table.faces.pooled(earlier), PROBABLE) == kind
    return had_it and since.get(kind, 0) < PROBABLE and len(faces) < 2


def _clear(table: Table, showings: list[Showing]) -> bool:
    kind = likeliest(table.faces.pooled(showings), BELIEVED)
    return kind is not None and any(table.faces.odds(s.reading).get(kind, 0) >= CLEAR for s in showings)
