"""A verdict says what was seen at a place, and never vouches for what was not."""

import pytest

from referee.log.codec import plain
from referee.observations import Hidden, Reading, ViewBack, ViewLost
from referee.rulings import AskFace, SeeFace, Undo
from referee.settings import Refused
from tests.referee.table import deal, reading, spot

PICTURES = "p1 p2 p3 p4\np1 p2 p3 p4"


def watched(*layout, **settings):
    """At a table whose camera says what is hidden."""
    table = deal(*layout, **settings)
    return table.send(Hidden, (), 0.0)


def hide(table, *names, seconds=1.5):
    since = table.t
    table.wait(0.4).send(Hidden, tuple(table.numbers[name] for name in names), since).wait(seconds - 0.4)
    return table.send(Hidden, (), table.t).wait()


def history(table, name):
    return table.game.place_history(table.numbers[name])


def verdict(table, name):
    return history(table, name).verdict


def vouched_from(table, name):
    return [claim.since for claim in history(table, name).claims if claim.kind == "stayed"]


def test_a_card_that_lay_in_view_is_vouched_for():
    assert verdict(watched().miss(), "1,3") == (
        "I have not seen this card's face. I have had it in sight since the deal, and not seen it move."
    )


def test_a_log_that_never_says_what_was_hidden_vouches_for_nothing():
    table = deal().miss()
    assert verdict(table, "1,3").endswith("I cannot tell whether it has been touched.")
    assert vouched_from(table, "1,3") == []


def test_a_card_that_went_down_under_a_hand_is_not_said_to_be_the_same_one():
    table = watched().miss("1,1", "2,4").swap_unseen("1,1", "2,4").send(SeeFace, 0)
    assert verdict(table, "1,1") == (
        "I last saw its face in turn 1. "
        "Backs look alike, so I cannot be sure that the same card went down again. "
        "I have had it in sight since 0:06, and not seen it move."
    )


def test_a_peek_is_not_ruled_out_and_can_be_found_in_the_footage():
    table = hide(watched().miss().wait(31.6), "1,3")
    assert verdict(table, "1,3") == (
        "I have not seen this card's face. "
        "It was handled or out of my sight at 0:40, so I cannot rule out a peek or an exchange. "
        "I have had it in sight since 0:41, and not seen it move."
    )
    last = history(table, "1,3").moments[-1]
    assert (last.kind, last.t, last.until) == ("hidden", pytest.approx(40), pytest.approx(41.5))


def test_a_card_is_not_vouched_for_while_it_is_hidden_or_the_camera_is_blind():
    table = watched().miss()
    assert vouched_from(table.send(Hidden, (2,), table.t - 0.4), "1,3") == []
    assert vouched_from(table.send(ViewLost), "1,4") == []
    assert vouched_from(table.wait(5).send(ViewBack), "1,4") == [table.t]


def test_many_passing_arms_are_summed_up():
    table = watched().miss()
    for _ in range(5):
        hide(table, "1,3")
    assert "5 times, last at 0:22," in verdict(table, "1,3")


def test_only_the_same_face_clears_a_place():
    assert "It showed the same face in turn 2 as in turn 1." in verdict(watched().miss().miss(), "1,1")
    unsure = watched().miss().turn("1,1", reads=Reading((("7H", 0.5), ("7C", 0.49)))).turn("1,2").back()
    assert "same face" not in verdict(unsure, "1,1")


@pytest.mark.parametrize("face", ["QD", "7S"])
def test_a_place_that_shows_another_face_is_never_cleared_though_no_flag_is_raised(face):
    table = watched().miss().turn("1,1", reads=reading(face)).turn("1,2").back().miss("1,3", "1,4")
    assert table.raised == []
    assert verdict(table, "1,1").startswith(
        "It showed another face in turn 2 than in turn 1. Either it is another card, or I misread it."
    )


