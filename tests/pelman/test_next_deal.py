"""What is a deal, and what only looks like one. The tracker is a script of what it reports when."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.plane import Plane
from pelman.next_deal import NextDeal
from referee.observations import Dealt, Gone, Place, Point, PutDown, Reading, TurnedUp
from vision.frames.frame import Frame
from vision.scene import Outline, Scene

BLANK = np.zeros((1, 1, 3), np.uint8)
PILES = [(-6, 0), (6, 0), (0, -5), (0, 5)]
HERE = Point(0, 0)


def rows(cards, top=0):
    return [(1.3 * (card % 4), top + 1.7 * (card // 4)) for card in range(cards)]


def dealt(t, spots):
    return Dealt(t, tuple(Place(card, Point(*spot), f"spot {card}") for card, spot in enumerate(spots)))


def miss(t):
    up = [TurnedUp(t + card, card, HERE, Reading()) for card in (0, 1)]
    return [*up, PutDown(t + 2, 0, HERE), PutDown(t + 3, 1, HERE)]


class Watch:
    def __init__(self, *script, last_deal=12, hidden_until=0):
        self.trackers = 0
        self._due, self._hidden_until, self._t = list(script), hidden_until, 0
        next_deal = NextDeal(self._new_tracker, last_deal)
        heard = ((t, next_deal.see(Frame(BLANK, t))) for t in np.arange(0, 60, 0.5).tolist())
        self.began, self.told = next((each for each in heard if each[1]), (None, []))

    def see(self, frame):
        self._t = frame.t
        seen = [each for each in self._due if each.t <= frame.t]
        self._due = self._due[len(seen) :]
        return seen

    def scene(self):
        return Scene(
            (Outline(0, np.zeros((4, 2)), "down", self._t >= self._hidden_until),), Plane(np.eye(3), 1.4)
        )

    def _new_tracker(self):
        self.trackers += 1
        return self


def test_piles_are_no_deal_however_long_they_lie_and_whenever_they_are_seen():
    assert Watch(dealt(0.5, PILES[:2]), dealt(10, PILES)).began is None


def test_pairs_that_lay_side_by_side_as_the_game_ended_are_no_deal():
    assert Watch(dealt(0.5, rows(4)), dealt(1.5, rows(6)), dealt(9, rows(7))).began is None


def test_a_deal_is_real_once_it_has_stopped_growing():
    watch = Watch(dealt(0.5, PILES[:2]), *(dealt(10 + cards, rows(cards)) for cards in range(2, 13)))
    assert (watch.began, watch.told) == (24, [dealt(22, rows(12))])


def test_a_smaller_deal_than_the_last_must_lie_for_longer():
    assert Watch(dealt(10, rows(8))).began == 15


def test_a_deal_under_the_dealers_arms_is_waited_for():
    assert Watch(dealt(10, rows(12)), hidden_until=20).began == 20


def test_the_spots_of_old_pairs_can_be_dealt_to_once_they_have_been_bare():
    assert Watch(dealt(0.5, rows(6)), dealt(10, rows(2)), dealt(12, rows(8))).began == 17


def test_a_card_turned_at_once_begins_the_game_and_is_not_lost():
    script = [dealt(10, rows(8)), *miss(10.5)]
    watch = Watch(*script)
    assert (watch.began, watch.told) == (10.5, script[:2])


def test_cards_that_lay_there_all_along_are_a_deal_once_a_miss_is_played_on_them():
    script = [dealt(0.5, rows(8)), *miss(20)]
    watch = Watch(*script)
    assert (watch.began, watch.told) == (23, script)


def test_or_once_a_pair_is_found_among_them():
    def turned(*faces):
        return [TurnedUp(20 + card, card, HERE, Reading(((face, 0.9),))) for card, face in enumerate(faces)]

    assert Watch(dealt(0.5, rows(8)), *turned("7H", "7S")).began == 21
    assert Watch(dealt(0.5, rows(8)), *turned("7H", "KH")).began is None


def test_the_first_deal_of_the_evening_is_not_waited_for():
    assert Watch(dealt(0.5, rows(4)), last_deal=0).began == 0.5


def test_turning_over_a_pile_is_not_play_and_the_table_is_looked_at_afresh():
    watch = Watch(dealt(0.5, PILES[:3]), *miss(5), dealt(20, rows(12)))
    assert (watch.trackers, watch.told) == (2, [dealt(20, rows(12))])


def test_nor_is_turning_over_old_pairs_and_gathering_them():
    shown = [TurnedUp(5 + card, card, HERE, Reading()) for card in range(6)]
    watch = Watch(dealt(0.5, rows(6)), *shown, *(Gone(12, card) for card in range(6)))
    assert (watch.trackers, watch.began) == (2, None)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(4, 52), st.integers(0, 52), st.integers(0, 4), st.sampled_from([0.5, 3, 10]))
def test_whatever_is_dealt_and_played_on_is_told_whole(cards, last_deal, piles, thinking):
    deal = dealt(10, rows(cards, top=8))
    watch = Watch(dealt(0.5, PILES[:piles]), deal, *miss(10 + thinking), last_deal=last_deal)
    assert watch.told == [deal, *(each for each in miss(10 + thinking) if each.t <= watch.began)]
