"""Who played each try: the account of the game that best fits the rulings, piles, arms and order of play.

Rival accounts are carried along together, each with its own idea of where everyone sits.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import log
from statistics import fmean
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
LEAST_SHARE = 0.01  # of the likeliest arm's odds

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


class _Option(NamedTuple):
    """One way for an account to go on."""

    cost: float
    account: Account
    player: str
    helper: str | None

    @property
    def may_have_moved(self) -> bool:
        seats = self.account.seats
        return all(name and seats.get(name, NO_SEAT).arms for name in (self.player, self.helper))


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
            if isinstance(step, Change) and step.kind in ("join", "leave"):
                # A new order of play must not rewrite what was sure under the old.
                rivals = [account for account in rivals if account.cost < rivals[0].cost + W.sure_by]
            return [self._changed(account, step) for account in rivals]
        options = [
            option
            for account in rivals
            for player in _candidates(account, step)
            for option in _weighed(account, step, player)
        ]
        options += [
            option
            for each in options
            if each.may_have_moved
            for option in _weighed(_exchanged(each), step, each.player)
        ]
        options.sort(key=lambda option: option.cost)
        kept: dict[object, Account] = {}
        for option in options:
            if option.cost > options[0].cost + FURTHEST_BEHIND or len(kept) == RIVALS_KEPT:
                break
            after = _played(option, step)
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
    if not (clues.arms.shoulders or clues.piles or clues.after_gap or account.seats):
        return [_expected(account, clues)]  # with no bearings at all, the order decides
    return account.order.eligible


def _expected(account: Account, clues: Clues) -> str:
    goes_on = clues.third_card and isinstance(account.step, Clues)
    return (goes_on and account.player) or account.order.player


def _weighed(account: Account, clues: Clues, player: str) -> Iterator[_Option]:
    """With the player's own arm, and with each helper's that is worth a thought."""
    seat, others = account.seats.get(player, NO_SEAT), _others(account, player)
    arms = seat.odds_of_arms(clues.arms, others)
    odds, cost = 1.0, account.cost + _cost_of_order(account, clues, player)
    if clues.way_out is not None:
        odds = seat.odds_of_way_out(clues.way_out, others.values())
    for helper, of_arms in arms.items():
        if of_arms < max(arms.values()) * LEAST_SHARE:
            continue
        is_first = clues.arms.shoulders and not (others[helper] if helper else seat).arms
        seats = _seated(account, helper or player, clues) if is_first else account.seats
        seating = (
            _cost_of_seating(account, seats) - _cost_of_seating(account, account.seats) if is_first else 0
        )
        if clues.piles:
            own = seats.get(player, NO_SEAT)
            odds = fmean(sum(own.odds_of_pile(pile, others.values())) for pile in clues.piles)
        yield _Option(cost + seating - log(odds * of_arms), account, player, helper)


def _seated(account: Account, name: str, clues: Clues) -> Mapping[str, Seat]:
    return {**account.seats, name: account.seats.get(name, NO_SEAT).reached(clues.arms)}


def _cost_of_seating(account: Account, seats: Mapping[str, Seat]) -> float:
    return cost_of_seating([seats.get(name, NO_SEAT) for name in account.order.players])


def _others(account: Account, player: str) -> dict[str, Seat]:
    return {name: account.seats.get(name, NO_SEAT) for name in account.order.players if name != player}


def _exchanged(option: _Option) -> Account:
    """The arm from another's seat may be the player's own, if the two have changed places."""
    assert option.helper
    seats, cost = option.account.seats, option.account.cost + W.exchange_of_seats
    ours, theirs = seats[option.player], seats[option.helper]
    exchanged = {
        option.player: ours._replace(arms=theirs.arms),
        option.helper: theirs._replace(arms=ours.arms),
    }
    return option.account._replace(cost=cost, seats={**seats, **exchanged})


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
    if player == order.next_player() and order.mid_turn:
        cost = W.forgotten_turn
    elif player == account.player:
        cost = W.do_over
    else:
        cost = W.passed_over if player == order.next_player() else W.out_of_turn
    return cost - log(1 + W.untidy * min(account.slips, MOST_SLIPS))


def _learnt(option: _Option, clues: Clues) -> Seat:
    seat, others = option.account.seats.get(option.player, NO_SEAT), _others(option.account, option.player)
    seat = seat._replace(helper=option.helper) if option.helper else seat.reached(clues.arms)
    if clues.piles:
        odds = {pile: seat.odds_of_pile(pile, others.values()) for pile in clues.piles}
        likeliest = max(odds, key=odds.__getitem__)
        return seat.piled(likeliest, odds[likeliest][0] / sum(map(sum, odds.values())))
    return seat if clues.way_out is None else seat.carried_off()


def _played(option: _Option, clues: Clues) -> Account:
    cost, account, player, _ = option
    has_bearings = clues.arms.shoulders or clues.piles
    seats = {**account.seats, player: _learnt(option, clues)} if has_bearings else account.seats
    if option.helper and not seats.get(option.helper, NO_SEAT).arms:
        seats = {**seats, option.helper: _seated(account, option.helper, clues)[option.helper]}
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
    helped = frozenset(name for name, seat in account.seats.items() if seat.helper)
    return account.order, tuple(sorted(account.pairs)), seating, helped