def test_a_stray_card_is_named_by_where_it_lies_and_where_it_belongs():
    table = watched().pair(6).turn("1,1", "1,2").put("1,1", at="1,6").back()
    stray = history(table, "1,1")
    assert (stray.name, stray.at) == ("row 1, column 6", spot("1,6"))
    assert stray.verdict.startswith(
        "The card from row 1, column 1 was put at row 1, column 6 in turn 2. It belongs at row 1, column 1."
    )
    assert "belongs" not in verdict(table.rule("leave"), "1,1")


def test_a_swapped_card_is_shown_where_it_lies():
    table = watched().miss("1,1", "2,4").swap_unseen("1,1", "2,4").miss()
    swapped = history(table, "2,4")
    assert (swapped.name, swapped.at) == ("row 2, column 4", spot("2,4"))
    assert swapped.verdict == (
        "Row 1, column 1 showed another face in turn 2 than in turn 1. "
        "The new face was seen at row 2, column 4 in turn 1. So the two seem to have changed places. "
        "It can have happened as the cards of turn 1 were put back. "
        "The card at row 2, column 4 belongs at row 1, column 1."
    )


def test_cards_that_were_won_or_lost_sight_of_have_verdicts_too():
    table = watched().pair(6).miss().lift("2,2").move("2,3", "4,4", sure=False)
    assert verdict(table, "1,6") == (
        "The cards from row 1, column 6 and row 2, column 6 were counted for Ann in turn 1, at 0:03."
    )
    assert verdict(table, "2,2").endswith("was gone by 0:13. I did not see where it went.")
    assert "I cannot be sure from where." in verdict(table, "2,3")


def test_a_places_history_is_timed():
    assert [(moment.t, moment.sentence) for moment in history(watched().miss(), "1,1").moments] == [
        (0, "It was dealt."),
        (3, "It was turned up in turn 1."),
        (6, "It was put down in turn 1."),
    ]


def test_the_table_may_ask_where_a_face_was_seen_and_that_is_logged():
    table = watched().miss().miss("2,1", "1,3").send(AskFace, "7")
    assert [seen.sentence for seen in table.view.asked.seen] == [
        "It was seen at row 1, column 1 in turn 1.",
        "It was seen at row 2, column 1 in turn 2.",
    ]
    assert [face.rank for face in table.view.shown] == ["7", "7"]
    (asking,) = table.view.rulings
    assert (asking.sentence, asking.can_undo) == ("The table asked where a 7 has been seen.", False)
    with pytest.raises(Refused):
        table.send(Undo, asking.id)


def test_the_answer_goes_when_the_next_card_is_turned():
    table = watched().miss().send(AskFace, "7").miss("1,3", "1,4")
    assert (table.view.asked, table.view.shown) == (None, ())
    assert "rank" not in str(plain(table.view))


def test_a_face_that_has_not_been_turned_is_not_given_away():
    asked = watched().miss().send(AskFace, "9").view.asked
    assert (asked.sentence, asked.seen) == ("I have not seen a 9.", ())


def test_a_child_who_says_that_the_seven_was_there_is_borne_out_after_a_swap():
    table = watched().miss("1,1", "2,4").swap_unseen("1,1", "2,4").miss().send(AskFace, "7")
    assert [seen.sentence for seen in table.view.asked.seen] == ["It was seen at row 1, column 1 in turn 1."]
    assert [(face.rank, face.place) for face in table.view.shown] == [("7", "row 2, column 4")]


def test_pictures_are_listed_only_on_asking_and_only_those_that_were_turned():
    table = watched(PICTURES, deck="pictures").miss().pair(3)
    assert sorted(table.send(AskFace).view.asked.pictures) == ["p1", "p2"]
    assert [seen.card for seen in table.send(AskFace, "p2").view.asked.seen] == [1]


@pytest.mark.parametrize("face", ["", "seven", "7H", "p9", "<b>"])
def test_what_is_no_rank_and_no_known_picture_is_refused(face):
    table = watched().miss()
    with pytest.raises(Refused, match="neither a rank nor a picture"):
        table.send(AskFace, face)
    assert table.view.rulings == ()
