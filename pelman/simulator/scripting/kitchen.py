"""Puts a game in a kitchen: a cheap camera on a poor stand, poor light, worn cards and restless players."""

import random
from dataclasses import replace
from typing import get_args

from pelman.simulator.game import Game, Sleeve
from pelman.simulator.hands import seats_of
from pelman.simulator.script import Action, Light, Try
from pelman.simulator.tally import cards_won


def in_a_kitchen(game: Game, rng: random.Random) -> Game:
    def sometimes(share: float, least: float, most: float) -> float:
        return rng.uniform(least, most) if rng.random() < share else 0.0

    camera = replace(
        game.camera,
        shutter=min(1 / game.camera.fps, rng.choice((1 / 100, 1 / 50, 1 / 33, 1 / 25))),
        barrel=sometimes(0.6, 0.02, 0.08),
        sway=sometimes(0.4, 0.5, 2.5),
        automatic=sometimes(0.75, 0.4, 1.0),
        quality=rng.randint(35, 80),
    )
    flicker = sometimes(0.3, 0.03, 0.1)
    seats = [
        replace(seat, sleeve=rng.choice(get_args(Sleeve)), elbow=seat.elbow or rng.uniform(4, 28))
        for seat in seats_of(game)
    ]
    script = [
        replace(action, flicker=flicker) if isinstance(action, Light) else action
        for action in _restless(game, rng)
    ]
    return replace(
        game,
        script=script,
        seats=tuple(seats),
        camera=camera,
        light=replace(game.light, flicker=flicker, glare=sometimes(0.3, 0.1, 0.35)),
        table=replace(game.table, hard_shadows=rng.random() < 0.4),
        deck=replace(game.deck, bow=sometimes(0.5, 0.04, 0.12)),
    )


def _restless(game: Game, rng: random.Random) -> list[Action]:
    dither, held_up, lean = (rng.choice((0.0, 0.15, 0.4)) for _ in range(3))
    left, script = game.deal.cards, []
    for action in game.script:
        if isinstance(action, Try):
            if not action.early and action.style != "both_hands":
                touched = rng.sample(left, min(len(left), rng.randint(1, 2))) if rng.random() < dither else []
                held = action.style == "plain" and rng.random() < held_up
                action = replace(action, dither=" ".join(touched), held_up=held, lean=rng.random() < lean)
            left = [card for card in left if card not in cards_won(action, game.rules)]
        script.append(action)
    return script
