"""A table at which the camera also sees whose arm plays, and which pile a pair goes to."""

import cmath
import math
import random

from referee.observations import Carried, Point, Reached
from referee.settings import Settings
from tests.referee.table import Table, spot

SIXTEEN = "7H KS 2D 9C 4S JH 3H 5C\n7C KD 2S 9H 4D JC 3S 5D"
THREE = ("Ann", "Ben", "Cat")


def seated(players=THREE, degrees=None, **settings):
    return Family(Settings(tuple(players), **settings), degrees).deal(SIXTEEN).wait(3)


class Family(Table):
    def __init__(self, settings, degrees):
        super().__init__(settings)
        names = settings.players
        self.seats = dict(zip(names, degrees or range(0, 360, 360 // len(names)), strict=True))
        self.piles = dict(self.seats)
        self.sleeves = {}  # everyone is dressed alike unless a test says otherwise
        self.columns = list(range(1, 9))
        self.random = random.Random(0)

    def plays(self, script):
        """Such as "Ann- Ben+": each misses or wins. In "Ann/Ben+", Ann's arm wins a pair for Ben's pile."""
        for word in script.split():
            arm, _, pile = word[:-1].partition("/")
            wins = word[-1] == "+"
            first = self.columns.pop(0) if wins else self.columns[0]
            names = f"1,{first}", f"2,{first if wins else self.columns[1]}"
            for name in names:
                self.turn(name, then=0).reach(name, arm).wait(1.5)
            if wins:
                self.lift(*names).carry(names[0], pile or arm).wait()
            else:
                self.back()
        return self

    def reach(self, name, player):
        if player not in self.seats:
            return self
        shoulder = self._towards(self.seats[player] + self.random.gauss(0, 4), 11)
        return self.send(Reached, self.numbers[name], shoulder, None, self.sleeves.get(player))

    def carry(self, name, player):
        if player not in self.piles:
            return self
        return self.send(Carried, self.numbers[name], self.pile_of(player))

    def pile_of(self, player):
        return self._towards(self.piles[player] + 15, 7)

    def heard(self, *kinds):
        return [item.sentence for item in self.news if item.kind in kinds]

    @staticmethod
    def _towards(degrees, distance):
        at = complex(*spot("1.5,4.5")) + cmath.rect(distance, math.radians(degrees))
        return Point(at.real, at.imag)
