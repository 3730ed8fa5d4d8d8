"""Bearings, from maps drawn by hand: no nets and no films."""

import math
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.plane import Plane
from referee.observations import Carried, Gone, Moved, Point, Reached, Reading, TurnedUp
from vision.area import CELL_PX, Area
from vision.evidence import BACK, COVER, FACE, Evidence, Uppermost
from vision.explain.bearings import Bearings
from vision.frames.frame import Frame
from vision.measure.arms import ArmFinder
from vision.measure.stirs import Stirs
from vision.nets.locator import CARD_PX

AREA = Area(np.array([-8.0, -6.0]), (16 * CARD_PX, 12 * CARD_PX))
PLANE = Plane(np.array([[50.0, 0, 400], [0, 50, 300], [0, 0, 1]]), 1.4)
PLACES = {0: (-2, -1), 1: (2, -1), 2: (-2, 1), 3: (2, 1)}
RED, BLUE = (3.5, 3.5, 5.2), (5.2, 4, 3.5)


def outline(at):
    return np.array([(-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7)]) + at


class Scene:
    def __init__(self):
        self.bearings = Bearings(AREA, np.array(list(PLACES.values()), float))
        self.arm_finder, self.stirs, self.prints = ArmFinder(AREA), Stirs(), {}
        self.lying = {card: outline(at) for card, at in PLACES.items()}
        self.things, self.lifted, self.t, self.said = [], set(), 0.0, []
        self.shadow = 0  # columns of cells
        self.look(times=30)

    def look(self, *events, arm=None, colour=RED, times=1):
        marks = np.zeros(np.array(AREA.size_px[::-1]) // CELL_PX, np.uint8)
        marks[AREA.mask([corners for card, corners in self.lying.items() if card not in self.lifted])] = BACK
        for at, mark in self.things:
            marks[AREA.mask([outline(at)])] = mark
        if arm:
            ends = [
                tuple(int(cell) for cell in (np.array(end) - AREA.origin) * CARD_PX / CELL_PX) for end in arm
            ]
            cv2.line(marks, *ends, COVER, 9)
        levels = np.full((*marks.shape, 3), 4.5, np.float32)
        for at, seed in self.prints.items():
            pile = AREA.mask([outline(at)])
            levels[pile] += np.random.default_rng(seed).normal(0, 0.2, (pile.sum(), 1))
        levels[:, : self.shadow] -= 0.4
        levels[marks == COVER] = colour
        for _ in range(times):
            self.t += 0.12
            frame = Frame(np.empty((600, 800, 3), np.uint8), self.t)
            chart = SimpleNamespace(uppermost=marks.repeat(2, axis=0).repeat(2, axis=1))
            look = SimpleNamespace(frame=frame, chart=chart, glance=levels, plane=PLANE)
            arms = self.arm_finder.arms(look, list(self.lying.values()))
            seen = Evidence(
                self.t, Uppermost(marks, AREA), (), {}, arms, self.stirs.note(levels, marks, self.t)
            )
            self.said += self.bearings.take(seen, dict(self.lying), set(), list(events))
        return self

    def turn(self, card, shoulder, colour=RED):
        at = PLACES[card]
        self.look(arm=(at, shoulder), colour=colour, times=3)
        return self.look(TurnedUp(self.t, card, Point(*at), Reading()), times=1).look(times=10)

    def take(self, card, way, shoulder, prints=(), shadow=0):
        """The tracker reports a card gone only after the hand has left with it."""
        self.look(arm=(np.add(PLACES[card], (0.7, 0.7)), shoulder))
        self.lifted.add(card)
        for hand in way:
            self.look(arm=(hand, shoulder))
        del self.lying[card]
        self.prints, self.shadow = self.prints | dict(prints), shadow
        return self.look(Gone(self.t, card)).look(times=25)

    def of(self, kind):
        return [each for each in self.said if isinstance(each, kind)]


@pytest.mark.parametrize("shoulder", [(-11, 0), (11, 2), (3, 10), (-4, -10)])
def test_an_arm_is_traced_to_its_side_of_the_table_whichever_card_it_turns(shoulder):
    scene = Scene().turn(0, shoulder).turn(3, shoulder)
    for reached in scene.of(Reached):
        way = complex(*reached.shoulder) / complex(*shoulder)
        assert abs(math.degrees(np.angle(way))) < 10
    assert len(scene.of(Reached)) == 2


def test_a_card_turned_with_no_arm_in_view_has_no_bearing():
    assert Scene().look(TurnedUp(0, 0, Point(-2, -1), Reading())).of(Reached) == []


def test_a_mug_beside_a_card_is_no_arm():
    scene = Scene()
    scene.things = [((-3, -1), COVER), ((-3, -2), COVER)]
    assert scene.look(times=40).look(TurnedUp(0, 0, Point(-2, -1), Reading())).of(Reached) == []


def test_a_sleeve_keeps_its_number_and_another_gets_its_own():
    scene = Scene().turn(1, (-11, 0), RED).turn(3, (-11, 0), BLUE).turn(1, (-11, 1), RED)
    assert [each.sleeve for each in scene.of(Reached)] == [0, 1, 0]


def test_a_pair_goes_to_the_pile_where_the_hand_stops_and_not_to_one_that_it_passes():
    scene = Scene()
    scene.things = [((0, 3), FACE), ((-5, 3), BACK)]
    scene.look(times=30).take(3, [(0, 3), (-3, 3), (-5, 3), (-5, 3), (-5, 3)], (-2, 11))
    (carried,) = scene.of(Carried)
    assert (math.dist(carried.to, (-5, 3)) < 0.5, carried.out_of_view) == (True, False)


def with_two_piles():
    scene = Scene()
    scene.things, scene.prints = [((0, 3), BACK), ((-7.6, 3), BACK)], {(0, 3): 1, (-7.6, 3): 2}
    return scene.look(times=30)


def test_a_pair_went_to_the_pile_that_changed_though_it_is_half_out_of_view_and_the_hand_was_lost():
    scene = with_two_piles().take(3, [(0, 3), (0, 3)], (-2, 11), prints={(-7.6, 3): 3})
    (carried,) = scene.of(Carried)
    assert (math.dist(carried.to, (-7.6, 3)) < 0.5, carried.out_of_view) == (True, False)


def test_a_pile_that_a_hand_only_sweeps_past_is_not_sure():
    (carried,) = with_two_piles().take(3, [(1, 2), (0, 3), (0, 5)], (0, 11)).of(Carried)
    assert not carried.sure


def test_a_face_that_is_slid_to_the_next_place_is_followed_to_its_pile_later():
    scene = with_two_piles().turn(3, (-2, 11))
    scene.lying[3] = outline((3.2, 1))
    scene.look(Moved(scene.t, 3, Point(3.2, 1))).look(times=30)
    (carried,) = scene.take(3, [(1, 2), (0, 3)], (-2, 11), prints={(0, 3): 3}).of(Carried)
    assert math.dist(carried.to, (0, 3)) < 0.5


def test_a_pile_that_has_changed_under_the_hand_is_sure():
    scene = with_two_piles().take(3, [(1, 2), (0, 3)], (-2, 11), prints={(0, 3): 3})
    (carried,) = scene.of(Carried)
    assert (math.dist(carried.to, (0, 3)) < 0.5, carried.sure) == (True, True)


def test_the_edge_of_a_shadow_on_a_pile_is_no_change():
    shadow = round(-AREA.origin[0] * CARD_PX / CELL_PX)
    (carried,) = with_two_piles().take(3, [(4, 1), (6.5, 1)], (11, 1), shadow=shadow).of(Carried)
    assert carried.out_of_view


def test_with_no_pile_in_view_the_way_out_is_given():
    (carried,) = Scene().take(3, [(4, 1), (6.5, 1)], (11, 1)).of(Carried)
    assert (carried.to.x > 5, carried.out_of_view) == (True, True)


def test_a_card_that_is_held_up_and_then_laid_down_is_not_carried_off():
    scene = Scene()
    scene.lying[0] = outline((-2, -3))
    scene.look(TurnedUp(scene.t, 0, Point(-2, -3), Reading())).look(arm=((-2, -2), (-11, 0)), times=6)
    scene.lying[0] = outline(PLACES[0])
    scene.look(Moved(scene.t, 0, Point(*PLACES[0])), arm=((-2, -1), (-11, 0))).look(times=30)
    assert scene.of(Carried) == []
