from dataclasses import replace

import numpy as np
import pytest

from pelman.jpeg import to_jpeg
from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.simulator.script import Knock, Light, Outage, QuarterTurn, Try, Wait
from referee.observations import ViewBack, ViewLost
from referee.settings import Refused, Settings
from tests.pelman.evening import FINAL_SCORES, Evening, TrueTracker, film_of
from web import commands
from web.decoding import decode_command
from web.snapshots import PHONE, WHOLE_PICTURE

LATE_PAIR = (Wait(10), Try("7H 7C"))


def surveyed(script=LATE_PAIR, pixels=False, **changes):
    evening = Evening(film=film_of(script, **changes), pixels=pixels)
    while not evening.host.sight().outlines:
        evening.step()
    return evening


def middle_of(outline):
    return tuple(np.mean(outline.corners, axis=0).tolist())


def test_set_up_outlines_the_deal_before_there_is_a_game():
    evening = surveyed()
    sight = evening.host.sight()
    assert (evening.view, len(sight.outlines), sight.size) == (None, 6, (480, 270))
    x, y, w = np.reshape(sight.homography, (3, 3)) @ (*evening.reel.film.observations[0].places[0].at, 1)
    assert (x / w, y / w) == pytest.approx(middle_of(sight.outlines[0]), abs=0.01)


def test_naming_the_players_keeps_the_deal_that_set_up_found():
    evening = surveyed().step(20).start(Settings(("Ann", "Ben"), "any"))
    assert (len(evening.view.cards), len(evening.trackers)) == (6, 1)
    assert evening.play_out().view.scores == {"Ann": 1, "Ben": 0}


def test_turns_played_before_anyone_is_named_are_kept():
    evening = Evening().play_until(lambda view: view and len(view.turns) == 2)
    assert (evening.view.scores, evening.snapshot.setup.named) == ({"Player 1": 1, "Player 2": 0}, False)
    evening.start().play_out()
    assert [game.scores for game in evening.saved.newest(9)] == [FINAL_SCORES]
    assert len(evening.trackers) == 2  # the game's, and the one that waits for the next deal


def test_a_game_can_be_given_its_names_when_it_is_over_but_not_other_rules():
    evening = Evening().play_out().start(Settings(("Ann", "Ben"), one_turn_each=True))
    assert (evening.view.scores, evening.saved.newest(1)[0].winners) == (FINAL_SCORES, ("Ben",))
    assert evening.snapshot.setup.settings.one_turn_each


def test_an_odd_count_is_told_before_anyone_is_named():
    evening = surveyed(deal="7H KS 2D\n2C 7C").step()
    assert "5 cards do not make whole pairs" in evening.snapshot.advice[-1].problem


@pytest.mark.parametrize("pixels_turn", [True, False])
def test_a_camera_that_is_turned_before_the_first_card_has_the_table_looked_at_afresh(pixels_turn):
    turn = QuarterTurn() if pixels_turn else Knock((0, 0), degrees=80)
    evening = surveyed([Wait(2), turn, Wait(2), Try("7H 7C"), turn, Wait(2)], pixels=pixels_turn)
    evening.host.do(commands.LimitArea(((0.1, 0.0), (0.9, 1.0))))
    before = len(evening.trackers)
    while len(evening.trackers) == before:
        evening.step()
    assert (evening.reel.t < 5, evening.snapshot.setup.area) == (True, WHOLE_PICTURE)
    settled = len(evening.step(5).trackers)
    assert len(evening.play_out().trackers) == settled  # once play has begun, the places keep their names


def test_a_tap_drops_a_card_and_a_second_tap_brings_it_back():
    evening = surveyed()
    middle = middle_of(evening.host.sight().outlines[0])
    evening.host.do(commands.ToggleCard((middle[0] + 0.02, middle[1])))
    assert evening.trackers[-1].hints.dropped == (pytest.approx(middle, abs=0.001),)

    evening.table.framing.scene = type(evening.table.scene)(
        evening.table.scene.outlines[1:], evening.table.scene.plane
    )
    evening.host.do(commands.ToggleCard(middle))
    assert (evening.trackers[-1].hints.dropped, evening.trackers[-1].hints.added) == ((), ())


def test_a_tap_on_the_bare_table_adds_a_card_once():
    evening = surveyed()
    evening.host.do(commands.ToggleCard((0.03, 0.5)))
    evening.host.do(commands.ToggleCard((0.03, 0.51)))
    assert evening.trackers[-1].hints.added == ((0.03, 0.5),)


def test_the_area_the_first_row_and_the_deck_reach_the_tracker_and_the_page():
    evening, area = surveyed(), ((0.1, 0.0), (0.9, 1.0))
    evening.host.do(commands.LimitArea(area))
    evening.host.do(commands.ChooseFirstRow("left"))
    rules = Settings(("Ann", "Ben"), "pictures", study=30)
    evening.host.do(commands.ChooseSettings(rules))
    hints, setup = evening.trackers[-1].hints, evening.snapshot.setup
    assert (hints.area, hints.first_row, hints.deck, hints.study) == (area, "left", "pictures", True)
    assert (setup.area, setup.first_row, setup.settings, setup.study) == (area, "left", rules, True)


