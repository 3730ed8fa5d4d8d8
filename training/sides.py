"""Examples for the net that says back, face or nothing: the tracker's own close looks at drawn games.

It learns how far to trust the spotter, the reframer and the reader, so train it again after any of them.
"""

import math
from collections.abc import Iterator

import numpy as np

from calibration.plane import Plane, Points
from training.camera import disturbed, photograph
from training.chance import Chance
from training.examples import Example
from training.games import Cupboard, Game
from training.scenes import Props, Scene
from vision.frames.frame import Frame
from vision.likeness import Backs, thumbnail
from vision.measure.decks import PlayingCards
from vision.measure.leads import leads
from vision.measure.lookout import Lookout
from vision.measure.overhead import Tabletop
from vision.measure.sides import Witnesses, as_input

WIDTHS = 6.0  # of a scene
MISLED = 0.2
SAME_CARD = 0.3  # card widths between middles


def for_sides(props: Props) -> Iterator[Example]:
    chance, cupboard = props.chance, Cupboard(props)
    while True:
        card_px = chance.scale(46, 72)
        game = Game(cupboard, round(card_px * WIDTHS), card_px, chance.triangular(0, 0.9, 0.2))
        # So small a part of a deal may lack one of the backs, which would teach that any design may be one.
        for said, truth in () if game.has_two_decks else _looks(game, chance):
            yield (as_input(_misled(said, chance)),), truth


def _misled(said: Witnesses, chance: Chance) -> Witnesses:
    """The reframer knows these drawings, but may take a picture in another style for a back."""
    share = chance.uniform(0, 0.15) if chance.happens(MISLED) else 1
    return said._replace(picture=said.picture * share, playing_face=said.playing_face * share)


def _looks(game: Game, chance: Chance) -> Iterator[tuple[Witnesses, Points]]:
    camera, plane, deal = chance.getrandbits(32), Plane(game.view, game.height), game.at_the_deal()

    def frame(scene: Scene, later: bool) -> Frame:
        lit = disturbed(chance, scene.bgr) if later else scene.bgr
        return Frame(photograph(Chance(camera), lit, 0.9, fair=camera % 4 > 0), 0.0)

    dealt = frame(deal, later=False)
    seen = zip(deal.cards, deal.shares_in_view(), strict=True)
    backs_px = [card.corners for card, share in seen if card.kind == "back" and share > 0.9]
    if len(backs_px) < 3:
        return
    places, reader = [plane.to_table(card.corners) for card in deal.cards], PlayingCards()
    backs = Backs.of(
        np.array([thumbnail(dealt.bgr, card + chance.arrays.normal(0, 0.5, (4, 2))) for card in backs_px])
    )
    lookout = Lookout(Tabletop.around(places, plane, dealt.bgr), backs, reader, places)
    lookout.learn(dealt, plane, places)
    for _ in range(3):
        scene = game.later()
        now = frame(scene, later=True)
        look = lookout.glance(now, plane, lookout.table.area.overhead(now.bgr, plane))
        roughs = [each for each in leads(look, [], places) if _is_in_view(plane.to_pixels(each), scene)]
        for rough in chance.sample(roughs, min(len(roughs), 14)):
            if examined := lookout.sighter.examine(look, rough):
                truth, said = _truth(scene, plane, examined.corners), examined.witnesses
                if game.kind == "picture":
                    yield said, truth
                    continue
                yield said._replace(playing_cards=1), truth
                if not truth[1] or said.back < 0.8 or chance.happens(0.2):
                    yield reader.with_a_reading(look.frame.bgr, examined.corners_px, said), truth


def _is_in_view(corners_px: Points, scene: Scene) -> bool:
    return bool(corners_px.min() > 0 and corners_px.max() < len(scene.bgr))


def _truth(scene: Scene, plane: Plane, corners: Points) -> Points:
    """The odds of nothing, a back and a face. A card that is mostly hidden is hardly there."""
    truth = np.zeros(3, np.float32)
    for card, share in zip(scene.cards, scene.shares_in_view(), strict=True):
        off = math.dist(plane.to_table(card.corners).mean(axis=0), corners.mean(axis=0))
        there = np.interp(share, (0.2, 0.4), (0, 1)) * np.interp(off, (SAME_CARD, 1.5 * SAME_CARD), (1, 0))
        side = 1 if card.kind == "back" else 2
        truth[side] = max(truth[side], there)
    truth[0] = max(0.0, 1 - truth.sum())
    odds: Points = truth / truth.sum()
    return odds
