"""Acts a script out on the stage, and notes what a perfect referee would make of it."""

from dataclasses import dataclass

from pelman.simulator import script
from pelman.simulator.dealing import deal_out, study
from pelman.simulator.game import Game
from pelman.simulator.handling import Handler
from pelman.simulator.hands import Hand
from pelman.simulator.packing import pack_up
from pelman.simulator.stage import Card, Showing, Stage, point
from pelman.simulator.tally import Tally
from pelman.simulator.tries import Planted, PlayedTry, act_try
from pelman.simulator.truth import Slip
from referee.observations import Dealt, Place

# Seconds of quiet table before the first card and after the last.
LEAD_IN = 2.0
LEAD_OUT = 3.0
# No try begins this near the buzzer, nor this soon after it, so that each plainly belongs to one turn.
BUZZER_BERTH = 2.0


@dataclass(frozen=True)
class Turn:
    player: str
    matched: bool
    showings: list[Showing]
    looked_at: float  # a moment when its last face shows
    slip: Slip | None = None
    helper: str | None = None


class Director:
    def __init__(self, game: Game, room: Stage | None = None, starts: float = 0.0) -> None:
        self.stage = Stage(game, room)
        self.tally = Tally(game.rules)
        self.turns: list[Turn] = []
        self.planted: list[Planted] = []
        self.mishaps: list[tuple[float, script.Mishap]] = []
        self.cues: list[tuple[float, script.Action]] = []
        self._game = game
        self._buzzer: float | None = None
        self._last: PlayedTry | None = None
        self.handler = Handler(self.stage, self.planted)
        self._swaps: list[tuple[list[Card], Planted]] = []

        actions = list(game.script)
        self.dealt_at = starts
        if starts:
            self.stage.sit_down(starts)
        if actions and isinstance(opening := actions[0], script.DealOut):
            self.dealt_at = deal_out(self.stage, opening, starts)
            del actions[0]
        self._announce_deal(self.dealt_at, face_up=bool(game.rules.study))
        self.now = self.dealt_at
        if game.rules.study:
            self.now = study(self.stage, self.dealt_at + game.rules.study)
            self._announce_deal(self.now, face_up=False)
        self.now += LEAD_IN
        if any(isinstance(action, script.PackUp) for action in actions[:-1]):
            raise ValueError("PackUp must be the script's last action.")
        for action in actions:
            self.cues.append((self.now, action))
            self._act(action)
        if self._swaps:
            raise ValueError("Nobody can know of a swap unless the script turns one of its cards again.")
        if actions and isinstance(actions[-1], script.PackUp):
            self.seconds = self.now + 0.5
        else:
            self.stage.rest_hands()
            self.seconds = self.now + LEAD_OUT

    @property
    def _hand(self) -> Hand:
        return self.stage.hands[self.tally.seat][0]

    def _announce_deal(self, t: float, face_up: bool) -> None:
        places = tuple(
            Place(card.number, point(card.place), spot.name, card.reading if face_up else None)
            for spot, card in zip(self._game.deal.spots, self.stage.cards.values(), strict=True)
        )
        if places:
            self.stage.observations.append(Dealt(t, places))

    def _act(self, action: script.Action) -> None:
        match action:
            case script.Try():
                self._try(action)
            case script.PackUp():
                self.stage.rest_hands()
                self.now = pack_up(self.stage, self.now + LEAD_OUT)
            case script.ChangeSeat():
                self._change_seat(action)
            case script.Sweep():
                self._sweep()
            case script.Wait():
                self.stage.rest_hands()
                self.now += action.seconds
            case script.DealOut():
                raise ValueError("DealOut must be the script's first action.")
            case script.Knock() | script.QuarterTurn() | script.Light() | script.Outage():
                self._befall(self.now + action.after, action)
            case _:
                self.now = self.handler.act(action, self.tally.seat, self.now)
                while self.handler.mishaps:
                    self._befall(*self.handler.mishaps.pop())

    def _befall(self, t: float, mishap: script.Mishap) -> None:
        self.mishaps.append((t, mishap))
        if self._buzzer and isinstance(mishap, script.Outage) and mishap.loses_the_view and t < self._buzzer:
            self._buzzer += mishap.seconds

    def _mind_the_clock(self, gestures: int) -> None:
        if self._buzzer and self.now + gestures * 2.0 / self._game.pace + BUZZER_BERTH > self._buzzer:
            self.stage.rest_hands()
            self.now = max(self.now + 1, self._buzzer) + BUZZER_BERTH
            self._buzzer, self._last = None, None
            self.tally.pass_turn()

    def _try(self, action: script.Try) -> None:
        tally = self.tally
        self._mind_the_clock(len(action.cards.split()) * (1 + action.held_up) + len(action.dither.split()))
        slip = self._hand_over(action)
        player = tally.seat
        usual, other = self.stage.hands[tally.seat_of(action.helper or tally.player)]
        hands = (other, usual) if action.other_hand else (usual, other)
        played = self._cut_out(action, hands) if action.cut else self._film(action, hands)
        if self._game.rules.clock and self._buzzer is None and not tally.single_card:
            self._buzzer = played.showings[0].t + self._game.rules.clock
        turn = Turn(tally.player, played.taken, played.showings, played.looked_at, slip, action.helper)
        self.turns.append(turn)
        tally.record(played.taken)
        if played.kept:
            tally.carry_on_from(player)
            looked_at = played.kept[-1].t + action.look
            self.turns.append(Turn(turn.player, True, played.kept, looked_at, "third_card", action.helper))
            tally.record(True)
        self._note_faults(action, played)

    def _hand_over(self, action: script.Try) -> Slip | None:
        tally = self.tally
        due = tally.next_seat if action.out_of_turn else tally.seat
        slip = tally.carry_on_from(tally.seat_of(action.by) if action.by else due)
        if slip:
            self._buzzer = None  # a turn is timed from its player's first card
        return slip

    def _film(self, action: script.Try, hands: tuple[Hand, Hand]) -> PlayedTry:
        self.stage.rest_hands(hands[0])
        start = self.now + self.stage.seconds(0.3)
        if action.early and self._last:
            start = (self._last.kept or self._last.showings)[-1].t
        others_done = self._last.end if self._last else 0.0
        self._last = act_try(self.stage, action, self.tally.seat, hands, start, others_done)
        self.now = self._last.end
        return self._last

    def _cut_out(self, action: script.Try, hands: tuple[Hand, Hand]) -> PlayedTry:
        """The gap holds the whole of this try, and nothing of its neighbours."""
        self.stage.rest_hands()
        start = self.now + self.stage.seconds(0.3) + 1
        played = act_try(self.stage, action, self.tally.seat, hands, start, 0.0)
        self.stage.rest_hands()
        self._befall(start, script.Outage("dropped", hands[0].track.end - start))
        self.now, self._last = hands[0].track.end + 1, None
        return played

    def _note_faults(self, action: script.Try, played: PlayedTry) -> None:
        for showing in played.showings + played.kept:
            self.handler.note(showing)
            for cards, swap in list(self._swaps):
                if showing.card in cards:
                    swap.by = showing.t + self.stage.seconds(0.25)
                    self._swaps.remove((cards, swap))
        if played.planted:
            self.planted.append(played.planted)
            if isinstance(action.fault, script.Swap):
                self._swaps.append(([showing.card for showing in played.showings[:2]], played.planted))
            if isinstance(action.fault, script.Misplace):
                self.handler.astray.append((self.stage.card(action.fault.card), played.planted))

    def _change_seat(self, action: script.ChangeSeat) -> None:
        seats, player = self.stage.seats, self.tally.seat_of(action.player)
        if isinstance(action.to, str):
            other = self.tally.seat_of(action.to)
            moves = {player: seats[other].degrees, other: seats[player].degrees}
        else:
            moves = {player: action.to}
        self.stage.rest_hands()
        self.now, self._last = self.stage.reseat(moves, self.now, action.with_pile), None

    def _sweep(self) -> None:
        self._mind_the_clock(0)
        cards = self.stage.in_play()
        self.stage.rest_hands(self._hand)
        t = self.stage.gather(self._hand, cards, self.now + self.stage.seconds(0.5))
        self.now = self.stage.pile_up(self._hand, cards, t, self.tally.seat)
        showings = [Showing(card, card.place, t) for card in cards]
        self.turns.append(Turn(self.tally.player, True, showings, self.now))
        self.tally.record(True)
