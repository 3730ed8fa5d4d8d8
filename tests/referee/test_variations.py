import pytest

from referee.observations import ViewBack, ViewLost
from referee.rulings import Pause, Resume
from referee.settings import Refused, Settings
from tests.referee.table import EIGHT, TWELVE, Table, deal

NINE = "7H KS 2D\n7C KD 2S\n7S KH 2C"
NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida")


def test_in_suit_matching_rank_and_suit_must_agree():
    table = deal("7H 7C KS\n7H 7C KS", match="identical").miss().pair(1)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_in_turn_three_three_alike_score_one_and_earn_another_turn():
    table = deal(NINE, turn_three=True).pair(1).turn("1,2", "2,2", "1,3").back()
    assert (table.turns, table.scores, table.raised) == ("Ann+ Ann-", {"Ann": 1, "Ben": 0}, [])


def test_in_turn_three_stopping_after_two_unlike_cards_is_a_miss():
    table = deal(NINE, turn_three=True).miss().pair(1)
    assert (table.turns, table.ranks[0], table.raised) == ("Ann- Ben+", ["7", "K"], [])


def test_in_solitaire_the_tries_are_counted():
    table = deal(EIGHT, players=["Ann"]).miss().pair(1, 2, 3, 4)
    record = table.game.record()
    assert (len(record.turns), record.cards_dealt, record.scores) == (5, 8, {"Ann": 4})
    assert table.said("finish")[0].sentence == "Ann finished in 5 tries."


def test_pairs_count_for_the_team():
    table = deal(players=NAMES[:4], teams=2).pair(1, 2).miss("1,5", "1,6").pair(3, 4)
    table.miss("1,5", "1,6").pair(5, 6)
    assert [(team.players, team.score) for team in table.view.teams] == [
        (("Ann", "Cat"), 4),
        (("Ben", "Dev"), 2),
    ]
    assert table.view.winners == ("Ann", "Cat")


def test_uneven_teams_take_turns_in_rotation_and_each_rotates_its_members():
    table = deal(players=NAMES[:3], teams=2)
    for _ in range(6):
        table.miss()
    assert table.turns == "Ann- Ben- Cat- Ben- Ann- Ben-"


def test_in_one_flip_two_faces_in_the_opening_are_two_players_turns():
    table = deal(one_flip=True).turn("1,1", "2,1").back().pair(1)
    assert (table.turns, table.ranks, table.raised) == ("Ann- Ben- Ann+", [["7"], ["7"], ["7", "7"]], [])


def test_in_speed_the_turn_runs_from_the_first_card_and_a_miss_does_not_end_it():
    table = deal(clock=20).wait(100)
    began = table.t
    table.miss().pair(1)
    assert (table.turns, table.player) == ("Ann- Ann+", "Ann")
    assert table.view.countdown.seconds_left(began + 15) == pytest.approx(5)
    table.wait(30)
    assert (table.player, table.said("buzzer")[0].t) == ("Ben", began + 20)


def test_in_speed_a_try_counts_if_its_last_card_shows_before_the_buzzer():
    table = deal(clock=2).turn("1,1", "2,1").take()
    assert (table.turns, table.player) == ("Ann+", "Ben")


def test_in_speed_a_try_cut_short_is_void_with_no_flag():
    table = deal(clock=1).turn("1,1", "2,1").back().wait(5)
    assert (table.turns, table.player, table.raised) == ("", "Ben", [])


def test_in_speed_a_pair_completed_after_the_buzzer_scores_for_nobody():
    assert deal(clock=1).turn("1,1", "2,1").take().scores == {"Ann": 0, "Ben": 0}


def test_in_speed_the_next_turn_starts_once_all_faces_are_down_and_a_second_has_passed():
    table = deal(clock=4).turn("1,1", then=5.5).turn("2,1", then=0.5).put("1,1").put("2,1")
    assert table.view.countdown.ends_at is None
    assert table.pair(2).turns == "Ben+"


