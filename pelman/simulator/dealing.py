"""What comes before the first turn: the deal, and the study of Blind Memory."""

import math

from pelman.simulator.motion import Track
from pelman.simulator.script import DealOut
from pelman.simulator.stage import FLIP, Stage

SECONDS_A_CARD = 0.34
PAUSE = 3.0


def deal_out(stage: Stage, action: DealOut, t: float) -> float:
    """The last player deals from a packet in the hand. Returns when the last card lies clear."""
    hand = stage.hands[-1][0]
    flip = math.pi if stage.game.rules.study else 0.0
    packet = hand.shoulder._replace(z=0.3, flip=flip)
    t = stage.go(hand, t + 0.2, hand.holding(packet))
    # Back and forth along the rows, so that the hand never has far to go.
    height = stage.game.deal.card_height + 0.3
    top = min((card.place.y for card in stage.cards.values()), default=0.0)
    rows = {card: round((card.place.y - top) / height) for card in stage.cards.values()}
    order = sorted(rows, key=lambda card: (rows[card], card.place.x * (-1) ** rows[card]))
    for count, card in enumerate(order, start=1):
        to = card.place._replace(flip=math.pi if card.name == action.glimpse else flip)
        card.track = Track(packet._replace(angle=to.angle + 0.3), appears=t)
        t = stage.carry(hand, card, t, stage.seconds(SECONDS_A_CARD + 0.03 * packet.distance(to)), to)
        if card.name == action.glimpse:
            t = stage.reach(hand, card, stage.withdraw(hand, card, t) + 0.5)
            t = stage.carry(hand, card, t, stage.seconds(0.4), card.place)
        packet = card.place._replace(z=0.1, flip=flip)
        if count == action.pause_after:
            packet = hand.shoulder._replace(z=0.3, flip=flip)
            t = stage.go(hand, t, hand.holding(packet)) + PAUSE
    return stage.go(hand, t, hand.rest)


def study(stage: Stage, until: float) -> float:
    """The cards lie face up, and then every player turns down those nearest. Returns when all are down."""
    cards = list(stage.cards.values())
    hands = [right for right, _ in stage.hands]
    for card in cards:
        if not card.track.last.face_up:
            card.track = Track(card.place._replace(flip=math.pi))
    while cards:
        hand = min(hands, key=lambda hand: hand.track.end)
        card = min(cards, key=lambda card: card.place.distance(hand.track.last))
        cards.remove(card)
        card.shown = True
        card.place = stage.honest_return(card, 0.05)
        stage.carry(hand, card, stage.reach(hand, card, until + 0.5), stage.seconds(FLIP), card.place)
    return max(stage.go(hand, until, hand.rest) for hand in hands)
