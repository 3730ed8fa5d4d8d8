"""The pictures that are saved with a game, and that nothing that is served gives a hidden card away."""

import re
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlencode

import cv2
import numpy as np
import pytest

from pelman import evidence
from pelman.jpeg import from_jpeg
from pelman.live import picture
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game, Table
from pelman.simulator.script import Knock, Misplace, Scramble, Try, Wait
from referee.observations import Point, Reading, TurnedUp
from referee.rulings import End
from tests.pelman.evening import SIX, SIZE, Evening, film_of
from vision.frames.source import Fault
from vision.pictures.gallery import Gallery, Sight
from vision.pictures.matcher import Picture
from web.commands import DeletePictures, ResumeGame

STILL_CAMERA = Camera(SIZE, fps=5, margin=0.6, noise=0, drift=0)


def misplacing(deal=SIX, folder=None):
    """A pair is won, a miss is returned to the wrong place, and another miss is returned well."""
    first, king, two, other_two, second, other_king = deal.split()
    script = [
        Try(f"{first} {second}"),
        Try(f"{king} {two}", fault=Misplace(king, into=first)),
        Try(f"{other_two} {other_king}"),
        Wait(2),
    ]
    same_spots = grid(SIX)
    spots = tuple(replace(spot, card=card) for spot, card in zip(same_spots.spots, deal.split(), strict=True))
    film = Film(
        Game(replace(same_spots, spots=spots), script, camera=STILL_CAMERA, table=Table(piles="away"))
    )
    return Evening(folder, film, pixels=True).start()


@pytest.fixture(scope="module")
def disputed():
    return misplacing().play_out()


def stills(evening):
    return [each for name, each in evening.table.sitting.album.pictures.items() if name.startswith("table")]


def paper_in(jpeg):
    """The most white in any patch too broad to be a back's border."""
    white = from_jpeg(jpeg).min(axis=2) > 190
    return np.lib.stride_tricks.sliding_window_view(white, (24, 24))[::4, ::4].mean(axis=(2, 3)).max()


def test_pictures_are_cropped_to_the_playing_area(disputed):
    assert from_jpeg(stills(disputed)[0].jpeg).shape[1] < 0.8 * SIZE[0]


def test_no_stored_picture_of_the_table_shows_a_face(disputed):
    film = disputed.reel.film
    face_up = next(
        t for t in film.times if any(card.side == "up" and card.clear for card in film.cards_at(t))
    )
    assert paper_in(picture.to_jpeg(film.frame_at(face_up).bgr)) > 0.8  # so the measure can tell
    assert len(stills(disputed)) >= 3
    assert max(paper_in(still.jpeg) for still in stills(disputed)) < 0.6


def footage_to_ask_for(view):
    subjects = {"turn": [turn.id for turn in view.turns], "card": [card.card for card in view.cards]}
    subjects["flag"] = [flag.id for flag in view.flags + view.past_flags]
    return ["", *(urlencode({kind: each}) for kind, ids in subjects.items() for each in ids)]


def everything_served(evening):
    page, view = evening.page, evening.view
    paths = ["/", "/api/state", "/api/screen?outlines", "/live.jpg", "/places", "/turns", "/turns/missed"]
    paths += ["/players", "/games", "/games/1", "/games/1.json", "/games/current", "/games/current.json"]
    paths += [f"/turns/{turn.id}" for turn in view.turns]
    for flag in view.flags + view.past_flags:
        paths += [f"/flags/{flag.id}/last-good.jpg", *(f"/flags/{flag.id}/{o.choice}" for o in flag.offers)]
    paths += [f"/places/{card.card}" for card in view.cards]
    paths += ["/footage/secrecy", *(f"/footage?{query}" for query in footage_to_ask_for(view))]
    paths += [f"/games/{game}/faces/{name}.jpg" for game in (1, "current") for name in ("p1", "p2", "face-1")]
    answers = {path: page.get(path) for path in paths}
    # The list of games tells the time of day.
    return {
        path: (a.status_code, re.sub(rb"\d\d?:\d\d[^<]*" if path == "/games" else b"^", b"", a.data))
        for path, a in answers.items()
    }


@pytest.fixture(scope="module")
def relabelled():
    """The pair that is won is the same, since that is no secret."""
    return misplacing("7H 3S AD\nAC 7C 3D").play_out()


def test_with_all_cards_down_every_route_answers_the_same_when_the_ranks_are_relabelled(disputed, relabelled):
    ours, theirs = everything_served(disputed), everything_served(relabelled)
    assert ours.keys() == theirs.keys()
    assert [path for path in ours if ours[path] != theirs[path]] == []
    assert sum(status == 200 and "footage" in path for path, (status, _) in ours.items()) > 10
    assert {status for status, _ in ours.values()} == {200, 404}


def test_no_ink_that_relabelling_the_ranks_changes_is_served_in_the_footage(disputed, relabelled):
    """A blank's edge may move by a pixel or two, so the frames cannot be compared byte for byte."""

    def apart(one, other):
        return cv2.absdiff(from_jpeg(one), from_jpeg(other)).max(axis=2)

    pages, served = (disputed.page, relabelled.page), []
    theirs = {kept.t: kept for kept in relabelled.table.sitting.reel.frames}
    for pair in ((kept, theirs[kept.t]) for kept in disputed.table.sitting.reel.frames if kept.t in theirs):
        ink = apart(pair[0].jpeg, pair[1].jpeg) > 80
        if ink.sum() > 200:
            for page, kept in zip(pages, pair, strict=True):
                ink &= apart(page.get(f"/footage/{kept.number}.jpg").data, kept.jpeg) < 30
            served.append(ink.sum())
    assert len(served) > 20
    assert max(served) < 20