@pytest.mark.parametrize(("stop", "start"), [(Pause, Resume), (ViewLost, ViewBack)])
def test_the_clock_stops_for_a_pause_or_a_camera_fault(stop, start):
    table = deal(clock=20).turn("1,1", then=5).send(stop).wait(100)
    assert table.view.countdown.seconds_left(table.t) == pytest.approx(15)
    table.send(start).wait(14)
    assert table.player == "Ann"
    assert table.wait(2).player == "Ben"


def test_in_blind_the_study_time_counts_from_when_the_deal_is_complete():
    table = Table(Settings(("Ann", "Ben"), study=8)).deal(EIGHT, face_up="all").wait(5)
    table.deal(TWELVE, face_up="all").wait(7)
    assert (table.view.phase, table.said("study_over")) == ("study", [])
    assert table.wait(2).said("study_over")[0].t == 13


def test_in_blind_play_starts_once_every_card_is_down():
    table = Table(Settings(("Ann", "Ben"), study=8)).deal(TWELVE, face_up="all").wait(9)
    table.deal(TWELVE, face_up=["1,1"]).wait(20)
    assert (table.view.phase, len(table.said("study_over"))) == ("study", 1)
    table.deal(TWELVE).wait(3).pair(1)
    assert (table.turns, table.game.record().statistics[0].by_memory) == ("Ann+", 1)


def test_variations_combine():
    table = deal(NINE, players=NAMES[:3], teams=2, turn_three=True, one_flip=True, clock=30)
    table.turn("1,1").back().turn("1,2").back().turn("1,3").back().pair(1, 2, 3)
    assert (table.turns, table.view.winners) == ("Ann- Ben- Cat- Ben+ Ben+ Ben+", ("Ben",))


@pytest.mark.parametrize(
    ("players", "settings", "reason"),
    [
        ((), {}, "at least one"),
        (NAMES[:7], {}, "seats 6"),
        (NAMES, {"teams": 2}, "8 in teams"),
        (("Ann", " ann "), {}, "Two players are called"),
        (("Zoe\u0308", "Zo\u00eb"), {}, "Two players are called"),
        (("Ann", " "), {}, "empty"),
        (("A" * 31,), {}, "at most 30"),
        (("A\x00",), {}, "cannot be shown"),
        (("Ann",), {"teams": 2}, "at least 3 players"),
        (NAMES[:4], {"teams": 1}, "at least 2 teams"),
        (("Ann",), {"turn_three": True, "match": "identical"}, "two of each card"),
        (("Ann",), {"clock": 0}, "clock must be"),
        (("Ann",), {"study": float("nan")}, "study time must be"),
        (("Ann",), {"rounds": 0}, "rounds"),
        (("Ann",), {"tie": "coin"}, "shared, sudden_death"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(players, settings, reason):
    with pytest.raises(Refused, match=reason):
        Settings(players, **settings)


def test_names_keep_their_accents_emoji_and_markup():
    names = ("Zoë  Ng", "👨‍👩‍👧", "<b>")
    assert Settings(names).players == ("Zoë Ng", *names[1:])


def test_a_card_exposed_just_before_the_buzzer_is_still_flagged():
    table = deal(clock=5).turn("1,1", "1,2", "1,3").put("1,3").put("1,1").put("1,2").wait(3)
    assert table.raised == ["exposed"]


def test_in_speed_a_pair_snatched_just_before_the_buzzer_counts():
    table = deal(clock=2).turn("1,1", then=1).lift("2,1", "1,1").wait(15)
    assert (table.turns, table.player, table.raised) == ("Ann+", "Ben", [])


@pytest.mark.parametrize(("second", "cards", "raised"), [("2,1", 3, ["question"]), ("1,2", 2, [])])
def test_in_turn_three_a_card_lifted_unread_is_the_third_only_after_two_alike(second, cards, raised):
    table = deal("7H KS\n7C KD\n7S KH", turn_three=True).turn("1,1", second).lift("3,2").put("3,2").back()
    assert (len(table.ranks[0]), table.raised) == (cards, raised)
