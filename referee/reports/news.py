"""The few lines worth keeping in sight. They come from the state, so each is true while it shows."""

from referee.play.state import State
from referee.score.players import Account
from referee.score.standings import Standings
from referee.score.steps import Clues
from referee.score.weights import WEIGHTS

MOST_LINES = 2


def news(state: State) -> tuple[str, ...]:
    table, standings = state.table, state.standings
    if state.phase != "playing" or state.paused:
        return (table.prompt,) if table.prompt and state.paused else ()
    lines = [table.prompt, table.meanwhile]
    if table.open is None:
        last = next(table.tries_backwards(), None)
        slip = out_of_turn(standings, tries_back=1)
        lines += [
            "Time!" if table.buzzed_at > (last.t if last else table.dealt_at) else None,
            slip and f"It was {slip.passed_over}'s turn.",
            f"{standings.player}, go again." if goes_again(state) else None,
            *(f"{name}'s turn is skipped." for name in _just_skipped(standings.accounts[0])),
            "Turn one card only." if state.turns_one_card else None,
        ]
    return tuple(filter(None, lines))[:MOST_LINES]


def goes_again(state: State) -> bool:
    table, standings = state.table, state.standings
    last = next(table.tries_backwards(), None)
    if last is None or not last.matched or len(standings.players) == 1 or state.settings.clock:
        return False
    more = len(table.remaining()) > (0 if last.won else table.size)
    is_theirs = standings.order.mid_turn and standings.played[last.id].player == standings.player
    return more and is_theirs and state.phase == "playing" and not state.sudden_death


def out_of_turn(standings: Standings, tries_back: int) -> Account | None:
    """The latest of the last few tries that plainly left the order of play."""
    best, *rivals = standings.accounts
    close = [rival for rival in rivals if rival.cost < best.cost + WEIGHTS.told_by]
    for account, _ in zip(best.backwards(), range(tries_back), strict=False):
        if account.passed_over and isinstance(account.step, Clues):
            others = (rival.of_try(account.step.id) for rival in close)
            if all(other and other.passed_over == account.passed_over for other in others):
                return account
    return None


def _just_skipped(best: Account) -> tuple[str, ...]:
    return best.order.skipped[len(best.before.order.skipped) :] if best.before else ()
