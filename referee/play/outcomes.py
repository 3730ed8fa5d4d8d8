"""Decides whether each try was a match. What the players did outranks what the camera read."""

from itertools import combinations
from math import dist, inf

from referee.notes.cards import Flag, Showing, Try
from referee.notes.table import GRACE_S, Table
from referee.play import positions

SETTLE_S = 0.7  # time to slide a card home before its position is judged
PILED_WITHIN_WIDTHS = 0.7
# One card on a strange spot and one in a hand may be a slow return rather than a claim.
SLOW_RETURN_S = 3.0
LEFT_FACE_UP_S = 6.0  # some tables leave a pair lying where it was found


def review_tries(table: Table) -> None:
    for attempt in list(table.unsettled):
        before = attempt.matched, attempt.won
        _review(table, attempt)
        table.rescore |= (attempt.matched, attempt.won) != before


def put_back(table: Table, attempt: Try) -> None:
    """Cards thought to have been taken are on the table after all."""
    attempt.taken, table.rescore = False, True
    for flag in table.flags_of(attempt, "false_claim", "question"):
        flag.open, flag.put_right = False, True
        if not _came_back_before_next_try(table, attempt):
            keep_later_turns(table, attempt, went_again=True)
    snatched = [showing for showing in attempt.showings if not showing.seen]
    for showing in snatched:
        showing.attempt, showing.judged = None, True
        attempt.showings.remove(showing)
    if not attempt.showings:
        table.strike(attempt)
    elif snatched and attempt is table.last and table.open is None:
        attempt.complete, attempt.taken, attempt.seems, table.open = False, None, None, attempt
        if attempt in table.unsettled:
            table.unsettled.remove(attempt)


def _came_back_before_next_try(table: Table, attempt: Try) -> bool:
    """A slow report of the last card's return must not hide that the players already knew."""
    back_at = min(
        (s.ended for s in attempt.showings if s.lies == "down" and s.ended is not None), default=inf
    )
    return all(other.t > back_at for other in table.tries_backwards() if other.t > attempt.t)


def keep_later_turns(table: Table, attempt: Try, went_again: bool) -> None:
    """The players acted on the old outcome, so the turns that followed stay with whoever played them."""
    if attempt.went_again is None and attempt is not next(table.tries_backwards(), None):
        attempt.went_again = went_again


def _review(table: Table, attempt: Try) -> None:
    full = len(attempt.showings) == table.size
    attempt.seems = table.faces.clearly_match(attempt.showings) if full else False
    if attempt.taken is None and any(showing.judged for showing in attempt.showings):
        attempt.taken = False  # one of its cards has been turned anew, so it was put back
    taken = False if attempt.ruled is False and _all_down(attempt) else _what_was_done(table, attempt)
    if attempt.won and (taken is not False or attempt.ruled):
        table.unsettled.remove(attempt)
    elif taken and attempt.ruled is None:
        _take(table, attempt)
    elif taken is False:
        if attempt.taken and attempt.ruled is None:
            put_back(table, attempt)
        if attempt in table.unsettled:
            attempt.taken = False
            _judge_return(table, attempt)
    elif attempt.matched is None and attempt is not next(table.tries_backwards(), None):
        attempt.taken = False if not table.faces.probably_match(attempt.showings) else None


def _all_down(attempt: Try) -> bool:
    return all(showing.lies == "down" for showing in attempt.showings)


def _what_was_done(table: Table, attempt: Try) -> bool | None:
    """True if the cards were taken, False if they were put back, and None if it is too soon to say."""
    showings = attempt.showings
    left = [showing for showing in showings if showing.left]
    if len(showings) < table.size or any(showing.judged for showing in showings):
        return False if _all_down(attempt) else None
    if _are_the_last(table, attempt):
        return True if attempt.seems or table.clock.passed(showings[-1].t + GRACE_S) else None
    if _all_down(attempt) and not left:
        return bool(attempt.taken) and _came_back_one_by_one(showings)
    if attempt.seems and left:
        return True
    if all(showing.lies == "up" for showing in showings) and not left:
        alike = attempt.seems or (attempt is not table.last and table.faces.probably_match(showings))
        return True if alike and table.clock.passed(showings[-1].t + LEFT_FACE_UP_S) else None
    piled = len(left) == len(showings) and _piled(showings)
    if _all_down(attempt) and not piled:
        return None if attempt.taken and attempt is not table.last else False
    gone = [showing for showing in left if showing.lies == "gone"]
    if not (gone or piled) or (table.leftovers and attempt.seems is False):
        return None
    wait = SLOW_RETURN_S if attempt.seems is False and 0 < len(gone) < len(showings) else GRACE_S
    since = max(showing.card.changed for showing in showings)
    if not table.clock.passed(since + wait):
        return None
    if len(left) == len(showings) or table.faces.probably_match(showings):
        return True
    if attempt.seems is None and table.clock.passed(since + LEFT_FACE_UP_S):
        cards = [showing.card for showing in showings]
        table.raise_flag(Flag("question", attempt.id, cards, attempt, "pair", since=attempt.t))
    return None


def _came_back_one_by_one(showings: list[Showing]) -> bool:
    """Then they are piles of other cards, laid in the holes."""
    times = [showing.card.changed for showing in showings]
    return max(times) - min(times) > 2 * SLOW_RETURN_S and not any(showing.card.sure for showing in showings)


def _are_the_last(table: Table, attempt: Try) -> bool:
    """Nobody need pick up the last pair, or show it well, for it to count."""
    cards = [showing.card for showing in attempt.showings]
    return attempt.seems is not False and not table.leftovers and set(table.last_cards()) == set(cards)


def _piled(showings: list[Showing]) -> bool:
    return all(dist(a.card.at, b.card.at) < PILED_WITHIN_WIDTHS for a, b in combinations(showings, 2))


def _take(table: Table, attempt: Try) -> None:
    attempt.taken = True
    table.unsettled.remove(attempt)
    for flag in table.flags_of(attempt, "taken_back"):
        flag.open = False
    cards = [showing.card for showing in attempt.showings]
    if attempt.seems is False and all(card.claimable and card.sure for card in cards):
        table.raise_flag(Flag("false_claim", attempt.id, cards, attempt, since=attempt.t))


def _judge_return(table: Table, attempt: Try) -> None:
    showings = [showing for showing in attempt.showings if not showing.judged]
    if showings and not table.clock.passed(max(showing.card.changed for showing in showings) + SETTLE_S):
        return
    table.unsettled.remove(attempt)
    cards = [showing.card for showing in showings]
    tried = [showing.card for showing in attempt.showings]
    if cards and len(tried) == table.size and attempt.ruled is None and all(card.sure for card in tried):
        if attempt.seems:
            table.raise_flag(Flag("missed_pair", attempt.id, tried, attempt, since=attempt.t))
        _remind(table, attempt)
    if attempt.ruled is not None or (attempt.seems is None and table.faces.probably_match(attempt.showings)):
        for card in cards:
            card.sure = False
    positions.judge_returns(table, showings, attempt)


def _remind(table: Table, attempt: Try) -> None:
    lengths = [s.ended - s.t for s in attempt.showings if s.seen and s.ended is not None]
    if lengths and min(lengths) < table.settings.shortest_reveal:
        table.reminder = True
        table.say("reminder", "Leave the cards up a little longer, so that everyone can see.")
