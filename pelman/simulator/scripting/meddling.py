"""Plants what families quarrel over between the tries of a game: exchanges, moves and peeks."""

import random
from dataclasses import replace

from pelman.simulator.game import Game
from pelman.simulator.script import Action, Exchange, Move, Nudge, Peek, PutRight, Swap, Try
from pelman.simulator.tally import cards_won

LEAST_CARDS = 4


def meddled(game: Game, rng: random.Random) -> Game:
    """With an exchange, a move and up to two more such things, as far as the game gives occasion."""
    occasions = _occasions(game)
    kinds = ["exchange", "move", *rng.choices(("exchange", "peek", "lift"), k=rng.randint(0, 2))]
    chosen = dict(zip(rng.sample(list(occasions), min(len(kinds), len(occasions))), kinds, strict=False))
    script: list[Action] = []
    for i, action in enumerate(game.script):
        if i in chosen and isinstance(action, Try):
            script += [*_meddling(chosen[i], rng.sample(occasions[i], 2), rng), replace(action, early=False)]
        else:
            script.append(action)
    return replace(game, script=script)


def _meddling(kind: str, cards: list[str], rng: random.Random) -> list[Action]:
    match kind:
        case "exchange":
            return [Exchange(" ".join(cards), rng.choice(("hands", "hands", "followed", "unseen")))]
        case "move":
            return [Move(cards[0]), PutRight()] if rng.random() < 0.5 else [Move(cards[0])]
        case "peek":
            return [Peek(cards[0])]
        case _:
            return [Nudge(cards[0], lifted=True)]


def _occasions(game: Game) -> dict[int, list[str]]:
    """Each try but the first, with the cards then on the table that no swap in a try concerns."""
    tries = [(i, action) for i, action in enumerate(game.script) if isinstance(action, Try)]
    swapped = {card for _, each in tries if isinstance(each.fault, Swap) for card in each.cards.split()}
    left = [card for card in game.deal.cards if card not in swapped]
    occasions = {}
    for i, each in tries:
        if i > tries[0][0] and len(left) >= LEAST_CARDS:
            occasions[i] = left
        left = [card for card in left if card not in cards_won(each, game.rules)]
    return occasions
