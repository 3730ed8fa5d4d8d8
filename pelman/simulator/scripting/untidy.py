"""Makes a tidy game a family's: they sit anyhow, help each other, and do not keep to the order of play."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pelman.simulator.director import Director
from pelman.simulator.game import Game, Seat
from pelman.simulator.script import Action, ChangeSeat, Try
from pelman.simulator.stage import SHARED_SIDE_DEGREES
from pelman.simulator.tally import Tally, cards_won, is_match
from referee.settings import Settings

LEAST_SLIPS = 2
# Shares of the games that can have them.
SHARED_SIDE = 0.25  # for two or three players; five always share one
HELPER = 0.5
CHANGE_OF_SEAT = 0.15
THIRD_CARD = 0.4
# Shares of the players.
LEFT_HANDED = 0.15
BARE_ARMS = 0.35
# Shares of the tries.
HELPED = 0.65
OTHER_HAND = (0.0, 0.0, 0.1, 0.3)
# Slips in a game, on average, before those with too few are thrown away.
SLIPS = 2.5


def untidied(game: Game, rng: random.Random) -> Game:
    rules = game.rules
    game = replace(game, seats=_seats(len(rules.players), rng))
    script = list(game.script)
    if rules.cards_a_turn == 2 and not rules.clock and rng.random() < THIRD_CARD:
        script = _with_a_third_card(script, rules, rng)
    piles_by_the_seats = game.table.piles in ("up", "down")
    helping = {}
    if piles_by_the_seats and not rules.clock and rng.random() < HELPER:
        child = rng.randrange(len(rules.players))
        helping = {rules.players[child]: rules.players[(child + rng.choice((-1, 1))) % len(rules.players)]}
    script = _with_slips(script, rules, helping, rng)
    if not helping and rng.random() < CHANGE_OF_SEAT:
        tries = [i for i, action in enumerate(script) if isinstance(action, Try)]
        script.insert(rng.choice(tries[len(tries) // 3 :]), _change_of_seat(game, rng))
    return replace(game, script=script)


def is_fair(game: Game) -> bool:
    """The slips really happen, and the piles tell whom a helper helps and who has changed seats."""
    director = Director(game)
    if sum(turn.slip not in (None, "third_card") for turn in director.turns) < LEAST_SLIPS:
        return False
    for t, action in director.cues:
        if isinstance(action, ChangeSeat) and isinstance(action.to, str):
            with_piles = {turn.player for turn in director.turns if turn.matched and turn.looked_at < t}
            if not {action.player, action.to} <= with_piles:
                return False
    stage = director.stage
    helped = [(turn.player, turn.helper) for turn in director.turns if turn.helper]
    for player in {director.tally.seat_of(name) for names in helped for name in names}:
        pile = stage.pile(player)
        nearest = min(stage.hands, key=lambda hands: sum(hand.shoulder.distance(pile) for hand in hands))
        if nearest is not stage.hands[player] or not stage.lens.sees(np.array(pile[:3])):
            return False
    return True


def untidiness(game: Game) -> str:
    tries = [action for action in game.script if isinstance(action, Try)]
    degrees = [seat.degrees for seat in game.seats]
    marks = {
        f"{len(game.seats)} players": True,
        "a shared side": any((b - a) % 360 < SHARED_SIDE_DEGREES for a, b in pairwise(degrees + degrees[:1])),
        "a helper": any(each.helper for each in tries),
        "a change of seat": any(isinstance(action, ChangeSeat) for action in game.script),
        "a kept third card": any(each.third for each in tries),
        "one turn each": game.rules.one_turn_each,
    }
    return f"Untidy: {', '.join(mark for mark, has in marks.items() if has)}."


def _seats(players: int, rng: random.Random) -> tuple[Seat, ...]:
    shared = players > 4 or rng.random() < SHARED_SIDE
    sides = sorted(rng.sample((0, 90, 180, 270), players - shared))
    degrees = [side + rng.uniform(-12, 12) for side in sides]
    if shared:
        i, apart = rng.randrange(len(sides)), rng.uniform(18, 26)
        degrees[i : i + 1] = [sides[i] - apart, sides[i] + apart]
    first = rng.randrange(players)
    return tuple(
        Seat(
            round(each % 360),
            left_handed=rng.random() < LEFT_HANDED,
            elbow=round(rng.uniform(4, 28)),
            cuff=rng.choice((6.0, 8.5)) if rng.random() < BARE_ARMS else None,
        )
        for each in degrees[first:] + degrees[:first]
    )


def _change_of_seat(game: Game, rng: random.Random) -> ChangeSeat:
    """To a free seat between the same neighbours, or an exchange that leaves the piles to tell of it."""
    players, seats = game.rules.players, game.seats
    mover = rng.randrange(len(players))
    if game.table.piles != "away" and rng.random() < 0.4:
        return ChangeSeat(players[mover], players[mover - 1])
    here, before, after = (seats[(mover + step) % len(seats)].degrees for step in (0, -1, 1))
    room = max((after - here) % 360, -((here - before) % 360), key=abs)
    return ChangeSeat(players[mover], round(here + room / 2) % 360, with_pile=rng.random() < 0.5)


def _with_a_third_card(script: list[Action], rules: Settings, rng: random.Random) -> list[Action]:
    """A miss and the match that one of its cards gave away become one child's three cards."""
    occasions = []
    for i, (miss, pair) in enumerate(pairwise(script)):
        if isinstance(miss, Try) and isinstance(pair, Try) and not (miss.fault or pair.fault):
            missed, won = miss.cards.split(), pair.cards.split()
            third = [card for card in won if card not in missed]
            if len(missed) == 2 and len(third) == 1 and is_match(won, rules):
                occasions.append((i, replace(miss, style="plain", third=third[0])))
    if not occasions:
        return script
    i, greedy = rng.choice(occasions)
    rest = script[i + 2 :]
    if rest and isinstance(rest[0], Try):
        rest[0] = replace(rest[0], early=False)
    return [*script[:i], greedy, *rest]


def _with_slips(
    script: list[Action], rules: Settings, helping: dict[str, str], rng: random.Random
) -> list[Action]:
    tally, untidy = Tally(rules), []
    chance = SLIPS / sum(isinstance(action, Try) for action in script)
    other_hand = rng.choice(OTHER_HAND)
    opening = len(rules.players) if rules.one_flip else 1
    played: list[str] = []
    for action in script:
        if isinstance(action, Try):
            if len(played) >= opening and rng.random() < chance:
                action = _slipped(action, tally, rules, rng)
            # A child's first try is her own, which shows where she sits.
            helped = tally.player in played and rng.random() < HELPED
            helper = helping.get(tally.player) if helped else None
            action = replace(action, helper=helper, other_hand=rng.random() < other_hand)
            played.append(tally.player)
            tally.record(bool(cards_won(action, rules)))
        untidy.append(action)
    return untidy


def _slipped(action: Try, tally: Tally, rules: Settings, rng: random.Random) -> Try:
    if rules.clock:
        # Only the director knows when the buzzer goes, and so whose turn it is.
        return replace(action, out_of_turn=True)
    goes_again = tally.seat == tally.last_seat
    others = [seat for seat in range(len(rules.players)) if seat != tally.seat]
    likely = [tally.next_seat] if goes_again else [tally.next_seat, tally.last_seat or 0]
    tally.carry_on_from(rng.choice(likely if rng.random() < 0.85 else others))
    return replace(action, by=tally.player)
