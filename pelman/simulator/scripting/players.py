"""Players of imperfect memory, who write the script of a whole game."""

import random
from dataclasses import dataclass, replace
from typing import Literal

from pelman.simulator import script
from pelman.simulator.deals import Deal
from pelman.simulator.script import Action, Fault, Style, Try
from pelman.simulator.tally import Tally, is_match, kind
from referee.settings import Settings

FaultKind = Literal[
    "misplaced", "swapped", "moved", "exposed", "taken_back", "false_claim", "missed_pair", "disrupted"
]
Interruption = script.Mishap | script.Wait | Literal["mug", "cat", "head"]

# How often a try is played each way by the liveliest players.
STYLES: dict[Style, float] = {"rolled": 0.25, "both_hands": 0.08, "thumb": 0.15, "in_hand": 0.08}
SNATCHED_PAIRS = 0.5
EARLY_TRIES = 0.25
SCRAMBLED_CARDS = 7


@dataclass(frozen=True)
class Habits:
    memory: float = 0.85  # the chance of remembering a card once seen
    lively: float = 0.0  # 0 turns every card plainly; 1 is a real family
    look: tuple[float, float] = (0.8, 1.4)  # the least and most seconds for which the last face lies clear
    faults: tuple[FaultKind, ...] = ()  # planted in this order, as far as the game gives occasion
    interruptions: tuple[Interruption, ...] = ()
    sweeps: bool = False  # the last pair is gathered unturned


def play(deal: Deal, rules: Settings, habits: Habits, seed: int) -> list[Action]:
    return _Players(deal, rules, habits, random.Random(seed)).play()


