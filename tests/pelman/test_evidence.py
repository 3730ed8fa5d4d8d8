"""Disputes have their pictures, and nothing that is served gives a hidden card away."""

import re
from dataclasses import replace

import numpy as np
import pytest

from pelman import evidence
from pelman.jpeg import from_jpeg
from pelman.live import picture
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game, Table
from pelman.simulator.script import Knock, Misplace, Scramble, Try, Wait
from referee.rulings import End, SeeFace
from tests.pelman.evening import SIX, SIZE, Evening, film_of
from vision.frames.source import Fault
from web.commands import DeletePictures, ResumeGame

KING = 1  # the second card dealt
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


def marked_spot(jpeg):
    """Where the ring round the card is, as shares of the picture."""
    bgr = from_jpeg(jpeg)
    ring = np.argwhere(np.abs(bgr.astype(int) - evidence.MARK_BGR).max(axis=2) < 40)
    return tuple(ring.mean(axis=0)[::-1] / bgr.shape[1::-1])


def paper_in(jpeg):
    """The most white in any patch too broad to be a back's border."""
    white = from_jpeg(jpeg).min(axis=2) > 190
    return np.lib.stride_tricks.sliding_window_view(white, (24, 24))[::4, ::4].mean(axis=(2, 3)).max()


def test_a_dispute_shows_the_card_before_and_after_it_was_misplaced(disputed):
    dispute = disputed.host.dispute(KING)
    put_down = next(moment.t for moment in dispute.history.moments if moment.kind == "put_down")
    before, after = (next(s for s in dispute.stills if s.caption == word) for word in ("Before", "After"))
    assert before.t < put_down <= after.t
    assert marked_spot(disputed.host.still_jpeg(before.key))[0] == pytest.approx(0.5, abs=0.08)
    assert marked_spot(disputed.host.still_jpeg(after.key))[0] < 0.35


def test_pictures_are_cropped_to_the_playing_area(disputed):
    key = disputed.host.dispute(KING).stills[0].key
    assert from_jpeg(disputed.host.still_jpeg(key)).shape[1] < 0.8 * SIZE[0]


def test_no_stored_picture_of_the_table_shows_a_face(disputed):
    film = disputed.reel.film
    face_up = next(
        t for t in film.times if any(card.side == "up" and card.clear for card in film.cards_at(t))
    )
    assert paper_in(picture.to_jpeg(film.frame_at(face_up).bgr)) > 0.8  # so the measure can tell
    stills = [
        each for name, each in disputed.table.sitting.album.pictures.items() if name.startswith("table")
    ]
    assert len(stills) >= 3
    assert max(paper_in(still.jpeg) for still in stills) < 0.6


def everything_served(evening):
    page, view = evening.page, evening.view
    paths = ["/", "/api/state", "/api/screen?outlines", "/live.jpg", "/places", "/turns", "/turns/missed"]
    paths += ["/players", "/games", "/games/1", "/games/1.json", "/games/current", "/games/current.json"]
    paths += [f"/turns/{turn.id}" for turn in view.turns]
    for flag in view.flags + view.past_flags:
        paths += [f"/flags/{flag.id}/last-good.jpg", *(f"/flags/{flag.id}/{o.choice}" for o in flag.offers)]
    for card in view.cards:
        paths += [f"/places/{card.card}", f"/stills/face-{card.card}.jpg"]
        paths += [f"/stills/{still.key}.jpg" for still in evening.host.dispute(card.card).stills]
    paths += [f"/games/{game}/faces/{name}.jpg" for game in (1, "current") for name in ("p1", "p2", "face-1")]
    answers = {path: page.get(path) for path in paths}
    # The list of games tells the time of day.
    return {
        path: (a.status_code, re.sub(rb"\d\d?:\d\d[^<]*" if path == "/games" else b"^", b"", a.data))
        for path, a in answers.items()
    }


def test_with_all_cards_down_every_route_answers_the_same_when_the_ranks_are_relabelled(disputed):
    relabelled = misplacing("QH 3S AD\nAC QC 3D").play_out()
    ours, theirs = everything_served(disputed), everything_served(relabelled)
    assert ours.keys() == theirs.keys()
    assert [path for path in ours if ours[path] != theirs[path]] == []
    assert sum(status == 200 and path.endswith(".jpg") for path, (status, _) in ours.items()) > 10
    assert {status for status, _ in ours.values()} == {200, 404}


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


def test_a_face_is_served_only_once_the_table_chooses_to_see_it_which_is_logged():
    evening = misplacing().play_until(lambda view: view.flags)
    assert evening.host.still_jpeg(f"face-{KING}") is None

    evening.host.rule(SeeFace(0, KING))
    (face,) = [still for still in evening.host.dispute(KING).stills if still.caption == "Its face"]
    assert paper_in(evening.host.still_jpeg(face.key)) > 0.8
    assert evening.host.still_jpeg("face-2") is None
    assert evening.saved.unfinished(1).game.log[-1] == SeeFace(evening.reel.t, KING)

    evening.play_until(lambda view: view.faces)
    assert evening.host.still_jpeg(face.key) is None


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
        stills = evening.host.dispute(KING).stills
        jpeg = evening.table.sitting.album.pictures["table-1"].jpeg
    with Evening(tmp_path) as evening:
        evening.host.do(ResumeGame(1))
        assert evening.host.dispute(KING).stills == stills
        assert jpeg[700:760] in evening.database.path.read_bytes()

        evening.host.do(DeletePictures())
        assert (evening.host.picture_bytes(), evening.host.dispute(KING).stills) == (0, ())
        assert not any(jpeg[700:760] in path.read_bytes() for path in tmp_path.iterdir())
        assert evening.view.scores == {"Ann": 1, "Ben": 0}


def test_a_games_pictures_are_capped_and_the_deals_is_kept(monkeypatch, disputed):
    whole = disputed.saved.picture_bytes()
    monkeypatch.setattr(evidence, "MOST_BYTES_A_GAME", whole - 1)
    evening = misplacing().play_out()
    assert 0 < evening.saved.picture_bytes() < whole
    assert "table-1" in evening.table.sitting.album.pictures
