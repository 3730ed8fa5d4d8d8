"""Things like cards that are no cards of the deal: piles of won pairs, or the rest of the pack."""

import math
from dataclasses import dataclass

from vision.likeness import SAME_DESIGN, distances
from vision.measure.decks import CLEAR
from vision.measure.look import Look
from vision.tracking.cards import SAME_SPOT, Sighting

FIXTURE_AFTER = 0.5  # seconds


@dataclass(eq=False)
class Fixture:
    sighting: Sighting
    since: float

    def may_be(self, seen: Sighting) -> bool:
        if seen.side != self.sighting.side or math.dist(seen.at, self.sighting.at) > 0.45:
            return False
        if seen is self.sighting or seen.side == "down" or seen.in_view < CLEAR:
            return True
        return bool(distances(seen.design[None], self.sighting.design[None]).item() < SAME_DESIGN)


class Fixtures:
    def __init__(self) -> None:
        self._all: list[Fixture] = []

    @property
    def sightings(self) -> list[Sighting]:
        return [fixture.sighting for fixture in self._all]

    def since(self, seen: Sighting) -> float:
        fixture = self._at(seen)
        return fixture.since if fixture else math.inf

    def drop(self, seen: Sighting) -> None:
        if fixture := self._at(seen):
            self._all.remove(fixture)

    def note(self, strangers: list[Sighting], look: Look) -> None:
        for seen in strangers:
            if fixture := self._at(seen):
                fixture.sighting = seen if seen.in_view > CLEAR else fixture.sighting
            elif look.frame.t - seen.since > FIXTURE_AFTER and seen.in_view > 0.75:
                apart = [each for each in self._all if math.dist(each.sighting.at, seen.at) > SAME_SPOT]
                self._all = [*apart, Fixture(seen, seen.since)]
        self._all = [
            fixture
            for fixture in self._all
            if fixture.sighting in strangers or look.spot(fixture.sighting.corners).bare < 0.7
        ]

    def _at(self, seen: Sighting) -> Fixture | None:
        return next((fixture for fixture in self._all if fixture.may_be(seen)), None)
