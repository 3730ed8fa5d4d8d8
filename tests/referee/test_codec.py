import json

import numpy as np
import pytest

from referee.log.codec import decode_event, decode_ruling, decode_settings, encode_event
from referee.observations import Point, PutDown
from referee.rulings import TurnIs
from referee.settings import Refused


def test_a_ruling_from_the_page_takes_the_games_time():
    assert decode_ruling({"type": "turn_is", "player": "Ben", "t": 999}, 4.5) == TurnIs(4.5, "Ben")


def test_numpy_numbers_are_saved_as_plain_ones():
    event = PutDown(np.float64(1), np.int64(2), Point(np.float32(0.5), np.float32(2)), np.bool_(True))
    assert decode_event(json.loads(json.dumps(encode_event(event)))) == PutDown(1, 2, Point(0.5, 2))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "Expected an object"),
        ({"type": "gone", "card": 1}, "type is one of"),
        ({"type": ["undo"]}, "type is one of"),
        ({"type": "turn_is"}, "'player' is missing"),
        ({"type": "pause", "why": 1}, "no field 'why'"),
        ({"type": "turn_is", "player": 3}, "must be text"),
        ({"type": "turn_is", "player": "x" * 201}, "at most 200"),
        ({"type": "see_face", "card": True}, "whole number"),
        ({"type": "see_face", "card": 1.5}, "whole number"),
        ({"type": "see_face", "card": 10**400}, "whole number"),
        ({"type": "correct_turn", "turn": 1, "matched": "yes"}, "true or false"),
        ({"type": "decide", "flag": "a", "choice": "b", "cards": [1] * 1001}, "at most 1000"),
    ],
)
def test_anything_but_a_well_formed_ruling_is_refused(data, reason):
    with pytest.raises(Refused, match=reason):
        decode_ruling(data, 0.0)


@pytest.mark.parametrize(
    "data",
    [
        None,
        {},
        {"players": "Ann"},
        {"players": ["Ann"], "deck": []},
        {"players": ["A"], "clock": float("nan")},
    ],
)
def test_damaged_settings_are_refused(data):
    with pytest.raises(Refused):
        decode_settings(data)
