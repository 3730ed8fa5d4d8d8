"""The plane, the names of places, and knocks, from outlines alone."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.fitting import fit_plane, sides
from calibration.knocks import find_knock
from calibration.places import place_names, rows_and_columns, together
from calibration.plane import project

SIZE = (1280, 720)
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def card(x, y, angle=0.0, height=1.4):
    cos, sin = math.cos(angle), math.sin(angle)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.5, height / 2)
    return corners @ np.array([[cos, sin], [-sin, cos]]) + (x, y)


def deal(rows, columns, seed=0, untidy=0.04, height=1.4):
    slip = np.random.default_rng(seed).normal(0, untidy, (rows, columns, 3))
    return np.array(
        [
            card((c - (columns - 1) / 2) * 1.3 + dx, (r - (rows - 1) / 2) * (height + 0.3) + dy, turn, height)
            for r in range(rows)
            for c, (dx, dy, turn) in enumerate(slip[r])
        ]
    )


def filmed(cards, tilt=0, roll=0, pan=0):
    def about(axis, degrees):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return np.roll([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], (axis, axis), (0, 1))

    pose = np.column_stack([about(0, -tilt)[:, :2], (0, 0, 15)])
    lens = np.array([[1200, 0, 640], [0, 1200, 360], [0, 0, 1]])
    return project(lens @ about(2, roll) @ about(1, pan) @ pose, cards)


@seeded
@given(st.integers(0, 50), st.integers(-10, 10), st.sampled_from([1.0, 1.4, 1.55]), st.integers(0, 99))
def test_cards_are_their_true_size_on_the_fitted_plane(tilt, roll, height, seed):
    seen = filmed(deal(4, 7, seed, height=height), tilt, roll)
    seen += np.random.default_rng(seed).normal(0, 0.7, seen.shape)
    plane = fit_plane(seen, SIZE, playing_cards=height > 1)
    assert sides(plane.to_table(seen)) == pytest.approx(np.tile((1, height), (28, 1)), rel=0.1)
    # A slight tilt hardly shows, so it is the foreshortening that is held to a tolerance.
    assert math.cos(math.radians(plane.tilt_degrees((0, 0)))) == pytest.approx(
        math.cos(math.radians(tilt)), rel=0.1
    )


@seeded
@given(st.integers(2, 6), st.integers(2, 10), st.integers(0, 45), st.integers(-12, 12), st.integers(0, 99))
def test_a_grid_is_numbered_from_the_top_left(rows, columns, tilt, roll, seed):
    seen = filmed(deal(rows, columns, seed), tilt, roll)
    found = rows_and_columns(fit_plane(seen, SIZE, True).to_table(seen))
    assert found == [(r + 1, c + 1) for r in range(rows) for c in range(columns)]


def test_holes_do_not_shift_the_columns():
    assert rows_and_columns(np.delete(deal(3, 4), [4, 6], axis=0))[4:6] == [(2, 2), (2, 4)]


def test_a_short_last_row_between_the_columns_is_still_a_row():
    cards = np.vstack([deal(2, 5), [card(-0.65, 2.55), card(0.65, 2.55)]])
    *full, (row, column), last = rows_and_columns(cards)
    assert (full[-1], row, last) == ((2, 5), 3, (3, column + 1))


@pytest.mark.parametrize(
    ("quarter_turns", "top_left"),
    [(0, "row 1, column 1"), (1, "row 3, column 1"), (2, "row 2, column 3"), (3, "row 1, column 2")],
)
def test_any_edge_can_be_row_one(quarter_turns, top_left):
    assert place_names(deal(2, 3), quarter_turns)[0] == top_left


def test_scattered_cards_get_short_names_that_do_not_depend_on_their_order():
    cards = np.array([card(2.1 * n % 7, 1.9 * (n // 3), angle=n * 0.9) for n in range(9)])
    names = place_names(cards)
    assert sorted(names) == [f"spot {n}" for n in range(1, 10)]
    assert place_names(cards[::-1]) == names[::-1]


def test_the_rest_of_the_pack_is_not_with_the_deal():
    centres = np.vstack([deal(3, 4), [card(6, 0)]]).mean(axis=1)
    assert together(centres).tolist() == [True] * 12 + [False]


@seeded
@given(st.integers(0, 99), st.sampled_from([0, 90, 180]), st.integers(-6, 6), st.integers(-5, 5))
def test_a_knock_is_followed_card_for_card_though_an_arm_hides_some(seed, quarter, roll, pan):
    cards = deal(4, 8, seed)
    before, after = filmed(cards, 25), filmed(cards, 25, quarter + roll, pan)
    knock = find_knock(before, np.delete(after, [8, 9, 10, 11, 16, 17], axis=0))
    assert np.abs(project(knock.homography, before) - after).max() < 4


def test_four_cards_knocked_by_one_column_are_not_taken_for_their_neighbours():
    cards = deal(1, 4, seed=3)
    knock = find_knock(filmed(cards), filmed(cards + np.array([1.3, 0])))
    assert knock.cards == 4


def test_cards_that_went_their_own_ways_were_not_knocked():
    cards = deal(3, 4)
    strewn = cards + np.random.default_rng(1).uniform(-0.8, 0.8, (12, 1, 2))
    assert find_knock(filmed(cards), filmed(strewn)) is None


def test_the_pictures_choose_between_knocks_that_fit_the_cards_equally():
    row = deal(1, 5, untidy=0.01)
    before, after = filmed(row[1:4]), filmed(row)
    for wanted in (row[:3], row[2:]):

        def agreement(homography, wanted=wanted):
            return -np.abs(project(homography, before) - filmed(wanted)).max()

        assert agreement(find_knock(before, after, agreement).homography) > -25
