"""Generated games are whole and fair: the referee, given faultless observations, agrees with their truth."""

import math

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import ANN_AND_BEN, Camera, Game
from pelman.simulator.scripting.players import Habits, play
from pelman.simulator.trial import watch_film
from pelman.simulator.variety import FAULTS, random_game
from pelman.simulator.verdict import judge
from referee.observations import Moved, PutDown, TurnedUp

SEEDS = range(12)


@pytest.fixture(scope="module")
def films():
    return [Film(random_game(seed)) for seed in SEEDS]


def test_a_seed_always_gives_the_same_game(films):
    assert Film(random_game(3)).truth == films[3].truth != films[4].truth


@pytest.mark.parametrize("kind", FAULTS)
def test_the_players_can_plant_every_kind_of_fault(kind):
    deal = grid("7H KS 2D 9S 4C AH\nAS 9H 2C 4D 7C KD\n3S QH 5D QC 3H 5C")
    script = play(deal, ANN_AND_BEN, Habits(memory=0.4, faults=(kind,)), seed=0)
    film = Film(Game(deal, script, camera=Camera(margin=2.5)))
    assert [flag.kind for flag in film.truth.flags] == [kind]
    assert judge(film.truth, watch_film(film, ideal=True)).errors == []


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_is_played_out_and_the_referee_agrees_with_its_truth(films, seed):
    film = films[seed]
    assert film.truth.finished
    assert sum(film.truth.scores.values()) * film.settings.cards_a_turn == film.truth.cards
    assert judge(film.truth, watch_film(film, ideal=True)).errors == []


def test_no_card_strays_half_a_width_unless_a_fault_is_planted(films):
    for film in (film for film in films if not film.truth.flags):
        dealt, *play = film.observations
        places = {place.card: place.at for place in dealt.places}
        for seen in play:
            if isinstance(seen, PutDown | Moved):
                assert math.dist(seen.at, places[seen.card]) < 0.391
                places[seen.card] = seen.at
        assert any(isinstance(seen, TurnedUp) for seen in play)
