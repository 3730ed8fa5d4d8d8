"""History is the family's: what it says of a game, and what they can do to one."""

import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from pelman.saved.database import FILE_NAME
from pelman.saved.draft import Draft
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Keeper
from pelman.saved.pictures import Picture
from referee.rulings import End, MovePair, SawAll
from referee.settings import Settings
from tests.pelman.evening import FINAL_SCORES, Evening, json_lines
from tests.pelman.shelf import in_doubt, rule, shelve, won_by_ann, words_of
from tests.referee.table import EIGHT, TWELVE, deal
from web.commands import DeletePictures, NewGame, ResumeGame
from web.saved import Standing

TILES = "p1 p2 p3 p4\np1 p2 p3 p4"


def turn_ids(evening, game=1):
    return [turn.id for turn in evening.host.review(game).record.turns]


def test_any_unfinished_game_can_be_resumed_ended_or_deleted(tmp_path):
    shelve(tmp_path, deal().pair(1), deal().miss().pair(1, 2), deal().pair(1, 2, 3), won_by_ann())
    with Evening(tmp_path) as evening:
        page = evening.page
        assert words_of(page.get("/games")).count("Resume End it as it stands Delete") == 3

        assert rule(page, 2, "end").json == {}
        assert page.post("/games/3/deletion").status_code == 200
        assert [(game.id, game.winners) for game in evening.saved.newest(9)] == [
            (4, ("Ann",)),
            (2, ("Ben",)),
            (1, ()),
        ]
        evening.host.do(ResumeGame(1))
        assert evening.view.scores == {"Ann": 1, "Ben": 0}
        assert "On the table" in words_of(page.get("/games"))


def test_the_offer_to_resume_goes_with_its_game(tmp_path):
    shelve(tmp_path, deal().pair(1))
    with Evening(tmp_path) as evening:
        assert evening.snapshot.resumable.id == 1
        evening.page.post("/games/1/deletion")
        assert evening.snapshot.resumable is None


def test_a_pair_moved_in_history_changes_the_result_everywhere_and_can_be_undone(tmp_path):
    shelve(tmp_path, won_by_ann())
    with Evening(tmp_path) as evening:
        page, host = evening.page, evening.host
        for turn in turn_ids(evening)[-2:]:
            assert rule(page, 1, "move_pair", turn=turn, player="Ben").json == {}
        assert (host.export(1)["scores"], host.export(1)["winners"]) == ({"Ann": 1, "Ben": 3}, ["Ben"])
        assert host.family() == [Standing("Ben", 1, 1, 3), Standing("Ann", 1, 0, 1)]
        assert "Ben wins · Ann 1, Ben 3" in words_of(page.get("/games"))

        rule(page, 1, "undo", ruling=host.review(1).rulings[-1].id)
        assert "A tie Ann 2, Ben 2" in words_of(page.get("/games/1"))


@pytest.mark.parametrize("seed", range(3))
def test_after_any_corrections_the_game_is_still_finished_and_its_result_is_its_logs(tmp_path, seed):
    chance = random.Random(seed)
    shelve(tmp_path, won_by_ann(tie="sudden_death"))
    with Evening(tmp_path) as evening:
        for _ in range(6):
            turn, player = chance.choice(turn_ids(evening)), chance.choice(["Ann", "Ben"])
            kind, fields = chance.choice(
                [
                    ("move_pair", {"turn": turn, "player": player}),
                    ("turn_was", {"turn": turn, "player": player}),
                    ("correct_turn", {"turn": turn, "matched": chance.random() < 0.5}),
                    ("insert_turn", {"player": player, "matched": True}),
                    ("strike_turn", {"turn": turn}),
                ]
            )
            assert rule(evening.page, 1, kind, **fields).status_code in (200, 400)
            stored, replayed = evening.saved.summary(1), evening.saved.replay(1).view()
            assert (stored.finished, stored.scores, stored.sure) == (True, replayed.scores, replayed.sure)
            assert {row.player: row.most_pairs for row in evening.host.family()} == stored.scores


def test_a_game_ended_by_a_slip_can_be_taken_up_again(tmp_path):
    shelve(tmp_path, deal().pair(1).send(End))
    with Evening(tmp_path) as evening:
        undone = rule(evening.page, 1, "undo", ruling=evening.host.review(1).rulings[-1].id)
        assert (undone.json, evening.host.family()) == ({"then_to": "/games"}, [])
        assert evening.snapshot.resumable.scores == {"Ann": 1, "Ben": 0}
        assert isinstance(evening.saved.replay(1).log[-1], SawAll)


