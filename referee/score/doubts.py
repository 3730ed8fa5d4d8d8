"""Why the scores may be wrong: books that do not balance, and pairs whose owner is a guess."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from referee.notes.cards import Card, Try
from referee.notes.table import Table
from referee.score.players import Account
from referee.score.standings import Standings
from referee.score.weights import WEIGHTS


class Doubt(NamedTuple):
    cause: int  # its place in the log: the table's word on the piles settles those before it
    sentence: str


def doubts(tables: Sequence[Table], standings: Standings) -> list[Doubt]:
    found = [doubt for table in tables for doubt in _books(table)]
    if len(standings.seats) > 1:
        found += _owners(standings)
    return found


def _books(table: Table) -> Iterator[Doubt]:
    """Cards dealt are on the table or in pairs."""
    if not table.begun:
        return
    remaining = table.remaining()
    lying = [card for card in remaining if not card.missing] if table.leftovers or not table.cleared else []
    if all(card.lies == "gone" for card in lying):  # none is left to play, whenever the deal may end
        lying = []
    lost = [card for card in remaining if card.missing and card.missing.ruled == "lost"]
    in_pairs = table.size * sum(attempt.won for attempt in table.tries_backwards())
    short = table.dealt - in_pairs - len(lying) - len(lost) * (table.size if table.cleared else 1)
    cause = max((card.cause for card in remaining), default=0) if short > 0 else table.entries[-1].id
    if short > 0:
        cards = "One card is" if short == 1 else f"{short} cards are"
        yield Doubt(cause, f"{cards} in nobody's pile, so I may have missed a pair.")
    elif table.studied - table.dealt >= table.size:
        yield Doubt(0, "Fewer cards were played than were studied, so I may have missed a pair.")
    elif in_pairs + len(lying) > table.dealt:
        yield Doubt(cause, "I have counted more pairs than were dealt.")
    elif not table.cleared and table.gap and table.gap.blind and table.gap.over is None:
        yield Doubt(cause, "I cannot see the table, so I may have missed a pair.")
    elif not table.cleared and (half := next(filter(_is_half_seen, table.tries_backwards()), None)):
        yield Doubt(half.id, "I saw only one card of a turn, so I may have missed a pair.")
    elif not table.cleared and (piled := [card for card in lying if _may_be_on_a_pile(card, table)]):
        yield Doubt(piled[0].cause, "A card did not go back to its place, so I may have missed a pair.")


def _may_be_on_a_pile(card: Card, table: Table) -> bool:
    """It is one of the last, which get swept up, or it went elsewhere after a try that was no plain miss."""
    if card.away and not card.fault and len(table.remaining()) <= 2 * table.size:
        return True
    showing = card.showing
    is_astray = showing is not None and showing.judged and not showing.went_home
    return bool(is_astray and showing and showing.attempt and showing.attempt.seems is not False)


def _is_half_seen(attempt: Try) -> bool:
    return attempt.complete and len(attempt.showings) == 1 and not attempt.single and attempt.ruled is None


def _odds(accounts: Sequence[Account], best: Account) -> float:
    return sum(exp(best.cost - account.cost) for account in accounts)


def _owners(standings: Standings) -> Iterator[Doubt]:
    best, *rivals = standings.accounts
    pairs = [played for played in standings.played.values() if played.attempt.matched]
    free = [index for index, pair in enumerate(pairs) if not (pair.attempt.owner or pair.attempt.player)]
    disputed = {index for index in free if pairs[index].attempt.unseen}
    ours = sorted(best.pairs[index] for index in free)
    others = [rival for rival in rivals if sorted(rival.pairs[index] for index in free) != ours]
    if _odds(others, best) > WEIGHTS.doubted_from * _odds(standings.accounts, best):
        for rival in others[:1] + [each for each in others if each.cost < best.cost + WEIGHTS.sure_by]:
            disputed.update(index for index in free if best.pairs[index] != rival.pairs[index])
    if len(disputed) > 2:
        latest = pairs[max(disputed)].attempt
        yield Doubt(latest.id, f"I could not tell who won {len(disputed)} of the pairs.")
        return
    for pair in (pairs[index] for index in sorted(disputed)):
        yield Doubt(
            pair.attempt.id,
            f"I gave the pair of turn {pair.number} to {pair.player}, but did not see who won it.",
        )
