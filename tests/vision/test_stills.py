"""Cards in photographs. The simulator's decks are ones that the nets never trained on."""

import cv2
import numpy as np
import pytest

from pelman.simulator.deals import grid, scattered
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Table
from pelman.simulator.script import Light
from referee.settings import Settings
from vision.photos.stills import read_photos

FACES = "AS 2H 3C 4D 5S\n6H 7C 8D 9S 10H\nJC QD KS AH QS"
STUDIED = Settings(("Ann", "Ben"), study=5)


def photo(deal, face_up=True, **changes):
    rules = STUDIED if face_up else Settings(("Ann", "Ben"))
    return Film(Game(deal, rules=rules, **{"camera": Camera(size=(960, 540)), **changes})).frame_at(0.5).bgr


def read(bgr, deck="standard"):
    return next(read_photos([bgr], deck))


def names(cards):
    return [f"{card.rank}{card.suit}" for card in cards]


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"deck": Deck(indices="four"), "table": Table("white")}, id="four indices on white"),
        pytest.param({"deck": Deck(indices="jumbo"), "table": Table("gingham")}, id="jumbo on gingham"),
        pytest.param({"table": Table("wood", ("mug", "phone", "notepad"))}, id="clutter"),
        pytest.param({"table": Table("mat")}, id="printed mat"),
        pytest.param({"light": Light(level=0.4, warmth=1, falloff=2)}, id="dim lamp"),
        pytest.param({"camera": Camera(tilt=48, roll=6)}, id="low camera"),
    ],
)
def test_every_card_is_named_in_its_row_and_column(changes):
    cards = read(photo(grid(FACES), **changes))
    assert names(cards) == FACES.split()
    assert [(card.row, card.column) for card in cards] == [(r, c) for r in (1, 2, 3) for c in range(1, 6)]


@pytest.mark.parametrize("letters", ["A B D K", "1 V D R", "A B V H", "A Kn D K", "T B Д K"])
def test_courts_and_aces_are_named_in_other_letters(letters):
    deal = "AH JS QD KC\nKH QC JD AC"
    assert names(read(photo(grid(deal), deck=Deck(letters=letters)))) == deal.split()


def test_a_v_alone_is_unnamed_until_a_later_photograph_shows_another_court():
    close, dutch = Camera(size=(400, 520), card_px=250), Deck(letters="A B V H")
    queen, king = (photo(grid(face), deck=dutch, camera=close) for face in ("QH", "KS"))
    assert [(card.rank, card.suit) for card in read(queen)] == [(None, "H")]
    assert [names(cards) for cards in read_photos([queen, king], "standard")] == [["QH"], ["KS"]]


def test_cards_of_spanish_suits_are_found_and_not_named():
    cards = read(photo(grid("2H 5S 7D\nKC 4C JD"), deck=Deck(suits="Spanish")))
    assert [(card.face, card.rank, card.suit) for card in cards] == [("up", None, None)] * 6


def test_a_mirrored_picture_reads_the_same():
    assert sorted(names(read(cv2.flip(photo(grid(FACES)), 1)))) == sorted(FACES.split())


def test_scattered_cards_have_no_rows():
    cards = read(photo(scattered("AS 7H JC 9D 4S KD 2C")))
    assert sorted(names(cards)) == sorted(["AS", "7H", "JC", "9D", "4S", "KD", "2C"])
    assert {(card.row, card.column) for card in cards} == {(None, None)}


def test_the_diamonds_of_a_card_that_fills_the_picture_are_not_cards():
    assert names(read(photo(grid("10D"), camera=Camera(size=(900, 1100), card_px=620)))) == ["10D"]


@pytest.mark.parametrize("surface", ["gingham", "mat", "wood", "white"])
def test_an_empty_table_has_no_cards(surface):
    assert read(photo(grid(""), face_up=False, table=Table(surface))) == []


def test_backs_are_found_to_within_a_few_pixels_and_not_named():
    film = Film(Game(grid(FACES, gap=0.08), table=Table("white"), camera=Camera(size=(960, 540), tilt=20)))
    cards = read(film.frame_at(0.5).bgr)
    assert [(card.face, card.rank) for card in cards] == [("down", None)] * 15
    for card, true in zip(cards, film.cards_at(0.5), strict=True):
        assert np.linalg.norm(card.corners_px[:, None] - true.corners_px, axis=2).min(axis=1).max() < 6


def test_a_court_too_blurred_to_read_is_not_guessed_at():
    courts = "JC QD KS\nKH JD QS"
    sharp = photo(grid(courts))
    centres = np.array([card.corners_px.mean(axis=0) for card in read(sharp)])
    for card in read(cv2.GaussianBlur(sharp, (0, 0), 7)):
        nearest = np.linalg.norm(centres - card.corners_px.mean(axis=0), axis=1).argmin()
        assert card.rank in (None, courts.split()[nearest][0])


def test_pictures_are_known_again_in_other_light_and_look_alikes_are_not_confused():
    deal = grid("p0 p1 p2 p3\np4 p5 p1 p0")
    lights = (Light(), Light(level=0.6, warmth=0.8, falloff=2))
    day, evening = read_photos([photo(deal, light=light) for light in lights], "pictures")
    numbers = [card.picture for card in day]
    assert numbers == [card.picture for card in evening] and None not in numbers
    assert [numbers.index(number) for number in numbers] == [0, 1, 2, 3, 4, 5, 1, 0]


@pytest.mark.parametrize("back", ["stars", "grey", "wood"])
def test_a_design_that_shows_four_times_is_the_back_in_later_photographs_too(back):
    photos = [photo(grid(faces), False, deck=Deck(back)) for faces in ("p0 p1 p2\np2 p1 p0", "p0 p0")]
    first, second = read_photos(photos, "pictures")
    assert [(card.face, card.picture) for card in first + second] == [("down", None)] * 8


@pytest.mark.parametrize("shape", [(1, 7000, 3), (4000, 2, 3)])
def test_a_sliver_of_a_picture_has_no_cards(shape):
    assert read(np.full(shape, 128, np.uint8)) == []
