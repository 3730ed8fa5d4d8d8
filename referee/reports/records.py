"""The whole game with hindsight, and what only a referee that saw every card can tell."""

from collections import Counter
from functools import cache

from referee.notes.cards import Identity, Odds, Try
from referee.notes.faces import WORTH_NAMING, likeliest
from referee.notes.table import Table
from referee.play.state import State
from referee.reports import PlayerStatistics, Record, TurnRecord
from referee.reports.views import flag_view


def record(state: State) -> Record:
    standings = state.standings
    tally: Counter[tuple[str, str]] = Counter()
    turns, perfect = [], 0
    for table in state.tables:
        hindsight = cache(table.faces.hindsight)
        tries = [attempt for attempt in table.tries_backwards() if attempt.complete][::-1]
        for attempt in tries:
            _, number, round_, player, scores = standings.played[attempt.id]
            cards = tuple(table.faces.face(s, hindsight(s.identity)) for s in attempt.showings)
            turns.append(
                TurnRecord(
                    attempt.id, number, round_, attempt.t, player, bool(attempt.matched), cards, scores
                )
            )
        identities = [s.identity for attempt in tries for s in attempt.showings]
        identities += [card.identity for card in table.cards.values()]
        odds = {identity: hindsight(identity) for identity in identities}
        for attempt, how in _how_played(table, tries, odds):
            tally[standings.played[attempt.id].player, how] += 1
        perfect += _perfect_tries(table, odds)
    return Record(
        finished=state.phase == "finished",
        ended_early=state.ended,
        scores=dict(standings.scores),
        winners=state.winners,
        cards_dealt=state.tables[0].dealt,
        turns=tuple(turns),
        flags=tuple(flag_view(state, flag) for _, flag in state.flags() if not flag.withdrawn),
        statistics=tuple(
            PlayerStatistics(
                name,
                tries=sum(turn.player == name for turn in turns),
                by_memory=tally[name, "memory"],
                by_luck=tally[name, "luck"],
                passed_over=tally[name, "passed_over"],
            )
            for name in standings.seats
        ),
        perfect_tries=perfect if len(standings.seats) == 1 and state.table.cleared else None,
        deck="standard" if state.deck == "any" else state.deck,
        doubts=state.doubts,
    )


def _how_played(table: Table, tries: list[Try], odds: dict[Identity, Odds]) -> list[tuple[Try, str]]:
    """A pair is won by memory if its last card had been seen before that try, and otherwise by luck."""
    kinds = {identity: likeliest(chances, WORTH_NAMING) for identity, chances in odds.items()}
    first_seen = {i: min(s.t for s in i.showings if s.seen) for i in odds if any(s.seen for s in i.showings)}
    won: set[Identity] = set()
    found = []
    for attempt in tries:
        known = {identity for identity, t in first_seen.items() if t < attempt.t} - won
        cards = [showing.identity for showing in attempt.showings]
        if attempt.matched:
            found.append((attempt, "memory" if cards and cards[-1] in known else "luck"))
            won.update(cards)
        elif len(cards) > 1:
            counts = Counter(kinds[identity] for identity in known | {cards[0]} if kinds[identity])
            if max(counts.values(), default=0) >= table.size:
                found.append((attempt, "passed_over"))
    return found


def _perfect_tries(table: Table, odds: dict[Identity, Odds]) -> int:
    """Tries for a player who forgets nothing, and meets new cards in the order that this one did."""
    unseen = [likeliest(chances, WORTH_NAMING) for chances in odds.values()][: table.dealt]
    if table.settings.study is not None:
        return len(unseen) // table.size
    known: Counter[str | None] = Counter()
    tries = 0
    while unseen:
        tries += 1
        first = unseen.pop(0)
        turned = [first]
        while unseen and known[first] + turned.count(first) < table.size and len(turned) < table.size:
            turned.append(unseen.pop(0))
        known.update(turned)
        if len(set(turned)) == 1 and known[first] >= table.size:
            known[first] -= table.size
        for kind in turned:
            while known[kind] >= table.size:
                known[kind] -= table.size
                tries += 1
    return tries
