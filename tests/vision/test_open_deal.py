"""What may still change the deal, until its first try is over."""

from dataclasses import replace

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game
from pelman.simulator.script import DealOut
from referee.observations import Dealt, Mistook, Point, PutDown, Reading, TurnedUp
from vision.deal.opening import OpenDeal
from vision.deal.survey import Lying, Surveyor
from vision.frames.frame import Frame
from vision.likeness import thumbnail
from vision.measure.decks import PlayingCards
from vision.scene import Hints

GAME = Game(grid("7H KS 2D 9S 3H 4H\n9H 2C 7C KD 3S 4S"), [], camera=Camera(size=(800, 450), margin=0.9))


class Dealing:
    def __init__(self):
        self.deal, self.t, self.places = OpenDeal(Hints("standard"), PlayingCards()), 0.0, 0

    def show(self, bgr, *events, seconds=0.125):
        for look in range(round(seconds * 8)):
            self.t += 0.125
            frame = Frame(bgr, self.t)
            seen = self.deal.play.see(frame) if self.deal.play else []
            told = self.deal.review(frame, seen + list(events) * (look == 0))
            self.places = next((len(each.places) for each in told if isinstance(each, Dealt)), self.places)
        return self


def turned(card):
    return TurnedUp(0, card, Point(0, 0), Reading())


def test_hands_that_passed_for_faces_and_were_taken_back_do_not_close_the_deal():
    bgr = Film(GAME).frame_at(1).bgr
    dealing = Dealing().show(bgr, seconds=1).show(bgr, turned(0), turned(1))
    dealing.show(bgr, Mistook(0, 0, None), Mistook(0, 1, None))
    assert not dealing.show(bgr, turned(2)).show(bgr, PutDown(0, 2, Point(0, 0))).deal.is_over
    assert dealing.show(bgr, turned(3)).show(bgr, PutDown(0, 3, Point(0, 0))).deal.is_over


def two_thirds_dealt():
    """With the cards of the last third, and a picture in which they have other backs."""
    ours, bare = Film(GAME).frame_at(1).bgr, Film(replace(GAME, script=[DealOut()])).frame_at(0).bgr
    others = Film(replace(GAME, deck=Deck("stars", (70, 110, 40)))).frame_at(1).bgr
    cards = [card.corners_px for card in Film(GAME).cards_at(1)]
    edge = round((cards[3][:, 0].max() + cards[4][:, 0].min()) / 2)
    bare[:, :edge] = others[:, :edge] = ours[:, :edge]
    return bare, [card for card in cards if card[:, 0].min() > edge], others


def test_a_second_deck_joins_the_deal():
    bgr, _, with_others = two_thirds_dealt()
    dealing = Dealing().show(bgr, seconds=1.5)
    assert (dealing.places, dealing.show(with_others, seconds=4).places) == (8, 12)


@pytest.mark.parametrize(("blocks", "events"), [(1, ()), (4, (turned(0),))])
def test_blocks_of_a_pattern_that_a_survey_takes_for_backs_do_not_join(monkeypatch, blocks, events):
    bgr, spots, _ = two_thirds_dealt()
    dealing = Dealing().show(bgr, seconds=1.5).show(bgr, *events)
    odd, survey = [Lying(spot, "down", thumbnail(bgr, spot)) for spot in spots[:blocks]], Surveyor.survey
    monkeypatch.setattr(Surveyor, "survey", lambda *given: (found := survey(*given)) and found + odd)
    assert dealing.show(bgr, seconds=2).places == 8
