"""A recording of several games, on ideal observations."""

from types import SimpleNamespace

import pytest

from pelman.commands.watch import account
from pelman.simulator.deals import grid
from pelman.simulator.game import Game
from pelman.simulator.night import SMALL, Night, two_games
from pelman.simulator.script import Try
from pelman.simulator.trial import IdealTracker, blank_frames, watch_film
from pelman.splitting import Splitter
from referee.observations import Carried, Reached
from referee.settings import Settings


def lines_of(night, until=float("inf")):
    bare_table = SimpleNamespace(observations=[], plane_at=night.plane_at, opening_plane=night.opening_plane)
    trackers = map(IdealTracker, [*night.films, bare_table])
    splitter = Splitter(night.settings, new_tracker=lambda *_: next(trackers))
    lines = [line for frame in blank_frames(night) if frame.t < until for line in splitter.see(frame)]
    return [*lines, splitter.result()]


def results(lines):
    return [(line["scores"], line["finished"]) for line in lines if line["event"] == "result"]


def night_led_by(*starters):
    tries = [Try("7H KS"), Try("7H 7C"), Try("KS KD"), Try("2D 2C")]
    rules = [Settings(("Ann", "Ben"), first=name) for name in starters]
    return Night([Game(grid("7H KS 2D\n2C 7C KD"), tries, each, camera=SMALL) for each in rules])


def test_each_game_has_its_result_and_the_last_line_is_the_last_games():
    lines = lines_of(two_games())
    assert results(lines) == [({"Ann": 2, "Ben": 1}, True), ({"Ann": 0, "Ben": 3}, True)]
    events = [line["event"] for line in lines]
    assert (events[events.index("result") + 1], events[-1]) == ("new_game", "result")
    assert [line["t"] for line in lines] == sorted(line["t"] for line in lines)
    assert "Game 2 is dealt. Ben starts." in account(lines[events.index("new_game")])


def test_one_game_is_told_just_as_if_no_other_were_looked_for():
    night = night_led_by("Ann")
    assert lines_of(night) == watch_film(night.films[0], ideal=True)


def test_a_deal_that_nobody_plays_is_no_game():
    night = two_games()
    lines = lines_of(night, until=night.films[1].truth.turns[0].cards[0].t + 0.5)
    assert results(lines) == [({"Ann": 2, "Ben": 1}, True)]
    assert "new_game" not in [line["event"] for line in lines]


@pytest.mark.parametrize("second", ["Ann", "Ben"])
def test_the_first_arm_tells_who_starts_a_later_game(second):
    other = {"Ann": "Ben", "Ben": "Ann"}[second]
    result = lines_of(night_led_by("Ann", second))[-1]
    assert (result["scores"], result["sure"]) == ({second: 0, other: 3}, True)


def test_where_arms_tell_nothing_the_lead_moves_on_and_the_account_says_that_it_is_not_sure():
    night = night_led_by("Ann", "Ben")
    for film in (night, *night.films):
        film.observations = [each for each in film.observations if not isinstance(each, Reached | Carried)]
    first, second = (line for line in lines_of(night) if line["event"] == "result")
    assert (first["sure"], second["sure"], second["scores"]) == (True, False, {"Ann": 3, "Ben": 0})
    assert "not sure" not in account(first)
    assert account(second).endswith("count the piles:\n  I could not see who started, and took it to be Ben.")
