"""Everything that follows from a log: the deals, the standings and the clocks."""

from collections.abc import Mapping
from math import inf

from referee.notes.cards import Flag, Try
from referee.notes.clock import Clock
from referee.notes.table import Table
from referee.observations import Dealt, Hidden, Joined, Mistook, Observation, TurnedUp, ViewBack, ViewLost
from referee.play import claims, dealing, gaps, outcomes, positions, prompts, swaps, tries
from referee.play.following import Mode, follow
from referee.reports import Phase, RulingView
from referee.score import doubts
from referee.score.players import Accounts
from referee.score.standings import Standings
from referee.settings import Deck, Settings

CATCHING_UP_S = 1.5
FLAG_STAYS_TURNS = 2
LAST_PAIR_LANDS_S = 4.0  # its pile may yet settle a doubt


class State:
    def __init__(self, settings: Settings, decided: Mapping[str, str]) -> None:
        self.settings = settings
        self.clock = Clock()
        self.tables = [Table(settings, self.clock, decided)]
        self.rulings: list[RulingView] = []
        self.paused = False
        self.blind = False  # the camera cannot see the table
        self.ended = False
        self.finished_at: float | None = None
        self.stopped_at: float | None = None
        self._asked = False  # whether the piles agree
        self._caught_up_at = -inf
        self.agreed = -1  # the place in the log at which the table last vouched for the piles
        self._accounts = Accounts(settings)
        self._standings = Standings(settings, self.tables, self._accounts)

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def standings(self) -> Standings:
        if any(table.rescore for table in self.tables):
            self._standings = Standings(self.settings, self.tables, self._accounts)
            for table in self.tables:
                table.rescore = False
        return self._standings

    @property
    def sudden_death(self) -> bool:
        return len(self.tables) > self.settings.rounds

    @property
    def phase(self) -> Phase:
        table = self.table
        if self.ended or (self.sudden_death and not self.standings.needs_sudden_death()):
            return "finished"
        if table.cleared:
            more = len(self.tables) < self.settings.rounds or self.standings.needs_sudden_death()
            return "between_rounds" if more else "finished"
        if table.studying:
            return "study"
        return "playing" if table.cards else "dealing"

    @property
    def winners(self) -> tuple[str, ...]:
        if self.phase != "finished" or not any(p.attempt.complete for p in self.standings.played.values()):
            return ()
        best = {name for team in self.standings.leaders() for name in team.players}
        return tuple(name for name in self.standings.seats if name in best)

    @property
    def doubts(self) -> tuple[str, ...]:
        found = doubts.doubts(self.tables, self.standings)
        return tuple(doubt.sentence for doubt in found if doubt.cause > self.agreed)

    @property
    def deck(self) -> Deck:
        return next((t.faces.deck for t in reversed(self.tables) if t.faces.deck != "any"), "any")

    @property
    def turns_one_card(self) -> bool:
        standings = self.standings
        if not self.settings.one_flip or self.sudden_death or standings.player in standings.have_played:
            return False
        # Arms can give an opening to a neighbour. Its player must not be owed one for the rest of the game.
        openings = sum(each.single and each.player is None for each in self.table.tries_backwards())
        return openings < len({*standings.seats, *standings.have_played})

    def flags(self) -> list[tuple[Table, Flag]]:
        return [(table, flag) for table in self.tables for flag in table.flags.values()]

    def find_try(self, turn: int) -> tuple[Table, Try] | None:
        """By its id or, failing that, by any of its cards: a mended log may begin it with another."""
        tries = [(table, e) for table in self.tables for e in table.entries if isinstance(e, Try)]
        regrouped = (found for found in tries if any(s.id == turn and s.seen for s in found[1].showings))
        return next((found for found in tries if found[1].id == turn), None) or next(regrouped, None)

    def observe(self, event: Observation, cause: int) -> None:
        self.table.hiding.note(event)
        if isinstance(event, ViewLost | ViewBack):
            self._caught_up_at = event.t + CATCHING_UP_S
            self.watch(cause, paused=self.paused, blind=isinstance(event, ViewLost))
        elif isinstance(event, Dealt):
            self._deal(event, cause)
        elif isinstance(event, Joined):
            dealing.join(self.table, event)
        elif not isinstance(event, Mistook | Hidden):  # for a mistake, the log is mended and played again
            mode = self._mode()
            if isinstance(event, TurnedUp) and mode != "aside":
                self._before_turning(event.card)
            follow(self.table, event, cause, mode)
            if isinstance(event, TurnedUp) and mode != "aside":
                self.start_turn()

    def watch(self, cause: int, *, paused: bool, blind: bool) -> None:
        was_away = self.paused or self.blind
        self.paused, self.blind = paused, blind
        if (paused or blind) and self.phase == "playing":
            gaps.begin(self.table, blind)
        elif was_away and not (paused or blind):
            gaps.end(self.table, cause)

    def start_turn(self) -> None:
        tries.start_turn(self.table, self.turns_one_card)

    def run_until(self, now: float) -> bool:
        """Makes the next decision that is due by then, if there is one."""
        if self.clock.due > now:
            return False
        self.clock.now = self.clock.due
        self.review()
        return True

    def review(self) -> None:
        """Applies every rule to the table as it now stands. It runs after each event and each wait."""
        self._apply_rules()
        if self.phase != "finished":
            self.finished_at, self._asked = None, False
            return
        self.finished_at = self.clock.now if self.finished_at is None else self.finished_at
        if not self._asked and self.clock.passed(self.finished_at + LAST_PAIR_LANDS_S):
            self._asked = True
            if self.doubts:
                self.table.say("doubt", "I am not sure of the scores. Do the piles agree?")

    def _apply_rules(self) -> None:
        table = self.table
        self.clock.due = inf
        if self.paused and not self.blind and not self.ended and gaps.played_out(table):
            self.watch(max(card.cause for card in table.cards.values()), paused=False, blind=False)
        self._stop_or_start_clocks()
        if self.blind or self.phase in ("finished", "between_rounds"):
            return
        if not self.paused:
            dealing.review_study(table)
            self._restart_clock_after_a_slip()
            if table.buzzer_at is not None and self.clock.passed(table.buzzer_at):
                claims.review_claims(table, hurry=True)  # a pair that has been snatched was in time
                tries.sound_buzzer(table)
        swaps.review_swaps(table)
        claim_pending = claims.review_claims(table)
        if not claim_pending:
            tries.review_open(table)
        outcomes.review_tries(table)
        positions.review_moves(table, claim_pending)
        self._expire_flags()
        prompts.review_prompt(table, self.paused)
        if not self.paused:
            gaps.review_gap(table)
            if not claim_pending:
                claims.review_missing(table)
            claims.review_end(table)

    def _mode(self) -> Mode:
        if self.paused or self.phase != "playing":
            return "aside"
        return "catching_up" if self.blind or self.clock.now < self._caught_up_at else "playing"

    def _before_turning(self, number: int) -> None:
        """A snatched pair must be counted before the next card can be mistaken for part of it."""
        card, attempt = self.table.cards.get(number), self.table.open
        if card and attempt and not card.won and all(s.card is not card for s in attempt.showings):
            card.claimable = False
            claims.review_claims(self.table, hurry=True)

    def _deal(self, event: Dealt, cause: int) -> None:
        if self.blind and event.places:  # whoever sees a deal can see the table
            self.watch(cause, paused=self.paused, blind=False)
        if self.phase == "between_rounds" and len(event.places) >= self.table.size:
            for flag in self.table.flags.values():
                flag.open = False
            self.tables.append(Table(self.settings, self.clock, self.table.decided))
        if self.phase not in ("finished", "between_rounds"):
            dealing.deal(self.table, event, cause)
            if self.stopped_at is not None and self.table.study_ends == event.t + (self.settings.study or 0):
                self.stopped_at = event.t

    def _restart_clock_after_a_slip(self) -> None:
        """In Speed, whoever plays out of turn has a whole turn from their first card."""
        table, clock, last = self.table, self.settings.clock, self.table.last
        if clock and table.buzzer_at and last and table.buzzer_at < last.t + clock:
            account = self.standings.accounts[0].of_try(last.id)
            if account and account.passed_over:
                table.buzzer_at = last.t + clock

    def _stop_or_start_clocks(self) -> None:
        table, now = self.table, self.clock.now
        if self.paused or self.blind:
            self.stopped_at = now if self.stopped_at is None else self.stopped_at
        elif self.stopped_at is not None:
            if table.buzzer_at is not None:
                table.buzzer_at += now - self.stopped_at
            if table.study_ends is not None:
                table.study_ends += now - self.stopped_at
            self.stopped_at = None

    def _expire_flags(self) -> None:
        latest = self.table.latest(FLAG_STAYS_TURNS)
        if len(latest) == FLAG_STAYS_TURNS:
            for flag in self.table.flags.values():
                if flag.question != "leftovers":
                    flag.open &= flag.t >= latest[-1].t
