"""Each way of being wrong is noticed, and named once."""

import math

import pytest

from pelman.simulator.demo import short_film
from pelman.simulator.trial import watch_film
from pelman.simulator.verdict import judge

FILM = short_film()


@pytest.fixture
def lines():
    return watch_film(FILM, ideal=True)


def flag_line(lines):
    return next(line for line in lines if line["event"] == "flag")


def test_a_right_account_has_no_errors(lines):
    verdict = judge(FILM.truth, lines)
    assert (verdict.errors, len(verdict.flag_delays), len(verdict.reveal_delays)) == ([], 1, 8)


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda result: result["turns"].pop(1), "turn 2 (KS 2D"),
        (lambda result: result["turns"].insert(1, result["turns"][0]), "invented"),
        (lambda result: result["turns"].append(result["turns"][0]), "invented"),
        (lambda result: result["turns"][0].update(player="Ben"), "went to Ben"),
        (lambda result: result["turns"][0].update(matched=False), "called a miss"),
        (lambda result: result["turns"][0]["cards"][0].update(rank="8"), "7H read as 8"),
        (lambda result: result["turns"][0]["cards"][0].update(rank=None), "7H read as None"),
        (lambda result: result.update(scores={"Ann": 2, "Ben": 1}), "scores"),
        (lambda result: result.update(finished=False), "finished"),
        (lambda result: result["flags"].clear(), "not in the result"),
        (lambda result: result["flags"][0].update(put_right=False), "put_right"),
        (lambda result: result["flags"].append({**result["flags"][0], "kind": "moved"}), "false moved"),
    ],
)
def test_one_slip_in_the_result_is_one_error(lines, spoil, error):
    spoil(lines[-1])
    [found] = judge(FILM.truth, lines).errors
    assert error in found


@pytest.mark.parametrize("change", [{"t": 20.0}, {"at": [0, 0]}, {"kind": "moved"}])
def test_a_flag_that_is_late_or_elsewhere_or_of_another_kind_is_both_a_miss_and_false(lines, change):
    flag_line(lines).update(change)
    verdict = judge(FILM.truth, lines)
    assert (len(verdict.missed_faults), len(verdict.false_flags)) == (1, 1)


def test_a_question_is_counted_but_is_no_error(lines):
    verdict = judge(FILM.truth, [{**flag_line(lines), "kind": "question"}, *lines])
    assert (verdict.questions, verdict.errors) == (1, [])


def test_a_reveal_never_announced_has_no_end_to_its_delay(lines):
    lines.remove(next(line for line in lines if line["event"] == "reveal"))
    assert judge(FILM.truth, lines).reveal_delays[0] == math.inf