def test_the_deal_can_be_mended_after_start_until_the_first_card_is_turned():
    evening = surveyed().start().step()
    evening.host.do(commands.ChooseFirstRow("left"))
    assert evening.trackers[-1].hints.first_row == "left"
    assert evening.play_out().view.scores == {"Ann": 1, "Ben": 0}


def test_a_change_to_the_deal_waits_until_the_try_is_over():
    evening = surveyed([Try("7H KS"), Wait(4)]).start().play_until(lambda view: view.faces)
    evening.host.do(commands.ChooseFirstRow("left"))
    assert (evening.snapshot.setup.first_row, evening.trackers[-1].hints.first_row) == ("left", "top")
    evening.play_until(lambda _: evening.trackers[-1].hints.first_row == "left")
    assert evening.reel.t > evening.reel.film.observations[-1].t


def test_advice_comes_from_the_picture_and_the_tools_stay_until_the_first_try_is_over():
    script = [Wait(2), Try("7H KS"), Try("7H 7C")]
    evening = surveyed(script, pixels=True, light=Light(level=0.1)).start()
    evening.play_until(lambda view: len(view.faces) == 2)
    assert "too_dark" in [notice.kind for notice in evening.snapshot.advice]
    assert evening.snapshot.setup.dealing
    evening.play_until(lambda view: not view.faces)
    while len(evening.view.turns) < 2:
        assert not evening.step().snapshot.setup.dealing


def test_tiles_dealt_for_playing_cards_get_a_warning_until_the_deck_is_changed():
    tiles = surveyed([Wait(9)], deal="p1 p2 p3\np1 p2 p3").start(Settings(("Ann", "Ben"), "standard"))
    assert tiles.step(10).banners == ["deck"]
    assert tiles.start(Settings(("Ann", "Ben"), "pictures")).step(10).banners == []
    assert surveyed().start(Settings(("Ann", "Ben"), "standard")).step(10).banners == []


def test_a_new_tracker_ends_a_lost_view():
    class Fresh(TrueTracker):
        def see(self, frame):  # it lost no view, so it says nothing of having it back
            return [each for each in super().see(frame) if not isinstance(each, ViewBack)]

    film = film_of([Wait(1), Outage("covered", 3), Wait(6), Try("7H 7C")])
    evening = Evening(film=film, tracker=Fresh).start()
    evening.play_until(lambda _: evening.reel.t > 5)
    assert isinstance(evening.table.sitting.game.log[-1], ViewLost)
    evening.host.do(commands.ChooseFirstRow("left"))
    evening.trackers[-1].skip_to(5)
    assert evening.play_out().view.scores == {"Ann": 1, "Ben": 0}


def test_names_house_rules_and_camera_are_remembered(tmp_path):
    settings = Settings(("Zoë", "Ben 🎉"), "any", one_flip=True, sanction="warning")
    with Evening(tmp_path) as evening:
        evening.host.do(commands.ChooseCamera(PHONE))
        evening.start(replace(settings, deck="pictures", first="Zoë"))  # which may differ on another day
    with Evening(tmp_path) as evening:
        assert (evening.snapshot.settings, evening.saved.remembered_camera()) == (settings, PHONE)
        evening.host.do(commands.PlayAgain())
        assert evening.view.players == settings.players


def test_a_game_left_before_any_card_was_turned_is_not_kept():
    evening = surveyed().start()
    number = evening.snapshot.game_id
    evening.host.do(commands.NewGame())
    assert (evening.view, evening.saved.summary(number), evening.snapshot.resumable) == (None, None, None)


def test_with_no_camera_the_page_says_so_and_a_phone_can_take_its_place():
    host = Host(Table(None, Equipment(SavedGames(Database(None)), Evening()._new_tracker)))
    assert [banner.kind for banner in host.snapshot().banners] == ["no_camera"]
    with pytest.raises(Refused, match="No camera was found"):
        host.do(commands.ChooseCamera("Webcam"))

    host.do(commands.ChooseCamera(PHONE))
    with pytest.raises(Refused, match="not a JPEG"):
        host.phone_frame(b"nonsense")
    host.phone_frame(to_jpeg(np.zeros((90, 160, 3), np.uint8)))
    host.loop.step()
    assert (host.snapshot().setup.camera, host.snapshot().banners, host.sight().size) == (
        PHONE,
        (),
        (160, 90),
    )


def test_names_on_the_command_line_are_read_as_on_the_form(pelman, monkeypatch):
    served = []
    monkeypatch.setattr("pelman.commands.play._serve", lambda table, *_: served.append(table.settings))
    pelman("--source", "phone", "--players", "Ann, Ben and Cat")
    form = decode_command({"type": "start", "settings": {"players": "Ann & Ben and Cat", "deck": "any"}})
    assert served == [form.settings] == [Settings(("Ann", "Ben", "Cat"), "any")]
    assert "playing alone?" in pelman("--source", "phone", "--players", "Ann Ben").err
    assert '--players "Ann, Ben"' in pelman("--players", "Ann,", "Ben").refusal()
