"""Whose turn it is and who has won, worked out apart from the referee so that it can check the referee."""

from collections.abc import Sequence

from pelman.simulator.deals import face_of
from referee.observations import JOKER
from referee.settings import Settings


def kind(card: str, rules: Settings) -> str:
    """What two cards must share to match."""
    face = face_of(card)
    return face if rules.match == "identical" or face.startswith("p") or face == JOKER else face[:-1]


def is_match(cards: Sequence[str], rules: Settings) -> bool:
    return len(cards) == rules.cards_a_turn and len({kind(card, rules) for card in cards}) == 1


class Tally:
    def __init__(self, rules: Settings) -> None:
        self._rules = rules
        seats = range(len(rules.players))
        sides = rules.teams or len(seats)
        self._sides = [seats[side::sides] for side in range(sides)]
        self._turns = 0
        self._has_played: set[int] = set()
        self.scores = dict.fromkeys(rules.players, 0)

    @property
    def seat(self) -> int:
        rounds, side = divmod(self._turns, len(self._sides))
        members = self._sides[side]
        return members[rounds % len(members)]

    @property
    def player(self) -> str:
        return self._rules.players[self.seat]

    @property
    def single_card(self) -> bool:
        return self._rules.one_flip and self.seat not in self._has_played

    def record(self, matched: bool) -> None:
        turn_ends = self.single_card or not (matched or self._rules.clock)
        self._has_played.add(self.seat)
        self.scores[self.player] += matched
        if turn_ends:
            self.pass_turn()

    def pass_turn(self) -> None:
        self._turns += 1

    def winners(self) -> list[str]:
        players = self._rules.players
        totals = [sum(self.scores[players[seat]] for seat in side) for side in self._sides]
        return [name for seat, name in enumerate(players) if totals[seat % len(totals)] == max(totals)]
