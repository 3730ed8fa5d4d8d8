"""Any two cards that change places raise `swapped`, and nothing else does."""

import pytest

from referee.observations import Hidden, Mistook, Reading, ViewBack, ViewLost
from referee.rulings import Pause, Resume
from referee.settings import Settings
from tests.referee.table import Table, deal, reading, spot
from tests.referee.test_disputes import PICTURES, hide, watched


def exchange(table, a, b):
    return hide(table, a, b).swap_unseen(a, b)


def seen_and_exchanged(*layout, **settings):
    return exchange(watched(*layout, **settings).miss().miss("1,3", "1,4"), "1,1", "1,3")


def choices(flag):
    return [offer.choice for offer in flag.offers]


@pytest.mark.parametrize("table", [seen_and_exchanged, lambda: seen_and_exchanged(PICTURES, deck="pictures")])
def test_two_backs_exchanged_by_two_hands_are_flagged_with_the_moment(table):
    (flag,) = table().turn("1,1", then=2).view.flags
    assert flag.sentence == (
        "The cards at row 1, column 3 and row 1, column 1 seem to have changed places. "
        "It can have happened at 0:13."
    )
    assert [(each.t, each.until) for each in flag.moments] == [pytest.approx((13.8, 15.3))]


def test_a_swap_that_may_not_have_been_part_of_a_turn_blames_nobody():
    table = watched().miss("1,1", "2,4").send(ViewLost).wait(3).send(ViewBack).wait()
    (flag,) = table.swap_unseen("1,1", "2,4").turn("1,1").view.flags
    assert [each.sentence for each in flag.moments] == [
        "The cards of that turn were put back.",
        "I could not see the table.",
    ]
    assert flag.turn is None
    assert [offer.asks for offer in flag.offers if offer.choice == "deliberate"] == ["player"]


def test_the_hand_of_the_player_who_finds_a_swap_is_no_suspect():
    table = watched().miss("1,1", "2,4").swap_unseen("1,1", "2,4")
    table.send(Hidden, (0, 9), table.t - 0.4).wait(0.6).send(Hidden, (), table.t)
    assert table.turn("1,1").view.flags[0].turn == table.turn_id(1)


def test_a_card_may_be_turned_over_in_a_pause_to_make_sure():
    table = seen_and_exchanged().send(Pause).turn("1,1").back().send(Resume).wait()
    assert (table.raised, table.turns) == (["swapped"], "Ann- Ben-")


def test_the_other_half_of_a_swap_raises_no_second_flag():
    table = seen_and_exchanged().miss("1,1", "1,5").miss("1,3", "1,6")
    assert (table.raised, table.ranks[2:]) == (["swapped"], [["2", "4"], ["7", "J"]])


def test_a_face_that_never_lay_still_is_evidence_enough_when_its_partner_bears_it_out():
    table = watched().turn("1,1", reads=reading("7H", 0.89)).turn("2,4").back().swap_unseen("1,1", "2,4")
    assert table.turn("1,1").raised == ["swapped"]


def test_a_swap_with_a_card_that_was_never_read_names_one_place_until_the_other_shows():
    table = watched().turn("1,1").turn("2,4", reads=Reading()).back().swap_unseen("1,1", "2,4").miss()
    (flag,) = table.view.flags
    assert flag.sentence.startswith("The card at row 1, column 1 is not the one that was seen there.")
    assert "put_back" not in choices(flag)
    (flag,) = table.miss("2,4", "1,3").game.record().flags
    assert (table.raised, {place.at for place in flag.places}) == (["swapped"], {spot("1,1"), spot("2,4")})


def test_tiles_that_were_shown_in_the_air_are_flagged_once_the_pictures_are_told_apart():
    table = watched(PICTURES, deck="pictures").miss("2,4", "2,2").turn("1,1").turn("1,4", reads=Reading())
    table.back().swap_unseen("1,1", "1,4").miss("1,1", "1,3").miss("1,4", "2,3")
    (flag,) = table.game.record().flags
    assert (flag.kind, flag.turn) == ("swapped", table.turn_id(2))


def test_two_backs_that_were_followed_into_each_others_places_are_one_swap():
    table = watched().miss().move("1,3", "2,5", then=0.1).move("2,5", "1,3")
    assert [flag.sentence for flag in table.view.flags] == [
        "The cards at row 1, column 3 and row 2, column 5 have changed places."
    ]


def test_two_suits_of_one_rank_that_change_places_are_flagged_only_with_a_chance_to():
    def both_seen():
        return watched().miss("1,1", "1,3").miss("2,1", "1,4")

    assert exchange(both_seen(), "1,1", "2,1").miss("1,1", "1,5").raised == ["swapped"]
    assert both_seen().turn("1,1", reads=reading("7C")).turn("1,5").back().raised == []


def test_a_hedged_misreading_that_hits_on_another_seen_card_is_no_swap():
    table = watched().miss().miss("1,3", "1,4").turn("1,1", reads=reading("2D", 0.9)).turn("1,5").back()
    assert table.miss("1,1", "1,3").raised == []


