"""No verdict contradicts the truth. `benchmarks/verdicts.py` asks the same of many more games."""

from dataclasses import replace

import pytest

from pelman.simulator.audit import audit, from_pixels
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game
from pelman.simulator.script import Exchange, Peek, Try, Wait
from pelman.simulator.variety import random_game
from referee.observations import Hidden, TurnedUp

QUARRELS = Game(
    grid("7H KS 2D 9C\n7C KD 2S 9H"),
    [Try("7H KS"), Try("2D 9H"), Exchange("7H 2D"), Peek("9C"), Try("2D KD"), Wait(2)],
    camera=Camera((640, 360), fps=10, margin=0.6),
)


@pytest.mark.parametrize("seed", range(8))
def test_no_verdict_of_a_meddled_game_contradicts_the_truth(seed):
    film = Film(random_game(seed, meddling=True))
    found = audit(film, film.observations)
    assert found.contradictions == []
    assert found.claims["stayed"] and found.claims["won"]


def test_from_pixels_an_exchange_is_flagged_and_a_peek_is_not_vouched_for():
    film = Film(QUARRELS)
    found = audit(film, *from_pixels(film))
    assert (found.contradictions, found.swaps) == ([], {"at once": 1})
    assert found.claims["stayed"] > 8


def test_the_audit_catches_a_referee_that_vouches_for_what_was_hidden():
    film = Film(QUARRELS)
    log = [replace(each, cards=()) if isinstance(each, Hidden) else each for each in film.observations]
    assert sum(each.startswith("stayed") for each in audit(film, log).contradictions) == 3


def test_the_audit_catches_a_false_accusation():
    film = Film(replace(QUARRELS, script=[Try("7H 9H"), Try("7H KD"), Wait(2)]))
    log = list(film.observations)
    _, second, third, _ = (each for each in log if isinstance(each, TurnedUp))
    log[log.index(third)] = replace(third, reading=second.reading)
    assert {each.split()[0] for each in audit(film, log).contradictions} >= {"flag", "other_face"}
