from dataclasses import replace

from pelman.simulator.demo import demo_film, short_film
from pelman.simulator.film import Film
from tests.games.table import flags


def test_the_short_game_is_refereed_without_a_fault(family):
    assert family.watch(short_film())["winners"] == ["Ben"]


def test_the_demo_is_refereed_without_a_fault_on_a_machine_that_manages_six_frames_a_second(family):
    game = demo_film().game
    result = family.watch(Film(replace(game, camera=replace(game.camera, fps=6))))
    assert (flags(result), result["winners"]) == (["misplaced", "swapped"], ["Ann"])
    assert [line["event"] for line in family.lines].count("out_of_turn") == 1
