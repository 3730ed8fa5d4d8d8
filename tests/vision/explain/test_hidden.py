"""Which backs the explainer cannot vouch for, from evidence alone."""

from referee.observations import Hidden, Moved
from tests.vision.explain.table import Table


def test_backs_under_an_arm_are_reported_hidden_until_they_show():
    table = Table().arm("1,1", "1,2", then=1).arm(then=0.5)
    assert [each.cards for each in table.events if isinstance(each, Hidden)] == [(), (0, 1), ()]


def test_no_back_is_vouched_for_across_a_gap_between_looks():
    table = Table()
    table.t += 1.5
    _, during, after = (each for each in table.wait(1).events if isinstance(each, Hidden))
    assert (during.cards, during.since, after.cards) == (tuple(range(8)), 1.0, ())


def test_in_a_time_lapse_every_back_is_reported_hidden_once():
    hidden = [each.cards for each in Table(fps=1.5).wait(20).events if isinstance(each, Hidden)]
    assert hidden == [(), tuple(range(8))]


def test_a_back_is_not_vouched_for_while_a_sleeve_passed_for_its_face():
    table = Table().face("1,2.02", "p9", log_odds=1.7, then=2).lift("1,2.02", then=3)
    *_, hidden, shown = (each for each in table.events if isinstance(each, Hidden))
    assert (hidden.cards, hidden.since, shown.cards, shown.t > 3) == ((1,), 1.0, (), True)


def test_a_back_that_has_moved_is_out_of_sight_until_its_move_is_told():
    table = Table().lift("1,2").back("3,2", then=4)
    *_, moved, shown = (each for each in table.events if isinstance(each, Hidden | Moved))
    assert (type(moved), shown.cards) == (Moved, ())


def test_a_back_that_is_tilted_in_full_view_is_not_vouched_for():
    table = Table().lift("1,2", then=0).back("1.12,2", then=1).lift("1.12,2", then=0).back("1,2", then=1)
    assert [each.cards for each in table.events if isinstance(each, Hidden)] == [(), (1,), (), (1,), ()]
