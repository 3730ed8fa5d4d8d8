"""What the tracker makes of a deal, the players' hints, a resumed game and real hands."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from pelman.simulator.deals import grid, scattered
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Table
from pelman.simulator.script import DealOut, Knock, Try, Wait
from pelman.simulator.variety import random_game
from referee.observations import Dealt, Gone, Hidden, Moved, Read, TurnedUp, ViewLost
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.frames.video import Video
from vision.memory import UnreadableMemory
from vision.scene import Hints
from vision.tracker import Tracker

CLIPS = Path(__file__).parents[3] / "shared" / "clips"
EIGHT = grid("7H KS 2D 9S\n9H 2C 7C KD")
TILES = grid("p0 p1 p2\np2 p0 p1")
CAMERA = Camera(size=(640, 360), fps=8, margin=0.9)
needs_clips = pytest.mark.skipif(not CLIPS.exists(), reason="needs the real hands in ../shared")


def film(script=(), deal=EIGHT, **changes):
    return Film(Game(deal, script, camera=CAMERA, pace=1.3, **changes))


def watch(tracker, filmed, start=0.0, end=None):
    times = np.arange(start, filmed.seconds if end is None else end, 1 / filmed.fps).tolist()
    return [event for t in times for event in tracker.see(filmed.frame_at(t))]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def deal_seen(hints, filmed):
    return only(Dealt, watch(Tracker(hints), filmed, end=2))[-1].places


def share(filmed, name):
    centre = next(card for card in filmed.cards_at(1) if card.name == name).corners_px.mean(axis=0)
    return tuple(centre / CAMERA.size)


def test_a_still_deal_is_announced_once():
    events = watch(Tracker(Hints()), film([Wait(6)]), end=6)
    assert [type(event) for event in events] == [Dealt, Hidden]
    assert (len(events[0].places), events[1].cards) == (8, ())


@pytest.mark.parametrize("surface", ["gingham", "mat"])
def test_an_empty_table_is_no_deal(surface):
    assert watch(Tracker(Hints()), film([Wait(3)], grid(""), table=Table(surface)), end=3) == []


def test_a_mat_of_close_empty_outlines_is_no_deal_of_plain_tiles():
    tiles = grid("p0 p1 p2 p3 p4\np0 p1 p2 p3 p4\np5 p5 p6 p6 p7", gap=0.14, card_height=1.0)
    filmed = film([DealOut()], tiles, table=Table("mat"))
    tracker = Tracker(Hints(deck="pictures"))
    assert [tracker.see(Frame(filmed.frame_at(0).bgr, t / 4)) for t in range(10)] == [[]] * 10


def test_red_backs_strewn_on_white_are_not_the_pips_of_one_great_card():
    deal = scattered(" ".join(rank + suit for rank in "23456" for suit in "SHDC"))
    game = Game(
        deal, [Wait(1)], table=Table("white"), deck=Deck(colour=(40, 130, 225)), camera=Camera(margin=1.4)
    )
    assert len(deal_seen(Hints(), Film(game))) == 20


def test_a_tap_drops_a_card():
    filmed = film()
    assert len(deal_seen(Hints(dropped=(share(filmed, "KD"),)), filmed)) == 7


def test_the_playing_area_can_be_limited_and_a_tap_adds_a_card():
    filmed, left = film(), Hints(area=((0, 0), (0.5, 1)))
    assert len(deal_seen(left, filmed)) == 4
    assert len(deal_seen(replace(left, added=(share(filmed, "2D"),)), filmed)) == 5


def test_a_camera_that_changes_its_size_while_dealing_adds_no_cards():
    filmed, tracker = film([Wait(6)]), Tracker(Hints())
    watch(tracker, filmed, end=2)
    for t in np.arange(2, 6, 0.125).tolist():
        tracker.see(Frame(cv2.resize(filmed.frame_at(t).bgr, None, fx=1.5, fy=1.5), t))
    assert [outline.clear for outline in tracker.scene().outlines] == [True] * 8


def test_row_one_is_along_the_chosen_edge():
    top_left = min(deal_seen(Hints(first_row="bottom"), film()), key=lambda place: sum(place.at))
    assert top_left.name == "row 2, column 4"


def test_a_resumed_game_is_squared_with_a_table_that_was_played_on_and_knocked():
    filmed = film([Try("7H KS"), Wait(1), Try("2D 2C"), Knock((26, -14), 2), Wait(6), Try("7C 7H")])
    before, cues = Tracker(Hints()), [t for t, _ in filmed.cues]
    numbers = {place.name: place.card for place in only(Dealt, watch(before, filmed, end=cues[2]))[-1].places}
    events = watch(Tracker.resume(Hints(), before.memory()), filmed, start=cues[-1] - 4)
    assert not only(Dealt, events) and not only(Moved, events[:4])
    assert {event.card for event in only(Gone, events)[:2]} == {
        numbers["row 1, column 3"],
        numbers["row 2, column 2"],
    }
    assert [event.card for event in only(TurnedUp, events)] == [
        numbers["row 2, column 3"],
        numbers["row 1, column 1"],
    ]


def test_a_resumed_game_remembers_its_pictures():
    filmed, hints = film([Try("p0 p1"), Wait(3), Try("p1' p0'")], TILES), Hints("pictures")
    before, pause = Tracker(hints), filmed.cues[-1][0] - 2
    first = watch(before, filmed, end=pause)
    after = Tracker.resume(hints, before.memory())
    second = watch(after, filmed, start=pause)
    latest = [
        {each.card: each.reading for each in only(TurnedUp | Read, events)} for events in (first, second)
    ]
    faces = [reading.odds[0][0] for readings in latest for reading in readings.values()]
    assert faces == ["p0", "p1", "p1", "p0"]
    assert after.face_picture("p1").shape == (64, 64, 3)


def test_a_long_dark_while_the_cards_are_studied_loses_nothing():
    filmed, tracker = film([Wait(1)], rules=Settings(("Ann", "Ben"), study=30)), Tracker(Hints(study=True))
    watch(tracker, filmed, end=2)
    dark = np.zeros_like(filmed.frame_at(2).bgr)
    for t in np.arange(2, 14, 0.5).tolist():
        tracker.see(Frame(dark, t))
    [*_, deal] = only(Dealt, watch(tracker, filmed, start=14, end=17))
    assert sum(bool(place.reading and place.reading.odds) for place in deal.places) == 8


def test_a_deal_that_is_replaced_in_the_dark_is_forgotten():
    tracker, six = Tracker(Hints()), film([Wait(12)], scattered("7H KS 2D 2C 7C KD"))
    watch(tracker, film([Wait(2)]), end=2)
    for t in np.arange(2, 5, 0.125).tolist():
        tracker.see(Frame(np.zeros((360, 640, 3), np.uint8), t))
    events = watch(tracker, six, start=5, end=12)
    assert len(only(Dealt, events)[-1].places) == 6
    assert not only(Moved | Gone | TurnedUp, events)


def test_a_whole_deal_cleared_in_plain_view_is_gone_and_the_view_is_not_lost():
    filmed, tracker = film([Wait(2)]), Tracker(Hints())
    watch(tracker, filmed, end=2)
    tracker.close_deal()
    bare = film([DealOut()]).frame_at(0).bgr
    events = [event for t in np.arange(2, 6, 0.125).tolist() for event in tracker.see(Frame(bare, t))]
    assert (len(only(Gone, events)), only(ViewLost, events)) == (8, [])


@pytest.mark.parametrize("memory", [b"not a table", b"PK\x03\x04 cut short"])
def test_a_damaged_memory_is_refused(memory):
    with pytest.raises(UnreadableMemory, match="damaged"):
        Tracker.resume(Hints(), memory)


@needs_clips
@pytest.mark.parametrize(
    ("deal", "deck", "surface"), [(EIGHT, "standard", "pine"), (TILES, "pictures", "felt")]
)
def test_real_hands_resting_on_the_cards_are_never_a_card(deal, deck, surface):
    filmed, tracker = film([Wait(2)], deal, table=Table(surface)), Tracker(Hints(deck))
    watch(tracker, filmed, end=2)
    tracker.close_deal()
    table, events, t = filmed.frame_at(2).bgr, [], 2.0
    for number, path in enumerate(sorted(CLIPS.glob("hands/*.png"))):
        hand = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
        placing = cv2.getRotationMatrix2D((100, 90), number * 47, 0.9)
        placing[:, 2] += (110 + number * 37 % 220, 40 + number * 23 % 100)
        hand = cv2.warpAffine(hand, placing, CAMERA.size)
        alpha = hand[..., 3:] / 255
        covered = (table * (1 - alpha) + hand[..., :3] * alpha).astype(np.uint8)
        for bgr in [covered] * 8 + [table]:
            t += 0.125
            events += tracker.see(Frame(bgr, t))
    assert events == only(Hidden, events)


@needs_clips
def test_a_real_arm_over_a_real_grid_adds_no_card_and_moves_none_far():
    tracker = Tracker(Hints("pictures"))
    with Video(CLIPS / "codenames-fromjag" / "codenames.mp4") as video:
        events = [event for frame in video for event in tracker.see(frame)]
    assert 15 <= max(len(deal.places) for deal in only(Dealt, events)) <= 25
    assert not only(Gone, events)
    assert len(only(TurnedUp, events)) <= 5  # as many as are laid on the grid


@needs_clips
@pytest.mark.parametrize("deck", ["standard", "pictures"])
def test_a_real_chess_board_is_no_deal(deck):
    tracker = Tracker(Hints(deck))
    with Video(CLIPS / "chess-fahl" / "scholarsmate.avi") as video:
        assert [event for frame in video for event in tracker.see(frame)] == []


def test_the_empty_outlines_of_a_mat_under_glare_are_no_deal():
    bgr = Film(random_game(4, kitchen=True)).frame_at(0).bgr
    tracker = Tracker(Hints(deck="pictures"))
    assert [event for t in range(4) for event in tracker.see(Frame(bgr, t / 2))] == []


@pytest.mark.parametrize(("seed", "until"), [(1335, 6), (1383, 4.5)])
def test_a_white_face_on_white_and_a_dark_picture_are_seen_for_as_long_as_they_lie_up(seed, until):
    filmed = Film(random_game(seed, untidy=True))
    events = watch(Tracker(Hints(filmed.settings.deck)), filmed, end=until)
    assert (len(only(TurnedUp, events)), only(Gone, events)) == (2, [])


@pytest.mark.parametrize(("seed", "thing"), [(1749, "notepad"), (1793, "phone")])
def test_a_notepad_or_a_phone_beside_the_deal_is_no_card_of_it(seed, thing):
    filmed = Film(random_game(seed, untidy=True))
    deal = only(Dealt, watch(Tracker(Hints(filmed.settings.deck)), filmed, end=2.9))[-1]
    assert thing in filmed.game.table.clutter
    assert len(deal.places) == filmed.truth.cards


def test_a_card_that_lies_a_little_apart_is_of_the_deal():
    deal = grid("7H KS 2D\n9H 2C 7C")
    last = deal.spots[-1]
    apart = replace(last, pose=last.pose._replace(x=last.pose.x + 1))
    filmed = Film(Game(replace(deal, spots=(*deal.spots[:-1], apart)), [], camera=replace(CAMERA, margin=2)))
    assert len(deal_seen(Hints(), filmed)) == 6


def test_the_outline_that_a_blue_back_leaves_on_a_blue_mat_is_no_back():
    filmed, tracker = Film(random_game(1735, untidy=True)), Tracker(Hints())
    watch(tracker, filmed, end=9)  # by when a pair has been taken
    for t in np.arange(9, 13, 0.125).tolist():
        tracker.see(filmed.frame_at(t))
        backs = [seen for seen in tracker.evidence.sightings if seen.side == "down"]
        assert len(backs) <= sum(card.side == "down" and not card.won for card in filmed.cards_at(t))
