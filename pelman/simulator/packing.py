"""What comes after the last turn: counting the piles, gathering the cards and shuffling them."""

import math

from pelman.simulator.motion import Pose
from pelman.simulator.stage import Card, Stage

ADMIRED = 1.5  # seconds for which the counted pairs lie still
STIRS = 3


def pack_up(stage: Stage, t: float) -> float:
    """Returns when the table is bare, and every hand out of view."""
    t = _count(stage, t) + ADMIRED
    cards = list(stage.cards.values())
    hand = stage.hands[-1][0]
    for pile in (*stage.won, stage.in_play()):
        if pile:
            t = stage.reach(hand, pile[-1], t)
            t = stage.carry_all(hand, pile, t, stage.seconds(0.8), Pose(0, 0))
    t = _shuffle(stage, cards, t)
    t = stage.carry_all(hand, cards, t, stage.seconds(0.6), Pose(0, 0))
    t = stage.carry_all(hand, cards, t + 0.4, stage.seconds(0.7), hand.shoulder._replace(z=0.3))
    return max(stage.go(each, t, each.lap) for each in stage.arms)


def _count(stage: Stage, start: float) -> float:
    """All at once, each lays their pairs face up in the nearest of the emptied squares."""
    size, end = stage.game.rules.cards_a_turn, start
    free = [
        spot.pose for spot in stage.game.deal.spots if not stage.spots.crowding(spot.pose, stage.occupied())
    ]
    for (hand, _), pile in zip(stage.hands, stage.won, strict=True):
        t = start
        for top in range(len(pile), 0, -size):
            pair = pile[max(0, top - size) : top]
            free.sort(key=hand.rest.distance)
            square = free.pop(0) if free else hand.rest
            t = stage.reach(hand, pair[-1], t)
            t = stage.carry_all(hand, pair, t, stage.seconds(0.6), square._replace(flip=math.pi))
        end = max(end, stage.go(hand, t, hand.rest))
    return end


def _shuffle(stage: Stage, cards: list[Card], t: float) -> float:
    """Face down, stirred about with both hands."""
    rng, hands = stage.rng, stage.hands[-1]
    x, y = (0.55 * reach for reach in stage.game.deal.reach)
    t = max(stage.go(hand, t, hand.holding(Pose(0, 0))) for hand in hands)
    for _ in range(STIRS):
        for card in cards:
            angle = card.track.last.angle + rng.uniform(-1, 1)
            card.track.move(t, 0.6, Pose(rng.uniform(-x, x), rng.uniform(-y, y), angle=angle))
        t = max(hand.track.move(t, 0.6, hand.holding(rng.choice(cards).track.last)) for hand in hands)
    t = max(stage.go(hand, t, hand.rest) for hand in hands) + 0.8
    return stage.reach(hands[0], cards[0], t)
