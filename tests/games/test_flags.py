"""Every kind of flag: raised once, in time and at the right place."""

import pytest

from pelman.simulator.script import (
    Claim,
    Expose,
    Misplace,
    Move,
    Overlook,
    PutRight,
    Scramble,
    Swap,
    TakeBack,
    Try,
    Wait,
)
from tests.games.table import EIGHT, TWELVE, camera, flags

ROOMY = camera(size=(960, 540), margin=1.7)


def test_a_card_put_into_a_hole_is_flagged_within_two_seconds_and_clears_when_put_right(family):
    result = family.play([Try("7H 7C"), Try("KS 2D", fault=Misplace("KS", into="7H")), PutRight()])
    assert [(flag["kind"], flag["put_right"]) for flag in result["flags"]] == [("misplaced", True)]
    assert family.verdict.flag_delays[0] <= 2
    assert [line["event"] for line in family.lines if "flag" in line["event"]] == ["flag", "flag_cleared"]


def test_a_misplaced_card_turned_where_it_lies_has_that_place_from_then_on(family):
    script = [Try("KS 2D", fault=Misplace("2D")), Wait(1), Try("2D 7H"), Try("2C 2D")]
    result = family.play(script, camera=ROOMY)
    assert [(flag["kind"], flag["put_right"]) for flag in result["flags"]] == [("misplaced", False)]


@pytest.mark.parametrize(
    ("kind", "script"),
    [
        ("swapped", [Try("7H KD", fault=Swap()), Try("KS KD")]),
        ("moved", [Try("7H 7C"), Move("KS"), PutRight()]),
        ("exposed", [Try("7H KS", fault=Expose("2C")), Try("2D 2C")]),
        ("taken_back", [Try("7H KS", fault=TakeBack()), Try("2D 2C")]),
        ("false_claim", [Try("7H KS", fault=Claim()), Try("2D 2C")]),
        ("false_claim", [Try("7H KS", fault=Claim(given_back=True)), Try("2D 2C")]),
        ("missed_pair", [Try("7H 7C", fault=Overlook()), Try("2D 2C")]),
    ],
)
def test_a_fault_is_flagged_once_and_play_goes_on(family, kind, script):
    assert flags(family.play(script, EIGHT)) == [kind]
    assert family.verdict.flag_delays[0] <= 2


def test_many_cards_swept_apart_are_one_disruption(family):
    script = [Try("7H 9H"), Scramble("9S 4C AH 4D 7C KD"), Try("2D 2C")]
    assert flags(family.play(script, TWELVE, camera=camera(size=(960, 540), margin=2.2))) == ["disrupted"]
