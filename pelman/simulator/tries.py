"""Acting out one try, in any style and with any fault."""

import math
from dataclasses import dataclass

from pelman.simulator.hands import Hand, beyond_deal
from pelman.simulator.motion import Pose, Track, corners
from pelman.simulator.script import Claim, Expose, Misplace, Overlook, Swap, TakeBack, Try
from pelman.simulator.stage import FLIP, Card, Prop, Showing, Stage
from pelman.simulator.tally import is_match

GLANCE = 0.35  # seconds for which a first card lies clear before the hand goes on
SNATCH = 0.12
SHOWN_HEIGHT = 0.7
HEAD_ROOM = 4.0  # card widths within which a head might hide a card from a low camera


@dataclass
class Planted:
    kind: str
    t: float
    by: float
    places: list[Pose]
    put_right: bool | None = None


@dataclass(frozen=True)
class PlayedTry:
    showings: list[Showing]
    taken: bool
    looked_at: float
    end: float
    planted: Planted | None
    kept: list[Showing]  # the pair made with a third card


def act_try(
    stage: Stage, action: Try, player: int, hands: tuple[Hand, Hand], start: float, others_done: float
) -> PlayedTry:
    """Only the first card may be turned before `others_done`, when the try before is cleared away."""
    return _Actor(stage, action, player, hands).act(start, others_done)


