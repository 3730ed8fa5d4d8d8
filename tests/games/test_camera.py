"""What befalls the camera and the light in the middle of a game."""

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.game import Deck
from pelman.simulator.script import Knock, Light, Outage, QuarterTurn, Try, Wait
from tests.games.table import EIGHT, TWELVE, camera, flags

BEN_WINS_ONE = {"Ann": 0, "Ben": 1}


def around(*mishaps):
    return [Try("7H KS"), *mishaps, Try("2D 2C"), Try("KD 7C")]


def test_a_knock_of_30_px_and_3_degrees_in_mid_turn_is_nobodys_fault(family):
    result = family.play(around(Knock((24, 18), 3, after=1.4)))
    assert (result["scores"], flags(result)) == (BEN_WINS_ONE, [])


def test_a_knock_with_four_cards_left_does_not_put_the_table_one_column_out(family):
    clearing = [Try(pair, look=0.5) for pair in ("7H 7C", "KS KD", "AH AS", "9H 9S")]
    script = [*clearing, Knock((55, 0), 0), Wait(1), Try("2D 4D"), Try("4C 4D")]
    result = family.play(script, TWELVE, pace=1.6, camera=camera(size=(800, 450), margin=1.3))
    assert result["scores"] == {"Ann": 4, "Ben": 1}


def test_places_keep_their_names_when_a_phone_turns_its_picture(family):
    result = family.play([Try("7H KS"), Wait(1), QuarterTurn(), Wait(2), Try("7C 7H")])
    assert [card["place"] for card in result["turns"][1]["cards"]] == ["row 2, column 2", "row 1, column 1"]


def test_a_warm_lamp_from_one_side_changes_nothing(family):
    lamp = Light(warmth=1, falloff=3, direction=0, after=1.4)
    assert family.play(around(lamp))["scores"] == BEN_WINS_ONE


def test_doubled_brightness_changes_nothing(family):
    assert family.play(around(Light(level=1.2)), light=Light(level=0.6))["scores"] == BEN_WINS_ONE


def test_hunting_focus_and_exposure_change_nothing(family):
    script = around(Outage("blurred", 0.8, after=0.8))
    assert family.play(script, camera=camera(drift=0.15, noise=5))["scores"] == BEN_WINS_ONE


def test_play_goes_on_after_the_lens_was_covered(family):
    assert family.play(around(Outage("covered", 3), Wait(4)))["scores"] == BEN_WINS_ONE


def test_frames_dropped_while_a_card_is_turned_lose_nothing(family):
    assert family.play(around(Outage("dropped", 0.8, after=0.6)))["scores"] == BEN_WINS_ONE


def test_a_time_lapse_of_one_frame_a_turn_is_followed(family):
    script = [Try("7H KS"), Try("2D 2C"), Try("KD 9S"), Try("7C 7H")]
    result = family.play(script, EIGHT, questions=2, camera=camera(time_lapse=True))
    assert result["scores"] == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize(
    "view",
    [
        pytest.param({"fps": 5}, id="5 fps"),
        pytest.param({"mirrored": True}, id="mirrored"),
        pytest.param({"tilt": 50, "roll": 5}, id="50 degrees"),
        pytest.param({"card_px": 55}, id="55 px"),
        pytest.param({"card_px": 85}, id="85 px"),
        pytest.param({"card_px": 130, "size": (960, 540)}, id="130 px"),
    ],
)
def test_cards_are_read_in_any_fair_view(family, view):
    assert family.play([Try("7H KS"), Try("2D 2C")], camera=camera(**view))["scores"] == BEN_WINS_ONE


def test_cards_400_px_wide_are_read(family):
    view = camera(size=(1920, 1080), card_px=400, fps=5)
    assert family.play([Try("7H 7C")], grid("7H KS 7C KD", gap=0.12), camera=view)["scores"]["Ann"] == 1


def test_a_reflection_over_one_index_does_not_stop_a_card_being_read(family):
    assert family.play([Try("7H KS"), Try("2D 2C")], deck=Deck(glossy=True))["scores"] == BEN_WINS_ONE
