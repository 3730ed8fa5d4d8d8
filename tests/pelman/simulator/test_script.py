"""The actions really put the cards where the truth says."""

import math
import random
from statistics import quantiles

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Game
from pelman.simulator.script import (
    DealOut,
    Exchange,
    Misplace,
    Overlook,
    PackUp,
    PutRight,
    Swap,
    Try,
    Uncover,
    Wait,
)
from pelman.simulator.spots import honest_stray
from pelman.simulator.tally import Tally
from referee.observations import TurnedUp
from referee.settings import Settings


def shoot(*script):
    return Film(Game(grid("7H KS 2D\n2C 7C KD"), script))


def spots(film, t):
    return {card.name: film.plane_at(t).to_table(card.corners_px).mean(axis=0) for card in film.cards_at(t)}


def shift(film, name, origin=None):
    return math.dist(spots(film, film.seconds)[name], spots(film, 0)[origin or name])


def most_faces_at_once(film):
    return max(sum(card.side == "up" for card in film.cards_at(t)) for t in film.times)


def test_honest_returns_stray_as_in_real_games():
    rng = random.Random(0)
    strays = [honest_stray(rng) for _ in range(4000)]
    deciles = quantiles(strays, n=10)
    assert (deciles[4], deciles[8], max(strays)) == pytest.approx((0.10, 0.21, 0.39), abs=0.01)


def test_a_misplaced_card_lies_well_away_until_it_is_put_right():
    misplacing = [Try("7H 7C"), Try("KS 2D", fault=Misplace("KS"))]
    assert shift(shoot(*misplacing), "KS") > 0.8
    assert shift(shoot(*misplacing, PutRight()), "KS") < 0.1


def test_swapped_cards_change_places_and_that_is_knowable_once_one_is_turned_again():
    film = shoot(Try("7H KD", fault=Swap()), Try("2D KS"), Try("KD 2C"))
    assert shift(film, "7H", origin="KD") < 0.4
    assert film.truth.flags[0].by == pytest.approx(film.truth.turns[2].cards[0].t, abs=0.3)


def test_an_early_try_puts_a_third_face_on_the_table():
    assert most_faces_at_once(shoot(Try("7H KS"), Try("2D KD"))) == 2
    assert most_faces_at_once(shoot(Try("7H KS"), Try("2D KD", early=True))) == 3


def test_a_rolled_card_lies_mostly_off_its_place():
    film = shoot(Try("KS 7C", style="rolled"))
    assert math.dist(spots(film, film.truth.turns[0].cards[0].t)["KS"], spots(film, 0)["KS"]) > 0.6


def test_two_hands_land_their_cards_together():
    film = shoot(Try("7H KD", style="both_hands"))
    first, second = (seen for seen in film.observations if isinstance(seen, TurnedUp))
    assert second.t - first.t < 0.2


@pytest.mark.parametrize("style", ["snatched", "in_hand", "thumb"])
def test_in_some_styles_the_last_face_never_lies_clear(style):
    first, last = shoot(Try("7H 7C", style=style)).truth.turns[0].cards
    assert first.clear_frames > 0 and last.clear_frames == 0


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ([Try("7H 9S")], "9S, which was not dealt"),
        ([Try("7H 7C"), Try("7H KS")], "7H, which has been won"),
        ([Try("7H KS", fault=Swap())], "Nobody can know"),
        ([Try("7H KS", fault=Overlook())], "Overlook cannot happen"),
        ([Try("7H KS", fault=Misplace("2D"))], "2D is not one of"),
        ([Try("7H KS", fault=Misplace("KS", into="2D"))], "2D still lies"),
        ([PutRight()], "needs a card"),
        ([Uncover()], "needs a Cover"),
        ([Wait(1), DealOut()], "first action"),
        ([PackUp(), Wait(1)], "last action"),
        ([Exchange("7H 7H")], "needs two cards"),
    ],
)
def test_a_script_that_cannot_be_played_is_refused(script, complaint):
    with pytest.raises(ValueError, match=complaint):
        shoot(*script)


def test_uneven_teams_alternate_and_each_rotates_its_members():
    tally = Tally(Settings(("Ann", "Ben", "Cat"), teams=2))
    order = []
    for matched in (False, False, True, False, False, False):
        order.append(tally.player)
        tally.record(matched)
    assert (order, tally.winners()) == (["Ann", "Ben", "Cat", "Cat", "Ben", "Ann"], ["Ann", "Cat"])
