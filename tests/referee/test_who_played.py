"""The score is the piles, whoever slipped."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.observations import Carried, Point, ViewBack, ViewLost
from referee.rulings import Join, Leave, MovePair, PilesAgree, TurnIs, TurnWas
from referee.settings import Refused, Settings
from tests.referee.family import SIXTEEN, THREE, seated
from tests.referee.table import EIGHT, deal

LAP = "Ann- Ben- Cat-"


def test_a_tidy_game_hears_of_no_slip_and_is_sure():
    table = seated().plays(f"{LAP} Ann+ Ann- Ben+ Ben+ Ben- Cat+")
    assert (table.scores, table.view.sure) == ({"Ann": 1, "Ben": 2, "Cat": 1}, True)
    assert table.heard("out_of_turn", "recount") == []


@pytest.mark.parametrize(
    ("script", "passed_over"),
    [("Ann+ Ben+ Ben- Cat+", "Ann"), ("Ann- Cat+ Cat- Ann+", "Ben"), ("Ann- Ann+ Ann- Ben+", "Ben")],
    ids=["a forgotten extra turn", "out of turn", "a do-over"],
)
def test_play_carries_on_from_whoever_played_and_the_table_is_told_once(script, passed_over):
    table = seated().plays(f"{LAP} {script}")
    assert (table.turns, table.view.sure, table.raised) == (f"{LAP} {script}", True, [])
    assert table.heard("out_of_turn") == [f"It was {passed_over}'s turn."]


def test_nobody_is_accused_by_a_passing_arm_before_the_second_cards_arm_is_known():
    table = seated().plays(f"{LAP} Ann+ Ann- Ben- Cat- Ann-")
    table.turn("1,8", then=0).reach("1,8", "Ann").wait(1.5)
    table.turn("2,7", then=0).reach("2,7", "Ben").back()
    assert (table.heard("out_of_turn"), table.player) == ([], "Cat")


def test_a_slip_before_everyone_has_played_is_followed_too():
    assert seated().plays("Ann+ Ben- Cat+ Cat- Ann- Ben+").scores == {"Ann": 1, "Ben": 1, "Cat": 1}


def test_after_a_pair_the_player_is_told_to_go_again():
    table = seated().plays("Ann+")
    assert (table.heard("go_again"), table.view.news) == (["Ann, go again."], ("Ann, go again.",))
    assert table.plays("Ann-").view.news == ()


def test_nobody_is_told_to_go_again_after_the_last_pair():
    assert len(deal(EIGHT).pair(1, 2, 3, 4).said("go_again")) == 3


def test_a_pair_belongs_to_the_pile_that_it_goes_to_whoever_turned_it():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat- Ann- Ann/Ben+ Ann/Ben+ Ann- Cat+")
    assert (table.scores, table.view.sure) == ({"Ann": 1, "Ben": 3, "Cat": 1}, True)


def test_where_a_card_was_once_moved_to_is_not_where_its_pair_went():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat-")
    table.carry("1,8", "Ben").wait(20).lift("1,8", "2,8").carry("1,8", "Ann").wait(3)
    assert table.scores == {"Ann": 2, "Ben": 1, "Cat": 0}


def test_a_helpers_arm_alone_does_not_move_a_turn():
    assert seated().plays(f"{LAP} Ann- Ann- Cat- Ann- Ben+").turns == f"{LAP} {LAP} Ann- Ben+"


def test_a_helper_need_not_have_played_yet():
    table = seated(("Ann", "Ben")).plays("Ann+ Ben/Ann+ Ben/Ann+ Ann- Ben+")
    assert table.game.record().scores == {"Ann": 3, "Ben": 1}


def test_one_pair_that_plainly_goes_to_a_known_pile_outranks_the_arm_and_the_order():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat+ Cat- Ann/Ben+")
    assert table.game.record().scores == {"Ann": 1, "Ben": 2, "Cat": 1}


@pytest.mark.parametrize("after", ["Ann", None])
def test_a_newcomer_in_a_leavers_chair_takes_nobodys_pairs(after):
    table = seated().plays("Ann- Ben+ Ben- Cat-").send(Leave, "Ben").send(Join, "Dan", after)
    table.seats["Dan"] = table.piles["Dan"] = table.seats["Ben"]
    table.plays("Ann- Dan+ Dan- Cat+ Cat- Ann- Dan+")
    scores = table.game.record().scores
    assert (scores["Ben"], scores["Dan"]) == (1, 2)


def test_a_face_that_showed_just_before_the_deal_was_seen_whole_may_have_been_a_turn():
    table = seated().turn("1,1").deal(SIXTEEN).wait(3).plays("Ben+ Ben- Cat- Ann+")
    assert not table.game.record().sure


def test_a_pair_that_was_lost_to_view_may_yet_show_on_a_pile():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat+ Cat- Ann-").turn("1,4").turn("2,4").lift("1,4")
    table.send(Carried, table.numbers["1,4"], Point(9, 0), True).wait(4).lift("2,4").carry("2,4", "Cat")
    assert table.wait().game.record().scores == {"Ann": 1, "Ben": 1, "Cat": 2}


def test_a_card_in_play_that_was_lost_to_view_is_nobodys_pile():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat+ Cat-").lift("1,8").turn("1,4").reach("1,4", "Ann")
    bens = table.pile_of("Ben")
    table.turn("2,4").lift("1,4", "2,4").send(Carried, table.numbers["1,4"], bens)
    assert table.put("1,8", at=bens).wait().game.record().scores == {"Ann": 2, "Ben": 1, "Cat": 1}


def test_two_on_one_side_are_told_apart():
    table = seated(("Ann", "Ben"), (70, 110)).plays("Ann- Ben- Ann+ Ben+ Ben- Ann+")
    assert table.scores == {"Ann": 2, "Ben": 1}


def test_two_who_reach_from_one_spot_are_told_apart_by_their_sleeves():
    table = seated(("Ann", "Ben"), (90, 90))
    table.sleeves, table.piles = {"Ann": 0, "Ben": 1}, {}
    assert table.plays("Ann- Ben- Ann+ Ben+ Ben- Ann- Ben- Ann+").scores == {"Ann": 2, "Ben": 1}


def test_a_player_who_moves_to_another_seat_keeps_their_pairs():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat- Ann-")
    table.seats["Ben"] = table.piles["Ben"] = 180
    assert table.plays("Ben+ Ben- Cat+ Cat- Ann- Ben+").scores == {"Ann": 1, "Ben": 3, "Cat": 1}


def test_with_piles_out_of_view_the_arms_decide():
    table = seated()
    table.piles = {}
    assert table.plays(f"{LAP} Ann+ Ben+ Ben- Cat+").scores == {"Ann": 1, "Ben": 1, "Cat": 1}


def test_where_arms_and_piles_tell_nothing_the_order_decides():
    assert seated().plays("nobody- nobody+ nobody- nobody+").turns == "Ann- Ben+ Ben- Cat+"


def test_a_ruling_outranks_the_pile():
    table = seated().plays(f"{LAP} Ann+")
    assert table.send(TurnWas, table.turn_id(4), "Cat").scores == {"Ann": 0, "Ben": 0, "Cat": 1}


def test_giving_someone_the_turn_takes_no_pair_from_anyone():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat+").send(TurnIs, "Ben").plays("Ben+")
    assert (table.scores, table.heard("out_of_turn")) == ({"Ann": 1, "Ben": 2, "Cat": 1}, [])


def test_teams_score_what_their_members_were_seen_to_win():
    table = seated((*THREE, "Dev"), teams=2).plays(f"{LAP} Dev- Ann+ Ben+ Ben- Cat+")
    assert [team.score for team in table.view.teams] == [2, 1]


def test_in_speed_a_player_who_cuts_in_has_a_whole_turn_and_their_own_pairs():
    table = seated(("Ann", "Ben"), clock=14).plays("Ann+ Ann-").wait(8).plays("Ben+ Ben-").wait(8)
    table.plays("Ann- Ben+ Ben+")
    assert (table.scores, table.player) == ({"Ann": 1, "Ben": 3}, "Ben")


def test_one_flip_openings_show_the_seats():
    table = seated(("Ann", "Ben"), one_flip=True)
    assert table.view.news == ("Turn one card only.",)
    for name, player in (("1,1", "Ann"), ("1,2", "Ben")):
        table.turn(name).reach(name, player).back()
    assert table.plays("Ann+ Ben+ Ben- Ann-").scores == {"Ann": 1, "Ben": 1}


def test_one_flip_is_over_after_an_opening_a_player_though_the_arms_gave_one_player_two():
    table = seated(one_flip=True)
    for name, player in (("1,1", "Ann"), ("1,2", "Cat"), ("1,3", "Cat")):
        table.turn(name).reach(name, player).back()
    assert table.plays("Ann+ Ann- Ben+").turns == "Ann- Cat- Cat- Ann+ Ann- Ben+"


def test_the_seats_hold_from_one_round_to_the_next():
    table = seated(("Ann", "Ben"), rounds=2).plays("Ann- Ben- " + "Ann+ " * 8)
    table.deal(EIGHT.replace("\n", " 4S JH 3H 5C\n") + " 4D JC 3S 5D").wait(3).columns = list(range(1, 9))
    assert table.plays("Ann+ Ann- Ben+").scores == {"Ann": 9, "Ben": 1}


def test_a_pair_kept_after_a_third_card_is_the_players():
    table = deal().turn("1,1", "1,2", "2,1").lift("2,1", "1,1").wait().back().pair(3)
    assert (table.turns, table.raised) == ("Ann- Ann+ Ann+", [])


def test_one_turn_each_gives_no_extra_turn():
    table = deal(one_turn_each=True).pair(1, 2).miss("1,3", "1,4").pair(3)
    assert (table.turns, table.said("go_again")) == ("Ann+ Ben+ Ann- Ben+", [])


def test_the_players_choose_who_starts():
    assert deal(players=THREE, first="cat").miss().miss().turns == "Cat- Ann-"
    with pytest.raises(Refused, match="Dev cannot start"):
        Settings(THREE, first="Dev")


def test_after_a_missed_try_the_arms_say_whose_turn_it_is():
    table = seated().plays(LAP).send(ViewLost).wait(6).send(ViewBack).wait().plays("Ben+ Ben- Cat+")
    assert (table.scores, table.view.sure) == ({"Ann": 0, "Ben": 1, "Cat": 1}, True)
    assert table.heard("doubt", "out_of_turn") == ["I may have missed a turn."]


@pytest.mark.parametrize("told_after_s", [0, 0.6, 1.4])
def test_a_try_that_ends_while_the_camera_is_blind_is_not_joined_to_the_next(told_after_s):
    table = deal().turn("1,1").send(ViewLost).wait(6).send(ViewBack).wait(told_after_s).back().wait(3)
    table.miss("1,1", "2,2")
    assert (table.turns, [len(turn.places) for turn in table.view.turns]) == ("Ann- Ben-", [1, 2])


def test_after_a_missed_try_with_no_arms_the_scores_are_not_sure_until_the_piles_agree():
    table = deal(EIGHT).miss().send(ViewLost).wait(6).send(ViewBack).wait().pair(1, 2, 3, 4).wait(5)
    assert table.game.record().doubts == ("I could not tell who won 4 of the pairs.",)
    assert table.said("doubt")[-1].sentence == "I am not sure of the scores. Do the piles agree?"
    assert table.send(PilesAgree).game.record().sure


def test_giving_an_earlier_pair_to_another_player_moves_that_pair_alone():
    table = deal(players=THREE).pair(1, 2).miss("1,3", "1,4").pair(3, 4, 5, 6)
    assert table.send(TurnWas, table.turn_id(4), "Cat").scores == {"Ann": 2, "Ben": 3, "Cat": 1}


def test_only_a_pair_can_be_moved():
    table = deal().miss()
    with pytest.raises(Refused, match="won no pair"):
        table.send(MovePair, table.turn_id(1), "Ben")


tries = st.tuples(st.sampled_from([*THREE, "nobody", "Ann/Ben"]), st.sampled_from("+-")).map("".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(tries, max_size=6), st.randoms(use_true_random=False))
def test_moving_a_pair_changes_two_scores_and_nothing_else(script, random):
    script.insert(random.randint(0, len(script)), "Cat+")
    moved, left = (seated().plays(" ".join(script)) for _ in range(2))
    pair = random.choice([turn for turn in moved.view.turns if turn.matched])
    to = random.choice([name for name in THREE if name != pair.player])
    moved.send(MovePair, pair.id, to)
    for _ in range(2):  # at once, and after more play
        before, after = left.view, moved.view
        assert after.scores == before.scores | {
            pair.player: before.scores[pair.player] - 1,
            to: before.scores[to] + 1,
        }
        others = [
            [(turn.player, turn.matched) for turn in view.turns if turn.number != pair.number]
            for view in (before, after)
        ]
        assert others[0] == others[1]
        for part in ("player", "cards", "flags", "phase", "pairs_left", "to_miss"):
            assert getattr(after, part) == getattr(before, part)
        if len(left.columns) < 2 or left.plays("nobody-").view.turns[pair.number - 1].player != pair.player:
            return  # hindsight has given the pair to someone else in the game that was left alone
        moved.plays("nobody-")