class _Actor:
    def __init__(self, stage: Stage, action: Try, player: int, hands: tuple[Hand, Hand]) -> None:
        self._player = player
        self._stage = stage
        self._action = action
        self._hand, self._spare = hands
        self._cards = [stage.card(name) for name in action.cards.split()]
        self._places = [card.place for card in self._cards]
        self._planted: Planted | None = None

    def act(self, start: float, others_done: float) -> PlayedTry:
        fault = self._action.fault
        match = is_match([card.name for card in self._cards], self._stage.game.rules)
        if fault and not isinstance(fault, Expose) and match != isinstance(fault, Overlook):
            raise ValueError(f"{type(fault).__name__} cannot happen to {self._action.cards}.")
        if isinstance(fault, Misplace) and fault.card not in self._action.cards.split():
            raise ValueError(f"{fault.card} is not one of {self._action.cards}.")
        showings = self._turn_all(self._dither(start), others_done)
        t = looked_at = self._look(showings[-1])
        if self._action.lean:
            self._lean_in(start, looked_at)
        if isinstance(fault, Expose):
            t = self._expose(self._stage.card(fault.card), t)
        taken = match and not isinstance(fault, Overlook)
        kept: list[Showing] = []
        if self._action.third:
            kept, end = self._keep_third(self._stage.card(self._action.third), showings, t)
        elif isinstance(fault, Claim):
            taken = not fault.given_back
            end = self._claim(fault, t)
        else:
            end = self._take(self._cards, t) if taken else self._put_back(t)
        if self._planted and isinstance(fault, Expose):
            self._planted.by = end
        return PlayedTry(showings, taken, looked_at - 0.05, end, self._planted, kept)

    def _dither(self, t: float) -> float:
        stage = self._stage
        for name in self._action.dither.split():
            over = stage.card(name).place
            t = stage.go(self._hand, t, over.shifted(self._hand.forearm(over), -0.5)._replace(z=0.1))
            t += stage.rng.uniform(0.3, 1.2)
        return t

    def _lean_in(self, start: float, end: float) -> None:
        stage = self._stage
        ways = [math.radians(seat.degrees) for seat in stage.seats]
        spots = [Pose(0, 0, 1.5, way).shifted(way, beyond_deal(stage.game.deal, way, 0.3)) for way in ways]
        spot = max(spots, key=lambda spot: min(map(spot.distance, self._places)))
        if min(map(spot.distance, self._places)) > HEAD_ROOM and not self._action.fault:
            upright = spot.shifted(spot.angle, stage.lens.edge(spot.angle) + 3)
            stage.props.append(Prop("leaner", Track(upright, appears=start)))
            stage.props[-1].track.move(start, 1.2, spot)
            stage.props[-1].track.move(end, 1.0, upright)

    def _turn_all(self, t: float, others_done: float) -> list[Showing]:
        stage, showings = self._stage, []
        for i, card in enumerate(self._cards):
            if i == 0 and self._action.style == "both_hands":
                showings.append(stage.turn_up(self._spare, card, t))
                stage.go(self._spare, stage.withdraw(self._spare, card, showings[0].t), self._spare.rest)
                # Late enough for both to land together.
                t = showings[0].t - stage.seconds(0.42) - stage.travel(self._hand.track.last, self._places[1])
                continue
            showings.append(stage.turn_up(self._hand, card, t, self._landing(card), self._action.held_up))
            if card is not self._cards[-1]:
                t = max(stage.withdraw(self._hand, card, showings[-1].t) + GLANCE, others_done - 0.5)
            if i == 0 and isinstance(self._action.fault, TakeBack):
                t = stage.put_down(self._hand, card, t + 0.4, stage.honest_return(card))
                self._planted = Planted("taken_back", t, t, self._places[:1])
                t = stage.withdraw(self._hand, card, t) + 1.0
        if self._planted:
            self._planted.by = showings[-1].t
        return showings

    def _landing(self, card: Card) -> Pose | None:
        stage, place = self._stage, card.place
        if self._action.style == "in_hand" and card is self._cards[-1]:
            held = place.shifted(self._hand.bearing(place), 0.4)
            return held._replace(z=SHOWN_HEIGHT, angle=place.angle + 0.25, flip=math.pi - 0.4)
        if self._action.style == "rolled":
            faces = [other.track.last for other in self._cards if other is not card]
            for side in stage.rng.sample((0, math.pi), 2):
                rolled = place.shifted(place.angle + side, stage.rng.uniform(0.65, 1.0))
                if not stage.spots.crowding(rolled, faces, margin=0.05):
                    return rolled._replace(z=0.02, flip=math.pi if side else -math.pi)
        return None

    def _look(self, last: Showing) -> float:
        hand, lying, look = self._hand, last.card.track.last, self._action.look
        match self._action.style:
            case "snatched":
                return last.t + SNATCH
            case "in_hand":
                hand.track.move(last.t, 0.15, hand.clear_of(lying, 0.5)._replace(z=lying.z, grip=1.0))
                shown = lying._replace(flip=math.pi + 0.35, angle=lying.angle - 0.2)
                return last.card.track.move(last.t, look + 0.15, shown)
            case "thumb":
                size = (0.6, self._stage.game.deal.card_height - 0.5)
                indices = [Pose(x, y, grip=1.0) for x, y, _ in corners(lying, *size)[::2]]
                return hand.track.move(last.t, 0.2, min(indices, key=hand.shoulder.distance)) + look
            case _ if self._stage.game.camera.time_lapse:
                return self._stage.go(hand, last.t, hand.rest) + look
            case _:
                return self._stage.withdraw(hand, last.card, last.t) + look

    def _expose(self, card: Card, t: float) -> float:
        stage = self._stage
        extra = stage.turn_up(self._hand, card, t)
        self._planted = Planted("exposed", extra.t, extra.t, [extra.place])
        t = stage.withdraw(self._hand, card, extra.t) + 0.7
        return stage.put_down(self._hand, card, t, stage.honest_return(card))

    def _keep_third(self, card: Card, missed: list[Showing], t: float) -> tuple[list[Showing], float]:
        stage, hand = self._stage, self._hand
        partners = [each for each in missed if is_match([each.card.name, card.name], stage.game.rules)]
        if len(missed) != 2 or len(partners) != 1 or card in self._cards or self._action.fault:
            raise ValueError(f"{card.name} must match one card of a miss that has no fault.")
        [odd] = [each.card for each in missed if each not in partners]
        third = stage.turn_up(hand, card, t)
        t = self._take([partners[0].card, card], stage.withdraw(hand, card, third.t) + self._action.look)
        t = stage.put_down(hand, odd, t, stage.honest_return(odd, self._action.stray))
        return [*partners, third], stage.withdraw(hand, odd, t)

    def _take(self, cards: list[Card], t: float) -> float:
        t = self._stage.gather(self._hand, cards, t)
        return self._stage.pile_up(self._hand, cards, t, self._player)

    def _claim(self, fault: Claim, t: float) -> float:
        stage, hand = self._stage, self._hand
        t = stage.gather(hand, self._cards, t)
        if not fault.given_back:
            end = stage.pile_up(hand, self._cards, t, self._player)
            self._planted = Planted("false_claim", t, end, self._places)
            return end
        away = stage.carry_all(hand, self._cards, t, stage.seconds(0.8), hand.shoulder._replace(flip=math.pi))
        self._planted = Planted("false_claim", t, away, self._places)
        t = away + 3.0
        for card in self._cards:
            card.won_at = math.inf
            t = stage.put_down(hand, card, t, stage.honest_return(card))
        return stage.withdraw(hand, self._cards[-1], t)

    def _put_back(self, t: float) -> float:
        stage, fault = self._stage, self._action.fault
        up = [card for card in self._cards if card.track.last.face_up]
        if self._action.style in ("snatched", "in_hand", "thumb") or stage.rng.random() < 0.5:
            up.reverse()
        if isinstance(fault, Swap):
            t = self._swap(t)
            up = self._cards[2:]
        for card in up:
            to = stage.honest_return(card, self._action.stray)
            if isinstance(fault, Misplace) and fault.card == card.name:
                self._planted = Planted("misplaced", t, t, [card.place], put_right=False)
                to = self._wrong_place(card, fault)
                card.home = card.place
            t = stage.put_down(self._hand, card, t, to)
        if isinstance(fault, Swap):
            self._planted = Planted("swapped", t, t, self._places[:2])
        if isinstance(fault, Overlook):
            self._planted = Planted("missed_pair", t, t, self._places)
        end = stage.withdraw(self._hand, max(self._cards, key=lambda card: card.track.end), t)
        if self._planted and isinstance(fault, Misplace | Overlook):
            self._planted.t, self._planted.by = t, end
        return end

    def _wrong_place(self, card: Card, fault: Misplace) -> Pose:
        if fault.into is None:
            return self._stage.spots.free_near(card.place, self._stage.occupied(card))
        return self._stage.hole(fault.into)

    def _swap(self, t: float) -> float:
        """One card is laid on the other, both are turned down, and the wrong one is carried back."""
        stage, hand = self._stage, self._hand
        first, second = self._cards[:2]
        to_second, to_first = stage.honest_return(second), stage.honest_return(first)
        first.pass_for(second, t)
        t = stage.reach(hand, first, t)
        over = second.track.last._replace(z=0.05, angle=first.track.last.angle, flip=first.track.last.flip)
        t = stage.carry(hand, first, t, stage.travel(first.place, over), over)
        t = stage.put_down(hand, first, t, to_second)
        second.track.move(
            t - FLIP / stage.game.pace, FLIP / stage.game.pace, second.track.last._replace(z=0.05, flip=0)
        )
        return stage.put_down(hand, second, t, to_first)