def test_a_picture_filed_under_two_numbers_is_no_swap():
    table = watched(PICTURES, deck="pictures").turn("1,1", reads=reading("p9")).turn("1,2").back()
    table = hide(table.miss("2,1", "1,3"), "1,1", "2,1", "1,4", seconds=0.6)
    assert table.miss("1,1", "1,4").miss("2,1", "1,2").raised == []


def test_a_neighbour_rolled_on_to_a_card_is_no_swap():
    table = watched().miss()
    table.send(Hidden, (1,), table.t - 0.4).turn("1,1", reads=reading("KS"), then=1.2)
    assert table.send(Mistook, 0, 1).send(Hidden, (), table.t).wait().raised == []


def test_nor_is_it_when_an_arm_hides_the_bare_place_throughout():
    table = watched().miss()
    table.send(Hidden, (1,), table.t - 0.4).turn("1,1", reads=reading("KS")).turn("2,6").back()
    assert table.send(Hidden, (), table.t).miss("1,1", "1,3").miss("1,2", "1,4").raised == []


def test_but_it_is_when_the_card_is_taken_and_leaves_its_place_bare():
    table = watched().miss().swap_unseen("1,1", "1,2")
    table.send(Hidden, (1,), table.t - 0.4).turn("1,1", "2,2")
    assert table.raised == []
    assert table.take().raised == ["swapped"]


def test_nor_when_that_neighbour_was_never_seen_and_its_place_shows_bare_first():
    table = hide(watched().miss(), "1,2", "2,5")
    table.send(Hidden, (7,), table.t - 0.4).turn("1,2", reads=reading("9C"), then=0.2).lift("2,2", then=0.6)
    assert table.send(Mistook, 1, 7).wait().raised == []


def test_a_face_that_was_misread_while_it_lay_to_be_studied_is_no_swap():
    table = Table(Settings(("Ann", "Ben"), deck="pictures", study=5))
    table.deal("p9 p2 p9\np1 p2 p3", face_up="all").wait(6).deal("p1 p2 p3\np1 p2 p3").send(Hidden, (), 6.0)
    assert hide(table.wait(3), "1,1", "2,1", seconds=0.6).miss("2,1", "1,2").miss("1,1", "1,2").raised == []


def test_a_card_that_was_in_view_throughout_was_misread():
    table = watched().miss().miss("1,3", "1,4")
    assert table.turn("1,1", reads=reading("2D")).turn("1,5").back().raised == []


def test_neighbours_that_are_both_in_view_have_been_swapped():
    assert watched().miss().swap_unseen("1,1", "1,2").miss("1,1", "2,6").raised == ["swapped"]


def test_a_won_card_laid_on_a_place_is_no_swap():
    table = hide(watched().miss().pair(6), "1,1", "2,3")
    assert table.turn("1,1", reads=reading("JH")).turn("1,3").back().raised == []


def test_cards_that_the_table_chose_to_shuffle_are_no_swap():
    table = watched().miss("1,3", "1,4").turn("1,1", "1,2", "2,5").put("2,5").wait().back()
    table.rule("shuffle", cards=(2, 3)).swap_unseen("1,3", "1,4").miss("1,3", "1,1").miss("1,4", "1,2")
    assert table.raised == ["exposed"]


@pytest.mark.parametrize("told", [True, False])
def test_a_swap_that_is_put_right_unseen_is_not_flagged_again(told):
    table = seen_and_exchanged().miss("1,1", "1,5").rule("put_back").swap_unseen("1,1", "1,3")
    if told:
        assert table.rule("back").view.past_flags[0].places[1].lies_at is None
    table.miss("1,1", "1,6").miss("1,3", "2,2")
    assert (table.raised, table.view.past_flags[0].put_right) == (["swapped"], True)
    assert table.ranks[3:] == [["7", "J"], ["2", "K"]]


def test_a_flag_says_from_where_and_to_where():
    def misplaced(to):
        return deal().pair(6).turn("1,1", "1,2").put("1,1", at=to).back().said("flag")[0].sentence

    assert misplaced("1,6") == "The card from row 1, column 1 went down at row 1, column 6."
    assert misplaced("3,3") == "The card from row 1, column 1 went down in the gap beside row 2, column 3."
    assert misplaced("0,1") == "The card from row 1, column 1 went down in the gap beside its place."


@pytest.mark.parametrize(
    "closed",
    [lambda table: table.rule("deliberate"), lambda table: table.miss("1,3", "1,4").miss("1,5", "1,6")],
)
def test_the_arrow_outlasts_its_flag_until_the_card_is_home_or_may_lie(closed):
    def astray():
        return closed(deal().turn("1,1", "1,2").put("1,1", at="3,1").back())

    def arrow(table):
        return table.view.past_flags[0].places[0].lies_at

    assert (astray().flags, arrow(astray())) == ([], spot("3,1"))
    assert astray().said("flag_cleared")[0].sentence == "Play goes on. What was moved is still out of place."
    assert arrow(astray().move("1,1", "1,1")) is None
    assert arrow(astray().rule("leave")) is None
