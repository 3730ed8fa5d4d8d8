"""The game as the table may see it. Nothing here names a card that lies face down, unless they ask."""

from math import dist

from referee.notes.cards import Card, Flag, Showing, Try
from referee.notes.table import Table
from referee.observations import Reading
from referee.play.state import State
from referee.reports import (
    CardView,
    Countdown,
    Face,
    FlagPlace,
    FlagView,
    TurnView,
    View,
    WonPair,
    asking,
    news,
    wording,
)
from referee.score.standings import Played

DRIFTED_WIDTHS = 0.75


def view(state: State, undo: str | None, redo: str | None) -> View:
    table, standings, phase = state.table, state.standings, state.phase
    flags = [flag_view(state, flag) for _, flag in state.flags()]
    return View(
        phase=phase,
        paused=state.paused,
        player=None if phase == "finished" else standings.player,
        players=tuple(standings.players),
        scores=dict(standings.scores),
        teams=tuple(standings.teams()) if state.settings.teams else (),
        winners=state.winners,
        round=len(state.tables),
        sudden_death=state.sudden_death
        or (phase == "between_rounds" and len(state.tables) >= state.settings.rounds),
        cards=tuple(
            CardView(card.number, card.name, card.place, card.at, "won" if card.won else card.lies)
            for card in table.cards.values()
        ),
        pairs_left=_pairs_left(table),
        faces=() if state.blind or phase != "playing" else _faces_up(table),
        shown=tuple(remembered_face(table, card) for card in table.shown),
        flags=tuple(flag for flag in flags if flag.open),
        past_flags=tuple(flag for flag in flags if not flag.open),
        turns=tuple(_turn(played) for played in standings.played.values() if played.attempt.complete),
        rulings=tuple(state.rulings),
        hints=tuple(_hints(state)) if phase in ("playing", "study") else (),
        countdown=_countdown(state) if phase in ("playing", "study") else None,
        undo=undo,
        redo=redo,
        deck=state.deck,
        piles={name: tuple(_won_pair(state, a) for a in pile) for name, pile in standings.piles.items()},
        to_miss=standings.order.to_miss,
        goes_again=table.open is None and news.goes_again(state),
        news=news.news(state),
        doubts=state.doubts,
        footage_shown=tuple(table.footage_shown),
        spots=tuple((spot.name, spot.at) for spot in table.spots),
        asked=asking.asked(state),
    )


def _turn(played: Played) -> TurnView:
    attempt, number, round_, player, _ = played
    corrected = attempt.ruled is not None or bool(attempt.player or attempt.owner)
    places = tuple(showing.name for showing in attempt.showings)
    return TurnView(attempt.id, number, round_, attempt.t, player, attempt.matched, corrected, places)


def _won_pair(state: State, attempt: Try) -> WonPair:
    """Cards that are still on the table, or may come back to it, are not named."""
    table = state.tables[state.standings.played[attempt.id].round - 1]
    off_the_table = attempt.taken and attempt.won and attempt.seems is not False
    # A card that was snatched unturned is known only from memory, and may prove to be lying there still.
    showings = [showing for showing in attempt.showings if showing.seen and off_the_table]
    return WonPair(attempt.id, tuple(table.faces.face(s, s.identity.odds) for s in showings))


def flag_view(state: State, flag: Flag) -> FlagView:
    played = state.standings.played.get(flag.attempt.id) if flag.attempt else None
    places = tuple(
        FlagPlace(card.number, name, at, card.at if flag.astray(card) or flag.in_hand(card) else None)
        for card, (at, name) in zip(flag.cards, flag.homes, strict=True)
    )
    return FlagView(
        id=flag.id,
        kind=flag.kind,
        t=flag.t,
        since=flag.since,
        sentence=wording.flag_sentence(flag, played.number if played else None),
        at=places[0].at,
        places=places,
        turn=played.attempt.id if played else None,
        offers=wording.offers(flag),
        default=wording.default(flag),
        open=flag.open,
        put_right=flag.put_right,
        ruled=flag.ruled,
        moments=wording.chances(flag),
    )


def remembered_face(table: Table, card: Card) -> Face:
    place, name = (card.at, table.name_at(card.at)) if card.fault else (card.place, card.name)
    showing = Showing(0, 0.0, card, place, name, card.identity, Reading(), seen=False)
    return table.faces.face(showing, table.faces.hindsight(card.identity))


def _pairs_left(table: Table) -> int:
    """A pair scores as it shows, before it is taken."""
    lying = sum(bool(attempt.matched) and not attempt.won for attempt in table.unsettled)
    return 0 if table.cleared else len(table.remaining()) // table.size - lying


def _faces_up(table: Table) -> tuple[Face, ...]:
    """Only the latest tries count: an older card still thought to be up was put down unseen."""
    recent = [*table.latest(1), *filter(None, [table.open])]
    showings = [showing for attempt in recent for showing in attempt.showings]
    return tuple(table.faces.face_now(s) for s in showings if s.seen and s.lies == "up" and not s.judged)


def _countdown(state: State) -> Countdown | None:
    table = state.table
    full, ends = (
        (state.settings.study, table.study_ends)
        if table.studying
        else (state.settings.clock, table.buzzer_at)
    )
    if full is None:
        return None
    if ends is None:
        return Countdown("study", None, 0.0) if table.studying else Countdown("turn", None, full)
    running = state.stopped_at is None
    left = 0.0 if state.stopped_at is None else min(full, ends - state.stopped_at)
    return Countdown("study" if table.studying else "turn", ends if running else None, left)


def _hints(state: State) -> list[str]:
    table, hints = state.table, []
    remaining = table.remaining()
    if table.last is None and len(table.cards) % table.size:
        sets = "threes" if table.size == 3 else "pairs"
        hints.append(f"{len(table.cards)} cards do not make whole {sets}. Check the deal.")
    if table.last is None and table.glimpsed:
        hints.append("A face showed while dealing. Shuffle that card in.")
    if table.studying and table.study_ends is None:
        hints.append("Turn every card face down to start.")
    if table.reminder:
        hints.append("Leave the cards up a little longer, so that everyone can see.")
    if table.mixing:
        hints.append("Mix the cards now, then play on.")
    if table.leftovers and not any(
        flag.open and flag.question == "leftovers" for flag in table.flags.values()
    ):
        hints.append("The last cards do not pair up. Clear them away to finish.")
    if any(not card.fault and dist(card.place, card.origin) > DRIFTED_WIDTHS for card in remaining):
        hints.append("The cards have drifted. Tidy them up between turns.")
    return hints
