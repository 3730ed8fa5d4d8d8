"""Who played each try: the account of the game that best fits the rulings, piles, arms and order of play.

Rival accounts are carried along together, each with its own idea of where everyone sits.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from referee.score.order import Order
from referee.score.seats import Seat, cost_of_seating
from referee.score.steps import Change, Clues, Round, Step
from referee.score.weights import WEIGHTS as W
from referee.settings import Settings

# Only the order of play puts names to seats, so the first try is taken for the starter's.
FALSE_START = 100.0

MOST_SLIPS = 3  # that make the next more likely
RIVALS_KEPT = 32
FURTHEST_BEHIND = 11.0

NO_SEAT = Seat()


class Account(NamedTuple):
    """Of the game up to one step."""

    cost: float
    order: Order
    seats: Mapping[str, Seat]
    pairs: tuple[str, ...] = ()  # who won each
    slips: int = 0
    player: str | None = None  # of this step: who played the try, or was sanctioned
    passed_over: str | None = None  # whose turn it should have been
    given: bool = False  # the next try is settled by a ruling
    step: Step | None = None
    before: Account | None = None

    def backwards(self) -> Iterator[Account]:
        account = self
        while account.before is not None:
            yield account
            account = account.before

    def of_try(self, turn: int | None) -> Account | None:
        return next((a for a in self.backwards() if isinstance(a.step, Clues) and a.step.id == turn), None)


class Accounts:
    """Remembers its working, since only the last few steps change from one call to the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._steps: list[Step] = []
        self._rivals = [[Account(0.0, Order.opening(settings), {})]]

    def of(self, steps: Sequence[Step]) -> list[Account]:
        """The likeliest first."""
        changed = (i for i, (old, new) in enumerate(zip(self._steps, steps, strict=False)) if old != new)
        same = next(changed, min(len(steps), len(self._steps)))
        if same < len(steps):
            del self._steps[same:], self._rivals[same + 1 :]
        for step in steps[same:]:
            self._steps.append(step)
            self._rivals.append(self._advanced(self._rivals[-1], step))
        return self._rivals[len(steps)]

    def _advanced(self, rivals: list[Account], step: Step) -> list[Account]:
        if not isinstance(step, Clues):
            return [self._changed(account, step) for account in rivals]
        options = [
            (*_weighed(account, step, player), account, player)
            for account in rivals
            for player in _candidates(account, step)
        ]
        exchanges = [
            (_exchanged(account, step, player), player) for _, helped, account, player in options if helped
        ]
        options += [
            (*_weighed(account, step, player), account, player) for account, player in exchanges if account
        ]
        options.sort(key=lambda option: option[0])
        kept: dict[object, Account] = {}
        for cost, is_helped, account, player in options:
            if cost > options[0][0] + FURTHEST_BEHIND or len(kept) == RIVALS_KEPT:
                break
            after = _played(account, step, player, cost, is_helped)
            kept.setdefault(_gist(after), after)
        return list(kept.values())

    def _changed(self, account: Account, step: Change | Round) -> Account:
        settings, order, player, given = self._settings, account.order, None, account.given
        match step:
            case Round(index, contenders):
                order, given = order.new_round(settings.first or order.seats[0], index, contenders), False
            case Change(kind="buzzer"):
                order, given = order.passed(), False
            case Change(kind="sanction"):
                culprit = account.of_try(step.turn)
                player = step.player or (culprit and culprit.player)
                if player and settings.sanction == "miss_turn":
                    order = order.made_to_miss(player)
            case Change(kind="turn_is", player=str(name)):
                order, given = order.given_to(name), True
            case Change(kind="join", player=str(name)):
                order = order.joined(name, step.after)
            case Change(kind="leave", player=str(name)):
                order = order.left(name)
        return account._replace(
            order=order, player=player, passed_over=None, given=given, step=step, before=account
        )