class _Players:
    def __init__(self, deal: Deal, rules: Settings, habits: Habits, rng: random.Random) -> None:
        self._rules, self._habits, self._rng = rules, habits, rng
        self._tally = Tally(rules)
        self._left = deal.cards
        self._known: list[set[str]] = [set() for _ in rules.players]
        self._faults = list(habits.faults)
        self._interruptions = list(habits.interruptions)
        self._swapped: set[str] = set()  # and not yet turned again
        self._displaced: set[str] = set()  # swapped, and still lying in a place that is not its own
        self._script: list[Action] = []
        self._tries_since_fault = 0
        if rules.study:
            self._see(self._left)

    def play(self) -> list[Action]:
        while self._a_match_is_left():
            last = len(self._left) == self._rules.cards_a_turn and not self._tally.single_card
            if last and self._habits.sweeps and self._displaced.isdisjoint(self._left):
                return [*self._script, script.Sweep()]
            self._take_a_try()
            if self._left and self._interruptions and self._rng.random() < 3 / len(self._left):
                self._interrupt()
        return self._script

    def _alike(self, card: str, among: list[str]) -> list[str]:
        return [other for other in among if kind(other, self._rules) == kind(card, self._rules)]

    def _a_match_is_left(self) -> bool:
        return any(len(self._alike(card, self._left)) >= self._rules.cards_a_turn for card in self._left)

    def _see(self, cards: list[str]) -> None:
        for known in self._known:
            known.update(card for card in cards if self._rng.random() < self._habits.memory)

    def _choose(self) -> list[str]:
        size = 1 if self._tally.single_card else self._rules.cards_a_turn
        known = [card for card in self._left if card in self._known[self._tally.seat]]
        for card in known:
            if size > 1 and len(alike := self._alike(card, known)) >= size:
                return self._rng.sample(alike, size)
        chosen: list[str] = []
        while len(chosen) < size:
            rest = [card for card in self._left if card not in chosen]
            partners = [card for card in self._alike(chosen[0], known) if card in rest] if chosen else []
            chosen.append(self._rng.choice(partners or [card for card in rest if card not in known] or rest))
            if len(self._alike(chosen[0], chosen)) < len(chosen) and self._rng.random() < 0.5:
                break
        return chosen

    def _take_a_try(self) -> None:
        cards = self._choose()
        match = is_match(cards, self._rules)
        attempt = Try(" ".join(cards), look=round(self._rng.uniform(*self._habits.look), 2))
        self._displaced.difference_update(cards)
        finds_swap = bool(self._swapped.intersection(cards))
        due = not finds_swap and self._tries_since_fault >= 2 and self._rng.random() < 0.6
        fault = self._fault(cards, match) if due and self._faults and len(cards) > 1 else None
        if finds_swap:
            self._swapped.clear()
        if fault or finds_swap:
            # A fault must be knowable, so the faces that tell of it are plainly shown.
            attempt = replace(attempt, fault=fault, look=max(attempt.look, 0.8))
        elif len(cards) > 1:
            attempt = self._livened(attempt, match)
        self._script.append(attempt)
        self._see(cards)
        taken = match and not isinstance(fault, script.Overlook)
        self._tally.record(taken)
        if taken:
            self._left = [card for card in self._left if card not in cards]
        self._tries_since_fault += 1
        if fault:
            self._planted(can_be_put_right=isinstance(fault, script.Misplace))
        elif due and self._faults:
            self._disturb()

    def _livened(self, attempt: Try, match: bool) -> Try:
        rng, lively = self._rng, self._habits.lively
        before = self._script[-1] if self._script else None
        if (
            isinstance(before, Try)
            and (before.style, before.fault) == ("plain", None)
            and len(before.cards.split()) == self._rules.cards_a_turn
            and attempt.cards.split()[0] not in before.cards.split()
            and rng.random() < EARLY_TRIES * lively
        ):
            return replace(attempt, early=True)
        if match and rng.random() < SNATCHED_PAIRS * lively:
            return replace(attempt, style="snatched")
        if rng.random() < sum(STYLES.values()) * lively:
            return replace(attempt, style=rng.choices(list(STYLES), list(STYLES.values()))[0])
        return attempt

    def _bystanders(self, cards: list[str]) -> list[str]:
        return [card for card in self._left if card not in cards and card not in self._swapped]

    def _fault(self, cards: list[str], match: bool) -> Fault | None:
        whole = len(cards) == self._rules.cards_a_turn
        match self._faults[0]:
            case "misplaced" if not match:
                return script.Misplace(self._rng.choice(cards))
            case "swapped" if not self._swapped and len(self._alike(cards[0], cards[:2])) == 1:
                self._swapped = set(cards[:2])
                self._displaced.update(cards[:2])
                return script.Swap()
            case "exposed" if whole and self._bystanders(cards):
                return script.Expose(self._rng.choice(self._bystanders(cards)))
            case "taken_back" if not match:
                return script.TakeBack()
            case "false_claim" if whole and not match:
                return script.Claim(given_back=True)
            case "missed_pair" if match and len(self._left) > len(cards):
                return script.Overlook()
        return None

    def _disturb(self) -> None:
        cards = self._bystanders([])
        if self._faults[0] == "moved" and len(cards) > 2:
            self._script.append(script.Move(self._rng.choice(cards)))
            self._planted(can_be_put_right=True)
        elif self._faults[0] == "disrupted" and len(cards) >= SCRAMBLED_CARDS and not self._swapped:
            first = self._rng.randint(0, len(cards) - SCRAMBLED_CARDS)
            self._script.append(script.Scramble(" ".join(cards[first : first + SCRAMBLED_CARDS])))
            self._planted(can_be_put_right=False)

    def _planted(self, can_be_put_right: bool) -> None:
        del self._faults[0]
        self._tries_since_fault = 0
        if can_be_put_right:
            self._script.append(script.PutRight() if self._rng.random() < 0.6 else script.Wait(1.0))

    def _interrupt(self) -> None:
        interruption = self._interruptions.pop(0)
        if isinstance(interruption, str):
            cover = script.Cover(self._rng.choice(self._left), interruption)
            self._script += [cover, script.Wait(self._rng.uniform(1, 4)), script.Uncover()]
        elif isinstance(interruption, script.Outage) and interruption.loses_the_view:
            # The players stop to see to the camera. A try that it never saw could not be refereed.
            self._script += [script.Wait(1), interruption, script.Wait(interruption.seconds + 1)]
        else:
            self._script.append(interruption)
