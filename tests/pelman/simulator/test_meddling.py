"""What is done to face-down cards, what can be known of it, and where each card really lies."""

import math

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Game
from pelman.simulator.script import Cover, Exchange, Nudge, Peek, Try, Uncover, Wait
from pelman.simulator.variety import random_game
from referee.observations import Hidden, Moved, TurnedUp, ViewBack, ViewLost


def shoot(*script):
    return Film(Game(grid("7H KS 2D\n2C 7C KD"), script))


def cards(film, t):
    return {card.name: card for card in film.cards_at(t)}


@pytest.mark.parametrize(
    ("view", "told", "number"),
    [("hands", [Hidden, Hidden], 5), ("followed", [Moved, Moved], 0), ("unseen", [ViewLost, ViewBack], 5)],
)
def test_exchanged_cards_change_places_and_numbers_too_unless_they_were_followed(view, told, number):
    film = shoot(Exchange("7H KD", view))
    before, after = cards(film, 0), cards(film, film.seconds)
    assert (after["7H"].at, after["KD"].at) == (before["KD"].at, before["7H"].at)
    assert (before["7H"].number, after["7H"].number) == (0, number)
    assert [type(each) for each in film.observations[2:]] == told


def test_an_exchange_is_a_fault_from_when_a_face_gives_it_away():
    film = shoot(Try("7H KS"), Exchange("7H KD"), Try("2D KS"), Try("KD 2C"))
    [flag], [exchange] = film.truth.flags, film.handlings
    assert (flag.kind, flag.t) == ("swapped", pytest.approx(exchange.start, abs=0.01))
    assert flag.by == pytest.approx(film.truth.turns[2].cards[0].t, abs=0.3)


def test_an_exchange_of_cards_never_seen_is_no_fault_that_anyone_can_know():
    film = shoot(Exchange("7H KD"), Try("KD 2C"))
    assert (film.truth.flags, [each.kind for each in film.handlings]) == ((), ["exchanged"])


def test_a_peek_tilts_the_card_and_leaves_it_as_it_lay():
    film = shoot(Peek("KS"))
    [peek] = film.handlings
    flat, tilted = cards(film, 0)["KS"], cards(film, (peek.start + peek.end) / 2)["KS"]
    assert tilted.side == "down" and math.dist(*tilted.corners_px[:2]) < 0.8 * math.dist(*flat.corners_px[:2])
    assert cards(film, film.seconds)["KS"].at == flat.at and not film.truth.turns


@pytest.mark.parametrize("script", [[Peek("KS")], [Nudge("KS", True)], [Cover("KS"), Wait(1), Uncover()]])
def test_a_card_out_of_sight_is_reported_hidden_until_it_is_back(script):
    assert [each.cards for each in shoot(*script).observations if isinstance(each, Hidden)] == [(), (1,), ()]


@pytest.mark.parametrize("seed", range(12))
def test_in_a_meddled_game_every_face_shows_where_the_truth_has_its_card(seed):
    film = Film(random_game(seed, meddling=True))
    assert film.truth.finished and "exchanged" in {each.kind for each in film.handlings}
    for seen in (each for each in film.observations if isinstance(each, TurnedUp)):
        [card] = [card for card in film.cards_at(seen.t) if card.number == seen.card]
        assert card.face == seen.reading.odds[0][0] and math.dist(card.at, seen.at) < 0.5
