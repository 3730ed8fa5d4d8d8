import numpy as np
import pytest

from pelman.jpeg import to_jpeg
from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.simulator.script import Light, Try, Wait
from referee.settings import Refused, Settings
from tests.pelman.evening import FINAL_SCORES, Evening, film_of
from web import commands
from web.snapshots import PHONE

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


def test_start_keeps_the_deal_that_set_up_found_and_the_clock_starts_at_nothing():
    evening = surveyed().step(20).start()
    assert (len(evening.view.cards), len(evening.trackers), evening.host.sight().now) == (6, 1, 0)
    assert evening.play_out().view.scores == {"Ann": 1, "Ben": 0}


def test_a_card_turned_during_set_up_is_not_taken_for_play():
    evening = surveyed([Wait(1), Try("7H KS")]).play_out()
    assert len(evening.trackers) > 1


def test_a_tap_drops_a_card_and_a_second_tap_brings_it_back():
    evening = surveyed()
    middle = middle_of(evening.host.sight().outlines[0])
    evening.host.do(commands.ToggleCard((middle[0] + 0.02, middle[1])))
    assert evening.trackers[-1].hints.dropped == (pytest.approx(middle, abs=0.001),)

    evening.table.scene = type(evening.table.scene)(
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
    evening.host.do(commands.ChooseDeck("pictures", study=True))
    for shown in (evening.trackers[-1].hints, evening.snapshot.setup):
        assert (shown.area, shown.first_row, shown.deck, shown.study) == (area, "left", "pictures", True)

    hints = evening.start().trackers[-1].hints  # the game's own deck has the last word
    assert (hints.area, hints.deck, hints.study) == (area, "standard", False)


def test_the_deal_can_be_mended_after_start_until_the_first_card_is_turned():
    evening = surveyed().start().step()
    evening.host.do(commands.ChooseFirstRow("left"))
    assert evening.trackers[-1].hints.first_row == "left"
    assert evening.play_out().view.scores == {"Ann": 1, "Ben": 0}


def test_the_deal_cannot_be_changed_once_play_has_begun():
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    for command in (commands.ChooseFirstRow("left"), commands.Start(Settings(("Cat",)))):
        with pytest.raises(Refused):
            evening.host.do(command)
    assert evening.play_out().view.scores == FINAL_SCORES


def test_advice_comes_from_the_picture_and_ends_when_play_begins():
    evening = surveyed([Wait(2), Try("7H 7C")], pixels=True, light=Light(level=0.1)).step(6)
    assert "too_dark" in [notice.kind for notice in evening.snapshot.advice]
    assert evening.start().step().snapshot.advice
    assert evening.play_until(lambda view: view.faces).snapshot.advice == ()


def test_names_house_rules_and_camera_are_remembered(tmp_path):
    settings = Settings(("Zoë", "Ben 🎉"), one_flip=True, sanction="warning")
    with Evening(tmp_path) as evening:
        evening.host.do(commands.ChooseCamera(PHONE))
        evening.start(settings)
    with Evening(tmp_path) as evening:
        assert (evening.snapshot.settings, evening.saved.remembered_camera()) == (settings, PHONE)
        evening.host.do(commands.PlayAgain())
        assert evening.view.players == settings.players


def test_a_game_left_before_any_card_was_turned_is_not_kept():
    evening = surveyed().start()
    assert len(evening.saved.newest(9)) == 1
    evening.host.do(commands.NewGame())
    assert (evening.view, evening.saved.newest(9), evening.snapshot.resumable) == (None, [], None)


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
