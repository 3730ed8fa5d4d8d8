"""Decks from other countries."""

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.game import Deck
from pelman.simulator.script import Try
from pelman.simulator.trial import watch_film
from tests.games.table import Family, flags, ranks

COURTS = grid("JH QS KD\nKC JC QD")


def played(script, deal, deck):
    return watch_film(Family(ideal=False).film(script, deal, deck=deck))[-1]


@pytest.mark.parametrize(
    ("letters", "v"), [pytest.param("A B V H", "Q", id="Dutch"), pytest.param("1 V D R", "J", id="French")]
)
def test_a_v_is_named_by_the_other_courts_and_unlike_courts_are_no_missed_pair(letters, v):
    first = {"Q": "QS", "J": "JH"}[v]
    result = played([Try(f"{first} KD"), Try("JH QS"), Try("QD QS")], COURTS, Deck(letters=letters))
    assert [ranks(turn) for turn in result["turns"]] == [sorted([v, "K"]), ["J", "Q"], ["Q", "Q"]]
    assert (result["scores"], flags(result)) == ({"Ann": 1, "Ben": 0}, [])


def test_with_spanish_suits_what_the_players_do_decides_each_match():
    deal = grid("7H KS 2D 5S\n2C 7C KD 5D")
    result = played([Try("7H KS"), Try("7C 7H"), Try("2D 5S"), Try("KD KS")], deal, Deck(suits="Spanish"))
    assert [turn["matched"] for turn in result["turns"]] == [False, True, False, True]
    assert (result["scores"], result["flags"]) == ({"Ann": 1, "Ben": 1}, [])
