"""What the camera cannot know, the players settle with one tap."""

from pelman.simulator.script import Misplace, Try, Wait
from referee.rulings import TurnWas
from tests.games.table import EIGHT


def test_one_tap_mends_a_turn_played_out_of_order(family):
    game = family.referee(family.film([Try("7H KS"), Try("2D 2C", out_of_turn=True)]))
    game.add(TurnWas(game.now, game.view().turns[-1].id, "Ann"))
    assert (game.view().scores, game.view().player) == ({"Ann": 1, "Ben": 0}, "Ann")


def test_after_a_miss_cut_from_the_film_the_arms_tell_whose_the_later_pairs_are(family):
    script = [Try("7H KS"), Try("9S 2C", cut=True), Try("7C 7H"), Try("KD KS")]
    game = family.referee(family.film(script, EIGHT))
    assert game.view().scores == {"Ann": 2, "Ben": 0}
    assert {flag.kind for flag in game.record().flags} <= {"question"}


def test_a_pair_taken_while_the_film_was_cut_is_still_scored(family):
    script = [Try("7H KS"), Try("2D 2C", cut=True), Wait(2), Try("7C 7H")]
    assert family.play(script, EIGHT, questions=1)["scores"] == {"Ann": 0, "Ben": 2}


def test_a_tapped_place_tells_that_its_card_went_elsewhere(family):
    script = [Try("7H 7C"), Try("KS 2D", fault=Misplace("KS", into="7H"))]
    game = family.referee(family.film(script))
    [flag] = game.view().flags
    history = game.place_history(game.card_at(flag.at))
    assert [moment.kind for moment in history.moments] == ["dealt", "turned", "put_down"]
    assert "row 1, column 2" in history.verdict