def _candidates(account: Account, clues: Clues) -> list[str]:
    if clues.ruled or account.given:
        return [clues.ruled or account.order.player]
    if not (clues.arms.shoulders or clues.pile or clues.after_gap or account.seats):
        return [_expected(account, clues)]  # with no bearings at all, the order decides
    return account.order.eligible


def _expected(account: Account, clues: Clues) -> str:
    goes_on = clues.third_card and isinstance(account.step, Clues)
    return (goes_on and account.player) or account.order.player


def _weighed(account: Account, clues: Clues, player: str) -> tuple[float, bool]:
    """What the account costs if this try was the player's, and whether another's arm then played it."""
    seats, order = account.seats, account.order
    seat = seats.get(player, NO_SEAT)
    others = [seats.get(name, NO_SEAT) for name in order.players if name != player]
    own, helped = seat.odds_of_arms(clues.arms, others)
    odds, cost = own + helped, account.cost + _cost_of_order(account, clues, player)
    if clues.arms.shoulders and not seat.arms and own > helped:
        seat = seat.reached(clues.arms)
        cost += cost_of_seating(
            [seat if name == player else seats.get(name, NO_SEAT) for name in order.seats]
        )
        cost -= cost_of_seating([seats.get(name, NO_SEAT) for name in order.seats])
    if clues.pile:
        odds *= seat.odds_of_pile(clues.pile, clues.in_the_deal, others)
    if clues.way_out:
        odds *= seat.odds_of_way_out(clues.way_out)
    return cost - log(odds), helped > own


def _exchanged(account: Account, clues: Clues, player: str) -> Account | None:
    """The arm from another's seat may be the player's own, if the two have changed places."""
    seats = account.seats
    if player not in seats or not seats[player].arms:
        return None
    other = max(seats, key=lambda name: seats[name].odds_of_side(clues.arms))
    ours, theirs = seats[player], seats[other]
    exchanged = {player: ours._replace(arms=theirs.arms), other: theirs._replace(arms=ours.arms)}
    return account._replace(cost=account.cost + W.exchange_of_seats, seats={**seats, **exchanged})


def _is_slip(account: Account, clues: Clues, player: str) -> bool:
    in_order = player in (_expected(account, clues), account.order.player)
    return not (in_order or clues.ruled or clues.after_gap)


def _cost_of_order(account: Account, clues: Clues, player: str) -> float:
    if player == _expected(account, clues) or clues.ruled:
        return 0.0
    if not _is_slip(account, clues, player):
        return W.after_a_gap if clues.after_gap else W.forgotten_turn
    if not account.seats:
        return FALSE_START
    order = account.order
    if order.mid_turn and player == order.next_player():
        cost = W.forgotten_turn
    else:
        cost = W.do_over if player == account.player else W.out_of_turn
    return cost - log(1 + W.untidy * min(account.slips, MOST_SLIPS))


def _played(account: Account, clues: Clues, player: str, cost: float, is_helped: bool) -> Account:
    seats = account.seats
    if clues.arms.shoulders or clues.pile:
        seat = seats.get(player, NO_SEAT)
        seat = seat._replace(is_helped=True) if is_helped else seat.reached(clues.arms)
        if clues.pile and not any(seats[name].owns(clues.pile) for name in seats if name != player):
            seat = seat.piled(clues.pile)
        seats = {**seats, player: seat}
    slipped = _is_slip(account, clues, player)
    return Account(
        cost,
        account.order.played(player, clues.turn_ends),
        seats,
        (*account.pairs, player) if clues.pair else account.pairs,
        account.slips + slipped,
        player,
        account.order.player if slipped else None,
        step=clues,
        before=account,
    )


def _gist(account: Account) -> object:
    """Of accounts that agree on this, only the likeliest can matter."""
    sides = {name: seat.arms[0].at for name, seat in account.seats.items() if seat.arms}
    seating = frozenset((name, round(at.real / 4), round(at.imag / 4)) for name, at in sides.items())
    helped = frozenset(name for name, seat in account.seats.items() if seat.is_helped)
    return account.order, tuple(sorted(account.pairs)), seating, helped
