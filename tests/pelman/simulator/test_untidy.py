"""The truth of an untidy game is its piles."""

import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game, Seat
from pelman.simulator.script import ChangeSeat, Drop, Outage, PickUp, Try
from pelman.simulator.variety import random_game
from referee.observations import Carried, Gone, PutDown, Reached, TurnedUp
from referee.settings import Settings

DEAL = grid("7H KS 2D 9S\n9H 2C 7C KD")
LEFT, FAR, RIGHT = Seat(180), Seat(270), Seat(0)
SMALL = Camera(size=(480, 270), fps=10, margin=2, noise=0, drift=0)


def shoot(*script, seats=(LEFT, FAR, RIGHT), **rules):
    return Film(Game(DEAL, script, Settings(("Ann", "Ben", "Cat"), **rules), camera=SMALL, seats=seats))


def players(film):
    return [(turn.player, turn.slip) if turn.slip else turn.player for turn in film.truth.turns]


def seen(film, kind):
    return [each for each in film.observations if isinstance(each, kind)]


def spot(film, name, t):
    card = next(card for card in film.cards_at(t) if card.name == name)
    return film.plane_at(t).to_table(card.corners_px).mean(axis=0)


@pytest.mark.parametrize(
    ("opening", "slip", "order"),
    [
        ("7H 7C", {"out_of_turn": True}, ["Ann", ("Ben", "forgotten_turn"), "Cat"]),
        ("7H KS", {"out_of_turn": True}, ["Ann", ("Cat", "out_of_turn"), "Ann"]),
        ("7H KS", {"by": "Ann"}, ["Ann", ("Ann", "do_over"), "Ben"]),
        ("7H KS", {"by": "Ben"}, ["Ann", "Ben", "Cat"]),
    ],
)
def test_play_carries_on_from_whoever_played(opening, slip, order):
    assert players(shoot(Try(opening), Try("2D 9S", **slip), Try("KS KD"))) == order


def test_one_turn_each_and_who_starts():
    film = shoot(Try("7H 7C"), Try("KS KD"), one_turn_each=True, first="Cat")
    assert players(film) == ["Cat", "Ann"]
    assert film.truth.arguments[2:] == ["--one-turn-each", "--first", "Cat"]


def test_a_pair_made_with_a_third_card_is_the_players_who_goes_again():
    film = shoot(Try("7H KS", third="7C"), Try("2D 9S"))
    assert (players(film), film.truth.scores["Ann"]) == (["Ann", ("Ann", "third_card"), "Ann"], 1)
    assert {card.name for card in film.cards_at(film.seconds) if card.won} == {"7H", "7C"}


def test_a_helpers_arm_carries_the_pair_to_the_childs_pile():
    film = shoot(Try("7H 7C", helper="Cat"))
    [carried] = seen(film, Carried)
    assert all(reached.shoulder.x > 6 for reached in seen(film, Reached))
    assert carried.to.x < -2 and math.dist(spot(film, "7H", film.seconds), carried.to) < 0.1
    assert (film.truth.scores["Ann"], film.truth.turns[0].helper) == (1, "Cat")


def test_each_face_is_followed_by_its_arm_unless_the_camera_was_blind():
    film = shoot(Try("7H KS", style="both_hands"), Outage("covered", 6), Try("2D 2C"))
    assert [type(each) for each in film.observations if isinstance(each, TurnedUp | Reached | Carried)] == [
        TurnedUp,
        Reached,
    ] * 2
    assert len({reached.shoulder for reached in seen(film, Reached)}) == 2


@pytest.mark.parametrize("with_pile", [False, True])
def test_after_a_change_of_seats_the_arm_comes_from_the_other_side(with_pile):
    film = shoot(Try("7H 7C"), ChangeSeat("Ann", "Cat", with_pile), Try("KS KD"))
    assert [reached.shoulder.x > 0 for reached in seen(film, Reached)] == [False, False, True, True]
    first, second = (spot(film, name, film.seconds) for name in ("7H", "KS"))
    assert math.dist(first, second) < 0.2 and (first[0] > 0) == with_pile


def test_a_left_hand_is_on_the_other_side_of_the_body():
    usual = seen(shoot(Try("7H KS")), Reached)[0]
    other = seen(shoot(Try("7H KS", other_hand=True)), Reached)[0]
    left = seen(shoot(Try("7H KS"), seats=(replace(LEFT, left_handed=True), FAR, RIGHT)), Reached)[0]
    assert usual.shoulder.y > 1 and other.shoulder.y == left.shoulder.y < -1


def test_an_elbow_and_a_bare_forearm_change_the_picture_of_the_arm():
    def reaching(**arm):
        film = shoot(Try("9S KD"), seats=(replace(LEFT, **arm), FAR, RIGHT))
        return film.frame_at(seen(film, TurnedUp)[0].t).bgr.astype(int)

    for arm in ({"elbow": 25}, {"cuff": 8.5}):
        assert np.mean(abs(reaching(**arm) - reaching()).max(axis=2) > 25) > 0.02


def test_a_dropped_card_is_missed_and_comes_back_in_an_emptied_square():
    film = shoot(Try("7H 7C"), Drop("KS"), Try("2D 9S"), PickUp(into="7H"), Try("KS KD"))
    [flag], back = film.truth.flags, seen(film, PutDown)[-1]
    assert (flag.kind, flag.by) == ("missing", pytest.approx(seen(film, Gone)[2].t + 10, abs=0.01))
    assert back.t > flag.by and math.dist(spot(film, "KS", back.t), spot(film, "7H", 0)) < 0.01


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ([Try("7H KS", by="Dev")], "Dev, who is not playing"),
        ([Try("7H KS", third="2D")], "must match one card"),
        ([Drop("KS"), Try("7H KS")], "on the floor"),
        ([Try("7H 7C"), PickUp("7H")], "needs a Drop"),
    ],
)
def test_a_script_that_cannot_be_played_is_refused(script, complaint):
    with pytest.raises(ValueError, match=complaint):
        shoot(*script)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_untidy_game_has_two_slips_and_its_scores_are_its_piles(seed):
    film = Film(random_game(seed, untidy=True))
    truth, game = film.truth, film.game
    assert truth.finished and sum(bool(turn.slip) for turn in truth.turns) >= 2
    degrees = [seat.degrees for seat in game.seats]
    assert sum((b - a) % 360 for a, b in zip(degrees, degrees[1:] + degrees[:1], strict=True)) == 360
    if game.table.piles in ("up", "down"):
        piles = Counter()
        for card in film.cards_at(film.seconds):
            lies = spot(film, card.name, film.seconds)
            piles[next((pile for pile in piles if math.dist(pile, lies) < 0.5), tuple(lies))] += 1
        pairs = [cards // game.rules.cards_a_turn for cards in piles.values()]
        assert sorted(pairs) == sorted(filter(None, truth.scores.values()))


@pytest.mark.parametrize("seed", range(12))
def test_any_try_can_be_cut_and_its_neighbours_are_still_seen(seed):
    game = random_game(seed, untidy=True)
    script = [action for action in game.script if not isinstance(action, Outage)]
    whole = Film(replace(game, script=script))
    i = random.Random(seed).choice([i for i, action in enumerate(script) if isinstance(action, Try)])
    script[i] = replace(script[i], cut=True)
    cut = Film(replace(game, script=script))
    lost = len(script[i].cards.split()) + bool(script[i].third) + hasattr(script[i].fault, "card")
    assert len(script[i].cards.split()) <= len(seen(whole, TurnedUp)) - len(seen(cut, TurnedUp)) <= lost
