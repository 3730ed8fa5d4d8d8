"""A table that gives evidence with no camera. A place is written "row,column", and may be fractional."""

import numpy as np

from referee.observations import (
    Carried,
    Gone,
    Hidden,
    Joined,
    Mistook,
    Moved,
    PutDown,
    Read,
    Reading,
    TurnedUp,
)
from vision.area import CELL_PX, Area
from vision.evidence import COVER, SIGHTED_BACK, SIGHTED_FACE, Evidence, Sighting, Uppermost
from vision.explain.cards import Card
from vision.explain.explainer import Explainer
from vision.nets.locator import CARD_PX

SHAPE = np.array([(-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7)])
PITCH = np.array([1.25, 1.65])
AREA, CELLS = Area(np.array([-3.0, -3.0]), (16 * CARD_PX, 12 * CARD_PX)), CARD_PX / CELL_PX
WORDS = {TurnedUp: "up", PutDown: "down", Moved: "moved", Gone: "gone", Joined: "joined"}


def centre(place):
    row, column = map(float, place.split(","))
    return (column, row) * PITCH


class Table:
    def __init__(self, rows=2, columns=4, fps=8, missed=(), spare=(), at_a_time=2):
        self.t, self.step, self.events = 0.0, 1 / fps, []
        places = [f"{row},{column}" for row in range(1, rows + 1) for column in range(1, columns + 1)]
        self.names = [place for place in places if place not in missed]
        self.lying, self.readings, self.arms = {}, {}, set()
        self.repeats, self.at_a_time = (), at_a_time
        self.random = np.random.default_rng(0)
        for place in [*self.names, *spare]:
            self.lying[place] = Sighting(SHAPE + centre(place), "down", 8.0, 1.0)
        self.explainer = Explainer(
            [Card.dealt(n, self.lying[name].corners) for n, name in enumerate(self.names)], AREA
        )
        self.win().wait(1)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / self.step))):
            self.t += self.step
            self.events += self.explainer.explain(self._evidence())
        return self

    def lift(self, *places, then=0.25):
        for place in places:
            del self.lying[place]
        return self.wait(then) if then else self

    def face(self, place, face=None, log_odds=7.0, then=0.5):
        self._lay(place, "up", log_odds)
        self.readings[self.lying[place]] = Reading(((face, 0.99),) if face else ())
        return self.wait(then) if then else self

    def back(self, place, then=0.5, log_odds=8.0):
        self._lay(place, "down", log_odds)
        return self.wait(then) if then else self

    def turn(self, place, face, then=0.75):
        return self.lift(place).face(place, face, then=then)

    def turn_down(self, place, to=None, then=0.5):
        return self.lift(place).back(to or place, then)

    def arm(self, *places, then=0.25):
        """It covers these places, and no longer any others."""
        self.arms = set(places)
        return self.wait(then) if then else self

    def twice(self, place):
        """For two looks, a second outline is found a little off the first."""
        seen = self.lying[place]
        self.repeats = (Sighting(seen.corners + 0.12, seen.side, seen.log_odds, 1.0),)
        self.readings[self.repeats[0]] = self.readings[seen]
        self.wait(2 * self.step).repeats = ()
        return self

    def win(self, *places):
        won = {card.number for card in self.explainer.cards if card.won}
        self.explainer.note_won(frozenset(won | set(map(self.names.index, places))), self.at_a_time)
        return self

    def told(self):
        """Since last asked, less nudges: "1,2 up", or "1,2 down at 2,3" if that is not its place."""
        lines, self.events = list(filter(None, map(self._in_words, self.events))), []
        return lines

    def _lay(self, place, side, log_odds):
        """No hand is exact."""
        way = self.random.uniform(0, 7)
        corners = SHAPE + centre(place) + 0.06 * np.array([np.cos(way), np.sin(way)])
        self.lying.pop(place, None)
        self.lying[place] = Sighting(corners, side, log_odds, 1.0)

    def _evidence(self):
        marks = np.zeros(AREA.shape(), np.uint8)

        def patch(middle, size):
            (left, top), (right, bottom) = ((middle + side * size - AREA.origin) * CELLS for side in (-1, 1))
            return marks[round(top) : round(bottom), round(left) : round(right)]

        for seen in self.lying.values():
            patch(np.array(seen.at), SHAPE[2])[:] = SIGHTED_FACE if seen.side == "up" else SIGHTED_BACK
        for place in self.arms:
            patch(centre(place), PITCH / 2)[:] = COVER
        piled = list(self.lying.values())
        shown = tuple(
            seen
            for n, seen in enumerate(piled)
            if (patch(np.array(seen.at), SHAPE[2]) == COVER).mean() < 0.5
            and all(np.linalg.norm(np.subtract(seen.at, above.at)) > 0.5 for above in piled[n + 1 :])
        )
        return Evidence(self.t, Uppermost(marks, AREA), shown + self.repeats, self.readings)

    def _in_words(self, event):
        if isinstance(event, Read | Hidden | Carried):
            return None
        if isinstance(event, Joined):
            self.names.append(place_of(event.at))
        name = self.names[event.card]
        if isinstance(event, Mistook):
            return f"{name} was {'nothing' if event.really is None else self.names[event.really]}"
        is_away = hasattr(event, "at") and np.linalg.norm(event.at - centre(name)) > 0.5
        if isinstance(event, Moved) and not is_away:
            return None
        return f"{name} {WORDS[type(event)]}" + (f" at {place_of(event.at)}" if is_away else "")


def place_of(at):
    column, row = np.round(at / PITCH).astype(int)
    return f"{row},{column}"


def pair_taken(table, **timing):
    """The pair at 1,1 and 1,2 is turned, won and lifted."""
    return table.turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", **timing)


def with_a_hole(**options):
    """That pair was won a while ago, and carried out of view."""
    table = pair_taken(Table(**options), then=6)
    assert table.told() == ["1,1 up", "1,2 up", "1,1 gone", "1,2 gone"]
    return table
