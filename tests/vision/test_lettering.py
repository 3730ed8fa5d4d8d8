"""What the letters mean, with no pixels."""

import numpy as np
import pytest

from vision.nets import lettering
from vision.nets.lettering import FOREIGN, GLYPHS, NAMES, UNLETTERED


def face(glyph, **others):
    odds = {glyph: 1 - sum(others.values()), **others}
    return np.array([odds.get(each, 1e-5) for each in GLYPHS])


def faces(glyphs):
    return [face(glyph) for glyph in glyphs.split()]


def name(glyphs, letterings):
    ranks = lettering.ranks(glyphs, letterings)
    return NAMES[ranks.argmax()] if ranks.max() > 0.7 else "-"


def named(deck):
    return " ".join(name(each, lettering.of_deck(deck)) for each in deck)


@pytest.mark.parametrize("letters", ["A J Q K", "A B D K", "1 V D R", "A B V H", "E Kn D K", "T B Д K"])
def test_one_card_of_each_rank_settles_the_lettering(letters):
    assert named(faces(f"7 {letters}")) == "7 A J Q K"


def test_any_other_court_tells_what_a_v_is():
    assert [named(faces(f"V {other}"))[0] for other in "DRBH"] == ["J", "J", "Q", "Q"]


def test_a_v_with_no_other_court_leans_to_no_rank_however_often_it_is_seen():
    assert lettering.ranks(face("V"), lettering.of_deck(faces("V V V V 7 9"))).max() < 0.1


def test_a_letter_that_the_deck_lacks_gives_way_to_one_that_it_has():
    assert named([*faces("B V H B V H"), face("K", H=0.2)])[-1] == "K"
    assert named([*faces("J Q K J Q K"), face("B", K=0.2)])[-1] == "K"


def test_one_misread_court_does_not_change_the_rest():
    assert named(faces("B V H B V H D")) == "J Q K J Q K -"


def test_two_decks_shuffled_together_are_both_named():
    assert named(faces("J Q K B D K " * 2)) == " ".join("JQK" * 4)


def test_among_courts_that_are_not_understood_a_chance_likeness_to_a_jack_names_nothing():
    assert named([face("7"), *[face(UNLETTERED)] * 8, face("J")]) == "7" + " -" * 9


def test_among_foreign_suits_a_chance_likeness_to_a_seven_names_nothing():
    assert named([*[face(FOREIGN)] * 5, face("7")]) == " ".join("-" * 6)


def test_a_few_odd_cards_do_not_silence_an_english_deck():
    assert named(faces(f"2 7 9 J Q K {FOREIGN} {UNLETTERED}")) == "2 7 9 J Q K - -"


def test_photographs_of_one_card_each_are_taken_for_one_deck():
    photos = [faces("V"), [], faces("B"), faces("H")]
    assert name(face("V"), lettering.of_photos(photos)[0]) == "Q"


def test_a_photograph_of_another_deck_keeps_its_own_lettering():
    photos = [faces("B V H B V H")] * 3 + [faces("V D R V D R")]
    assert [name(face("V"), each) for each in lettering.of_photos(photos)] == ["Q", "Q", "Q", "J"]
