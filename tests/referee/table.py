"""Plays at a table in the players' words, and hands the referee what a camera would report.

A layout is rows of faces, such as "7H KS\\n7C KD". A card is known by where it was dealt: "2,1".
"""

from referee.game import Game
from referee.observations import Dealt, Gone, Moved, Place, Point, PutDown, Reading, TurnedUp
from referee.rulings import Decide
from referee.settings import Settings

EIGHT = "7H KS 2D 9C\n7C KD 2S 9H"
TWELVE = "7H KS 2D 9C 4S JH\n7C KD 2S 9H 4D JC"


def spot(name):
    if isinstance(name, Point):
        return name
    row, column = map(float, name.split(","))
    return Point(column * 1.3, row * 1.7)


def reading(face, chance=0.99):
    return Reading(((face, chance),))


def deal(layout=TWELVE, players=("Ann", "Ben"), **settings):
    return Table(Settings(tuple(players), **settings)).deal(layout).wait(3)


class Table:
    def __init__(self, settings):
        self.game = Game(settings)
        self.t = 0.0
        self.news = []
        self.up = []

    def deal(self, layout, face_up=()):
        rows = [row.split() for row in layout.splitlines()]
        self.faces = {f"{r},{c}": face for r, row in enumerate(rows, 1) for c, face in enumerate(row, 1)}
        self.numbers = {name: number for number, name in enumerate(self.faces)}
        self.homes = {name: spot(name) for name in self.faces}
        self.up = []
        places = [
            Place(
                number,
                spot(name),
                "row {}, column {}".format(*name.split(",")),
                reading(self.faces[name]) if face_up == "all" or name in face_up else None,
            )
            for name, number in self.numbers.items()
        ]
        return self.send(Dealt, tuple(places))

    def send(self, kind, *arguments, **named):
        self.news += self.game.add(kind(self.t, *arguments, **named))
        return self

    def wait(self, seconds=2.0):
        self.t += seconds
        self.news += self.game.advance(self.t)
        return self

    def turn(self, *names, reads=None, at=None, then=1.5):
        for name in names:
            seen = reading(self.faces[name]) if reads is None else reads
            self.send(TurnedUp, self.numbers[name], spot(at or self.homes[name]), seen).wait(then)
            self.up += [] if name in self.up else [name]
        return self

    def put(self, name, at=None, sure=True, then=0.2):
        self.up = [other for other in self.up if other != name]
        self.homes[name] = spot(at or self.homes[name])
        return self.send(PutDown, self.numbers[name], self.homes[name], sure).wait(then)

    def back(self):
        for name in list(self.up):
            self.put(name)
        return self.wait()

    def lift(self, *names, then=0.2):
        for name in names:
            self.up = [other for other in self.up if other != name]
            self.send(Gone, self.numbers[name]).wait(then)
        return self

    def take(self):
        return self.lift(*self.up).wait()

    def move(self, name, to, sure=True, then=2.0):
        self.homes[name] = spot(to)
        return self.send(Moved, self.numbers[name], spot(to), sure).wait(then)

    def swap_unseen(self, a, b):
        self.faces[a], self.faces[b] = self.faces[b], self.faces[a]
        return self

    def miss(self, a="1,1", b="1,2"):
        return self.turn(a, b).back()

    def pair(self, *columns):
        """Wins the cards of each column, which match in the usual layouts."""
        for column in columns:
            self.turn(*(name for name in self.faces if name.endswith(f",{column}"))).take()
        return self

    def rule(self, choice, **named):
        flag = (self.view.flags or self.view.past_flags)[-1]
        return self.send(Decide, flag.id, choice, **named)

    def said(self, kind):
        return [item for item in self.news if item.kind == kind]

    def turn_id(self, number):
        return self.view.turns[number - 1].id

    @property
    def view(self):
        return self.game.view()

    @property
    def scores(self):
        return self.view.scores

    @property
    def player(self):
        return self.view.player

    @property
    def flags(self):
        return [flag.kind for flag in self.view.flags]

    @property
    def raised(self):
        return [item.flag.kind for item in self.said("flag")]

    @property
    def turns(self):
        """Such as "Ann- Ben+": who played each try, and whether it matched."""
        return " ".join(
            turn.player + {True: "+", False: "-", None: "?"}[turn.matched] for turn in self.view.turns
        )

    @property
    def ranks(self):
        return [[card.rank for card in turn.cards] for turn in self.game.record().turns]