@pytest.mark.parametrize("why", ["fault", "ended", "stale"])
def test_a_frame_that_has_stopped_does_not_keep_showing_a_face(why, monkeypatch):
    monkeypatch.setattr(picture, "FRESH_FOR_S", 3600)
    evening = misplacing().play_until(lambda view: len(view.faces) == 2)
    assert paper_in(evening.host.live_jpeg()) > 0.8
    if why == "stale":
        monkeypatch.setattr(picture, "FRESH_FOR_S", 0)
    elif why == "fault":
        evening.reel.fault = Fault("frozen", "It has frozen.", "Plug it in again.")
        evening.step()
    else:
        evening.reel.close()
        evening.step()
    assert paper_in(evening.host.live_jpeg()) < 0.6


def test_a_frame_is_encoded_only_when_asked_for_and_once_for_all_pages(monkeypatch):
    encoded, to_jpeg = [], picture.to_jpeg
    monkeypatch.setattr(picture, "FRESH_FOR_S", 3600)
    monkeypatch.setattr(picture, "to_jpeg", lambda bgr: encoded.append(1) or to_jpeg(bgr))
    evening = Evening().start().step(10)
    assert not encoded
    assert len({evening.host.live_jpeg() for _ in range(20)}) == len(encoded) == 1
    evening.step().host.live_jpeg()
    assert len(encoded) == 2


def test_a_pictures_number_that_passes_to_another_picture_takes_its_face_with_it():
    mouse, pig = (np.full((40, 40, 3), colour, np.uint8) for colour in ((120, 120, 120), (180, 160, 250)))
    album, reading = evidence.Album(), Reading((("p3", 0.9),))
    for t, face in enumerate((mouse, pig)):
        album.note([TurnedUp(t, t, Point(0, 0), reading)], SimpleNamespace(face_picture={"p3": face}.get))
        assert from_jpeg(album.jpeg("p3"))[20, 20] == pytest.approx(face[20, 20], abs=3)


def test_a_picture_is_shown_without_fingers_once_it_has_been_seen_so():
    clear = cv2.circle(np.full((64, 64, 3), 240, np.uint8), (32, 32), 18, (40, 40, 200), -1)
    thumbed, gallery = cv2.circle(clear.copy(), (60, 60), 9, (120, 150, 210), -1), Gallery(in_play=True)
    gallery.sights = [
        Sight(0, Picture(flat, np.zeros(3)), whole=flat is clear) for flat in (thumbed, clear, thumbed)
    ]
    assert gallery.flat(0) is clear


def test_a_picture_decks_face_is_served_while_it_is_up_and_after_the_game():
    evening = Evening(film=film_of([Try("p1 p2"), Wait(2)], "p1 p2\np2 p1")).start()
    evening.play_until(lambda view: view.faces)
    assert evening.host.face_jpeg(None, "p1")
    evening.play_out()
    assert evening.host.face_jpeg(None, "p1") is evening.host.face_jpeg(1, "p1") is None
    evening.host.rule(End(0))
    assert evening.host.face_jpeg(None, "p1") == evening.host.face_jpeg(1, "p1") is not None


def test_the_last_good_picture_lies_over_the_live_one_even_after_a_knock():
    script = [
        Try("7H KS"),
        Wait(1),
        Knock(px=(20, 0), degrees=0),
        Wait(1),
        Scramble("7H KS 2D 2C 7C"),
        Wait(4),
    ]
    evening = (
        Evening(film=film_of(script, camera=Camera(SIZE, fps=5, margin=1.8)), pixels=True).start().play_out()
    )
    (flag,) = [flag for flag in evening.view.flags if flag.kind == "disrupted"]
    good = from_jpeg(evening.host.last_good_jpeg(flag.id))
    assert good.shape[1::-1] == SIZE
    plane = evening.table.scene.plane
    for place in evening.reel.film.observations[0].places:
        for side, red in ((0.3, True), (-0.3, True), (0.65, False)):  # on the back, and in the gap beside it
            x, y = plane.to_pixels((place.at.x + side, place.at.y)).astype(int)
            _, green, redness = good[y - 2 : y + 2, x - 2 : x + 2].mean(axis=(0, 1))
            assert (redness > green) == red


def test_a_resumed_game_has_its_pictures_until_they_are_deleted(tmp_path):
    with misplacing(folder=tmp_path).play_out() as evening:
        jpegs = [still.jpeg for still in stills(evening)]
        jpeg = jpegs[0]
    with Evening(tmp_path) as evening:
        evening.host.do(ResumeGame(1))
        assert [still.jpeg for still in stills(evening)] == jpegs
        assert jpeg[700:760] in evening.database.path.read_bytes()

        evening.host.do(DeletePictures())
        assert (evening.host.picture_bytes(), stills(evening)) == (0, [])
        assert not any(jpeg[700:760] in path.read_bytes() for path in tmp_path.iterdir())
        assert evening.view.scores == {"Ann": 1, "Ben": 0}


def test_only_the_latest_stills_are_kept(monkeypatch, disputed):
    monkeypatch.setattr(evidence, "MOST_STILLS", 2)
    evening = misplacing().play_out()
    assert [each.name for each in stills(evening)] == [each.name for each in stills(disputed)[-2:]]
    assert 0 < evening.saved.picture_bytes() < disputed.saved.picture_bytes()
