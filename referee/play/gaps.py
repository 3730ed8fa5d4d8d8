"""Times when the referee was not watching, through a pause or a lost view, and what changed meanwhile."""

from referee.notes.cards import Gap, Note, same_spot
from referee.notes.table import GRACE_S, Table

# Pairs that were taken meanwhile are counted before anything is said.
TOLD_AFTER_S = GRACE_S + 0.5
MOST_PAIRS_AT_ONCE = 3  # more cards than that, all leaving together, were swept off


def begin(table: Table, blind: bool) -> None:
    if table.gap is None:
        spots = {card: card.at for card in table.remaining()}
        table.gap = Gap(table.clock.now, spots)
    table.gap.blind |= blind
    table.gap.over = None


def end(table: Table, cause: int) -> None:
    gap = table.gap
    if gap is None:
        return
    gap.over = table.clock.now
    stirred = [card for card in gap.spots if card.changed >= gap.since and card.unseen]
    for card in stirred:
        if card.lies == "gone" and not card.won:
            card.claimable = True
            if card.showing and card.showing.attempt is None:
                card.showing.judged = True
    if gap.blind or any(card.lies == "gone" or card.turned_since(gap.since) for card in stirred):
        table.enter(Note(cause, table.clock.now, "gap"))


def review_gap(table: Table) -> None:
    gap = table.gap
    if gap and gap.over is not None and table.clock.passed(gap.over + TOLD_AFTER_S):
        table.gap = None
        if sentence := _meanwhile(table, gap):
            table.say("doubt", sentence)
            table.meanwhile = sentence


def played_out(table: Table) -> bool:
    """Whether the deal has been won, pair by pair, under a pause that everyone forgot."""
    gap, remaining = table.gap, table.remaining()
    if gap is None or not remaining or any(card.lies != "gone" for card in remaining):
        return False
    times = sorted(card.changed for card in remaining)
    most = MOST_PAIRS_AT_ONCE * table.size
    swept = any(last - first < GRACE_S for first, last in zip(times, times[most:], strict=False))
    return not swept and table.clock.passed(times[-1] + GRACE_S)


def _meanwhile(table: Table, gap: Gap) -> str:
    cards = [card for card in gap.spots if card.unseen and card.changed >= gap.since]
    lying = [card for card in cards if not card.won and card.lies == "down"]
    counts = [
        (
            sum(attempt.unseen and attempt.t >= gap.since for attempt in table.tries_backwards()),
            "pair",
            "taken",
        ),
        (sum(card.turned_since(gap.since) for card in lying), "card", "looked at"),
        (sum(not same_spot(card.at, gap.spots[card]) for card in lying), "card", "moved"),
    ]
    changes = [
        f"a {thing} was {how}" if count == 1 else f"{count} {thing}s were {how}"
        for count, thing, how in counts
        if count
    ]
    told = [f"Meanwhile {' and '.join(changes)}."] if changes else []
    return " ".join(told + ["I may have missed a turn."] * gap.blind)