def test_a_deleted_game_leaves_the_family_table_and_the_file(tmp_path):
    shelve(tmp_path, won_by_ann(), won_by_ann(players=("Wilhelmina", "Ben")))
    with Evening(tmp_path) as evening:
        evening.page.post("/games/2/deletion")
        assert evening.host.family() == [Standing("Ann", 1, 1, 3), Standing("Ben", 1, 0, 1)]
        assert evening.page.get("/games/2").status_code == 404
    assert b"Wilhelmina" not in (tmp_path / FILE_NAME).read_bytes()


def test_the_game_on_the_table_is_corrected_and_deleted_there_and_not_copied(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start().play_out()
        rule(evening.page, 1, "move_pair", turn=turn_ids(evening)[-1], player="Ann")
        assert [game.scores for game in evening.saved.newest(9)] == [evening.view.scores]
        assert evening.view.scores == {"Ann": 2, "Ben": 1}
        evening.page.post("/games/1/deletion")
    with Evening(tmp_path) as evening:
        assert (evening.saved.newest(9), evening.host.family()) == ([], [])


@pytest.mark.parametrize(
    ("game", "sent", "why"),
    [
        (1, {"ruling": {"type": "see_face", "card": 1}}, "on the table"),
        (1, {"ruling": {"type": "move_pair", "turn": 999, "player": "Ben"}}, "no such turn"),
        (1, {"ruling": "end"}, "Expected an object"),
        (1, [], "JSON object"),
        (2, {"ruling": {"type": "piles_agree"}}, "not finished"),
        (3, {"ruling": {"type": "end"}}, "no game 3"),
    ],
)
def test_a_ruling_that_does_not_fit_is_refused_and_changes_nothing(tmp_path, game, sent, why):
    shelve(tmp_path, won_by_ann(), deal().pair(1))
    with Evening(tmp_path) as evening:
        before = evening.saved.newest(9), evening.host.export(1)
        answer = evening.page.post(f"/games/{game}/ruling", json=sent)
        assert (answer.status_code, why in answer.json["error"]) == (400, True)
        assert (evening.saved.newest(9), evening.host.export(1)) == before


def test_a_result_in_doubt_stands_as_unconfirmed_until_the_piles_agree(pelman_home, pelman):
    shelve(pelman_home, in_doubt())
    listed, exported = json.loads(pelman("games", "--json").out), json.loads(pelman("export", 1).out)
    assert (listed["sure"], exported["sure"], listed["doubts"]) == (False, False, exported["doubts"])
    assert pelman("games").out.endswith("(unconfirmed)\n")
    with Evening(pelman_home) as evening:
        page = evening.page
        assert evening.host.family()[0] == Standing("Ann", 1, 1, 2, (), 1, 1)
        assert "* Includes unconfirmed results: Ann 1, Ben 1." in words_of(page.get("/games"))
        assert "A tie Unconfirmed" in words_of(page.get("/games"))
        assert listed["doubts"][0] in words_of(page.get("/games/1"))

        rule(page, 1, "piles_agree")
        assert evening.host.family()[0] == Standing("Ann", 1, 1, 2)
        assert "nconfirmed" not in words_of(page.get("/games")) + words_of(page.get("/games/1"))
    assert json.loads(pelman("export", 1).out)["doubts"] == []


def test_a_doubt_that_the_log_does_not_hold_is_confirmed_like_any_other():
    with Evening() as evening:
        Keeper(evening.database).write(Draft.of(won_by_ann().game).doubting(("Who started?",)))
        assert (
            evening.host.export(1)["doubts"] == list(evening.host.review(1).record.doubts) == ["Who started?"]
        )
        rule(evening.page, 1, "piles_agree")
        assert evening.host.export(1)["sure"] is evening.saved.summary(1).sure is True


def test_history_says_what_was_played(tmp_path):
    teams = deal(EIGHT, ("Ann", "Ben", "Cat", "Dev"), teams=2, touch_rule=True)
    teams.pair(1).miss("1,2", "1,3").pair(2).miss("1,3", "1,4").pair(3, 4)
    rounds = won_by_ann(rounds=2).deal(EIGHT).wait(3).pair(1, 2, 3, 4)
    tied = deal(EIGHT, tie="sudden_death").pair(1, 2).miss("1,3", "1,4").pair(3, 4)
    shelve(tmp_path, teams, rounds, tied.deal(EIGHT).wait(3).miss().pair(1))
    with Evening(tmp_path) as evening:
        listing, *pages = (words_of(evening.page.get(f"/games{path}")) for path in ("", "/1", "/2", "/3"))
    for words in (listing, pages[0]):
        assert re.search("Ann and Cat win (· )?Ann and Cat 3, Ben and Dev 1", words)
        assert re.search("7 March 2026, 18:30 .*playing cards · 2 teams · touch rule", words)
    assert "Ann 1, Ben 1, Cat 2, Dev 0" in pages[0]
    assert "2 rounds" in listing
    assert "Round 1: Ann 3, Ben 1 Round 2: Ann 0, Ben 4" in pages[1]
    assert "Ann wins by sudden death · Ann 2, Ben 2" in listing
    assert "Ann wins by sudden death" in pages[2]


def test_a_game_with_no_turn_is_neither_listed_nor_won(tmp_path):
    shelve(tmp_path, deal().send(End), deal().turn("1,1").send(End), deal())
    with Evening(tmp_path) as evening:
        assert (evening.saved.newest(9), evening.host.family()) == ([], [])
        assert "No turn was played" in words_of(evening.page.get("/games/2"))


def test_players_who_were_never_named_stay_out_of_the_family_table(tmp_path):
    shelve(tmp_path, won_by_ann(players=("Player 1", "Player 2")))
    with Evening(tmp_path) as evening:
        assert (len(evening.saved.newest(9)), evening.host.family()) == (1, [])


@pytest.mark.parametrize(("layout", "deck"), [(EIGHT, "standard"), (TILES, "pictures")])
def test_the_deck_is_exported_as_what_it_proved_to_be(pelman_home, pelman, layout, deck):
    shelve(pelman_home, won_by_ann(layout, deck="any"))
    assert json.loads(pelman("export", 1).out)["settings"]["deck"] == deck
    assert json_lines(pelman("games", "--json").out)[0]["settings"]["deck"] == deck


def test_a_replay_shows_numbers_for_pictures_that_were_deleted(tmp_path):
    shelve(
        tmp_path, won_by_ann(TILES, deck="pictures"), pictures=[Picture(f"p{n}", b"jpeg") for n in (1, 2, 3)]
    )
    with Evening(tmp_path) as evening:

        def statuses():
            urls = set(re.findall(r'"(/games/1/faces/[^"?]*)', evening.page.get("/games/1").text))
            return [evening.page.get(url).status_code for url in urls]

        assert statuses() == [200] * 3
        evening.host.do(DeletePictures())
        assert statuses() == []
        assert 'aria-label="Picture 1"' in evening.page.get("/games/1").text


def test_serving_a_saved_face_replays_nothing(tmp_path, monkeypatch):
    shelve(tmp_path, won_by_ann(TILES, deck="pictures"), pictures=[Picture("p1", b"jpeg")])
    monkeypatch.delattr(SavedGames, "_load")
    with Evening(tmp_path) as evening:
        assert evening.page.get("/games/1/faces/p1.jpg").data == b"jpeg"
        assert "Ann wins" in words_of(evening.page.get("/games"))


def test_a_game_resumed_after_its_pictures_were_deleted_still_knows_memory_from_luck(tmp_path):
    with Evening() as unbroken:
        wanted = unbroken.start().play_out().host.review(None).record.statistics
    with Evening(tmp_path) as before:
        before.start().play_until(lambda view: view.flags).host.do(NewGame())
        before.host.do(DeletePictures())
    with Evening(tmp_path, start=before.reel.t) as evening:
        evening.host.do(ResumeGame(1))
        review = evening.play_out().host.review(1)
    assert (review.record.scores, review.record.statistics, review.recounted) == (FINAL_SCORES, wanted, False)


def test_memory_and_luck_are_not_claimed_of_cards_that_were_counted_afresh(tmp_path):
    shelve(tmp_path, deal(TWELVE).miss().pair(5, 6).deal(EIGHT).wait(3).pair(1, 2, 3, 4))
    with Evening(tmp_path) as evening:
        words = words_of(evening.page.get("/games/1"))
        assert ("counted afresh" in words, "By luck" in words) == (True, False)
        assert evening.host.export(1)["recounted"] is True


def test_a_result_that_todays_referee_would_count_otherwise_says_so_before_it_is_corrected(tmp_path):
    shelve(tmp_path, won_by_ann())
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET scores = ?, winners = ?", ('{"Ann": 0, "Ben": 4}', '["Ben"]'))
    with Evening(tmp_path) as evening:
        words = words_of(evening.page.get("/games/1"))
        assert ("Ben wins Ann 0, Ben 4" in words, "would count Ann 3, Ben 1" in words) == (True, True)
        evening.host.history.amend(1, MovePair(0, turn_ids(evening)[-1], "Ben"))
        assert "would count" not in words_of(evening.page.get("/games/1"))


def test_names_stay_text_on_every_page_of_history(tmp_path):
    name = "<i>'\"&Zoë"
    shelve(tmp_path, won_by_ann(players=(name, "Ben")), deal(players=(name, "Ben")).pair(1))
    with Evening(tmp_path) as evening:
        evening.start(Settings((name, "Ben")))
        for path in ("/games", "/games/1"):
            answer = evening.page.get(path)
            assert ("<i>" in answer.text, name in words_of(answer)) == (False, True)
