"""Says what has changed. It compares states, so an undo or a correction is announced like anything else."""

from referee.play.state import State
from referee.reports import Announcement, FlagView, NewsKind, Phase
from referee.reports.news import goes_again, out_of_turn
from referee.reports.views import flag_view
from referee.reports.wording import cleared_sentence, listed
from referee.score.standings import Standings
from referee.score.steps import Clues

_SANCTIONS = {"miss_turn": "misses a turn", "lose_pair": "loses a pair", "warning": "is warned"}
SLIP_TOLD_WITHIN_TRIES = 3

Line = tuple[NewsKind, str, str | None]  # the last is the player concerned


class Announcer:
    def __init__(self, state: State) -> None:
        """What is already so in this state is not news."""
        self._standings = state.standings
        self._phase: Phase = state.phase
        self._pairs: dict[int, str] = {}
        self._turn: tuple[str, int, int] | None = None
        self._went_again: tuple[int, str] | None = None
        self._winners = state.winners
        self._slips: set[int] = set()
        self._open: dict[str, FlagView] = {}
        self._told = {flag.id for _, flag in state.flags() if not flag.open}
        self._flags(state)
        self._lines(state)
        state.table.news = []

    def news(self, state: State) -> list[Announcement]:
        news, state.table.news = state.table.news, []
        news += self._flags(state)
        standings, phase = state.standings, state.phase
        if standings is not self._standings or phase != self._phase:
            news += [Announcement(kind, state.clock.now, text, who) for kind, text, who in self._lines(state)]
            self._standings, self._phase = standings, phase
        return news

    def _flags(self, state: State) -> list[Announcement]:
        now, news = state.clock.now, []
        flags = {flag.id: flag for _, flag in state.flags()}
        for name in [name for name in self._open if name not in flags or not flags[name].open]:
            was = self._open.pop(name)
            view = flag_view(state, flags[name]) if name in flags else was
            news.append(Announcement("flag_cleared", now, cleared_sentence(view), flag=view))
        for name, flag in flags.items():
            if flag.open and name not in self._told:
                self._told.add(name)
                view = self._open[name] = flag_view(state, flag)
                news.append(Announcement("flag", now, view.sentence, flag=view))
        return news

    def _lines(self, state: State) -> list[Line]:
        standings, phase = state.standings, state.phase
        slips = self._order(standings) if "playing" in (phase, self._phase) else []
        return [*slips, *self._scoring(state, standings), *self._progress(state, phase)]

    def _order(self, standings: Standings) -> list[Line]:
        slip = out_of_turn(standings, SLIP_TOLD_WITHIN_TRIES)
        if slip is None or not isinstance(slip.step, Clues) or slip.step.id in self._slips:
            return []
        self._slips.add(slip.step.id)
        name = slip.passed_over
        sentence = f"It was {name}'s turn." if slip is standings.accounts[0] else f"{name} was passed over."
        return [("out_of_turn", sentence, slip.player)]

    def _scoring(self, state: State, standings: Standings) -> list[Line]:
        lines: list[Line] = []
        what = "Three alike" if state.settings.turn_three else "A pair"
        pairs = {turn: played.player for turn, played in standings.played.items() if played.attempt.matched}
        moved = [turn for turn, name in pairs.items() if self._pairs.get(turn, name) != name]
        if len(moved) == 1:
            lines.append(("recount", f"That pair is {pairs[moved[0]]}'s.", pairs[moved[0]]))
        elif moved:
            scores = ", ".join(f"{name} {score}" for name, score in standings.scores.items())
            lines.append(("recount", f"I have counted again: {scores}.", None))
        lines += [
            ("pair", f"{what} for {name}.", name) for turn, name in pairs.items() if turn not in self._pairs
        ]
        self._pairs = pairs
        for ruling, name in standings.sanctioned.items():
            if ruling not in self._standings.sanctioned:
                lines.append(("sanction", f"{name} {_SANCTIONS[state.settings.sanction]}.", name))
        for name in standings.order.skipped[len(self._standings.order.skipped) :]:
            lines.append(("skipped", f"{name}'s turn is skipped.", name))
        return lines

    def _progress(self, state: State, phase: Phase) -> list[Line]:
        standings = state.standings
        if phase == "playing":
            alone = len(standings.players) == 1
            before = self._turn
            self._turn = standings.player, len(state.tables), len(standings.order.skipped)
            if goes_again(state):
                said, self._went_again = self._went_again, (max(self._pairs), standings.player)
                if said != self._went_again:
                    return [("go_again", f"{standings.player}, go again.", standings.player)]
            elif self._turn != before and not (alone and before):
                return [("turn", f"{standings.player}'s turn.", standings.player)]
        elif phase == "between_rounds" != self._phase:
            tied = len(state.tables) >= state.settings.rounds
            sentence = (
                "A tie. Deal a few cards for sudden death." if tied else "That ends the round. Deal again."
            )
            return [("round_over", sentence, None)]
        elif phase == "finished" and (self._phase != phase or self._winners != state.winners):
            self._turn, self._winners = None, state.winners
            return [("finish", _result(state), None)]
        return []


def _result(state: State) -> str:
    standings, winners = state.standings, state.winners
    if not winners:
        return "The game is over."
    if len(standings.seats) == 1:
        return (
            "The game is over." if state.ended else f"{winners[0]} finished in {len(standings.played)} tries."
        )
    if len(standings.leaders()) > 1:
        return f"{listed(winners)} share the win."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}."
