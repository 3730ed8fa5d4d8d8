"""Whose turn it is and who has won, worked out apart from the referee so that it can check the referee."""

from collections.abc import Sequence

from pelman.simulator.deals import face_of
from pelman.simulator.script import Claim, Overlook, Try
from pelman.simulator.truth import Slip
from referee.observations import JOKER
from referee.settings import Settings


def kind(card: str, rules: Settings) -> str:
    """What two cards must share to match."""
    face = face_of(card)
    return face if rules.match == "identical" or face.startswith("p") or face == JOKER else face[:-1]


def is_match(cards: Sequence[str], rules: Settings) -> bool:
    return len(cards) == rules.cards_a_turn and len({kind(card, rules) for card in cards}) == 1


def cards_won(attempt: Try, rules: Settings) -> list[str]:
    cards = attempt.cards.split()
    if attempt.third:
        return [attempt.third, *(card for card in cards if is_match([card, attempt.third], rules))]
    if isinstance(attempt.fault, Claim):
        return [] if attempt.fault.given_back else cards
    return cards if is_match(cards, rules) and not isinstance(attempt.fault, Overlook) else []


class Tally:
    def __init__(self, rules: Settings) -> None:
        self._rules = rules
        seats = range(len(rules.players))
        sides = rules.teams or len(seats)
        self._sides = [seats[side::sides] for side in range(sides)]
        self._last_of_side: dict[int, int] = {}
        self._has_played: set[int] = set()
        self._matched = False
        self.seat = self.seat_of(rules.first) if rules.first else 0
        self.last_seat: int | None = None
        self.scores = dict.fromkeys(rules.players, 0)

    @property
    def player(self) -> str:
        return self._rules.players[self.seat]

    @property
    def next_seat(self) -> int:
        """Clockwise, but each of uneven teams rotates its own members."""
        if len(self._rules.players) % len(self._sides) == 0:
            return (self.seat + 1) % len(self._rules.players)
        side = (self.seat + 1) % len(self._sides)
        members = self._sides[side]
        last = self._last_of_side.get(side, self.seat)
        return next((seat for seat in members if seat > last), members[0])

    @property
    def single_card(self) -> bool:
        return self._rules.one_flip and self.seat not in self._has_played

    def seat_of(self, player: str) -> int:
        if player not in self._rules.players:
            raise ValueError(f"The script names {player}, who is not playing.")
        return self._rules.players.index(player)

    def carry_on_from(self, seat: int) -> Slip | None:
        """This seat plays now. Says what slip that is, if it was another's turn."""
        due, self.seat = self.seat, seat
        if seat == due:
            return None
        if seat == self.last_seat:
            return "do_over"
        return "forgotten_turn" if self._matched and due == self.last_seat else "out_of_turn"

    def record(self, matched: bool) -> None:
        goes_again = (matched and not self._rules.one_turn_each) or self._rules.clock
        turn_ends = self.single_card or not goes_again
        self._has_played.add(self.seat)
        self.scores[self.player] += matched
        self.last_seat, self._matched = self.seat, matched
        if turn_ends:
            self.pass_turn()

    def pass_turn(self) -> None:
        self._last_of_side[self.seat % len(self._sides)] = self.seat
        self.seat = self.next_seat

    def winners(self) -> list[str]:
        players = self._rules.players
        totals = [sum(self.scores[players[seat]] for seat in side) for side in self._sides]
        return [name for seat, name in enumerate(players) if totals[seat % len(totals)] == max(totals)]
