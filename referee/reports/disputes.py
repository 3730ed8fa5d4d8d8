"""Settles "it was *there*!": what happened at one place, and a verdict in a sentence."""

from dataclasses import replace
from itertools import pairwise

from referee.notes.cards import Card, same_spot
from referee.play.state import State
from referee.reports import Moment, PlaceHistory
from referee.reports.views import remembered_face


def place_history(state: State, card: Card) -> PlaceHistory:
    table = state.table
    moments = tuple(_dated(state, card, moment) for moment in card.moments)
    face = remembered_face(table, card) if card in table.shown else None
    return PlaceHistory(card.number, card.name, card.place, _verdict(state, card), moments, face)


def _turn_at(state: State, card: Card, t: float) -> str:
    """Names the turn in which the card was last turned up by then, or else the one under way."""
    played = [p for p in state.standings.played.values() if p.round == len(state.tables) and p.attempt.t <= t]
    turned = max((m.t for m in card.moments if m.kind == "turned" and m.t <= t), default=None)
    returns = [m.t for m in card.moments if m.kind == "put_down" and turned is not None and turned <= m.t < t]
    for one in played if not returns else ():
        if any(showing.card is card and showing.t == turned for showing in one.attempt.showings):
            return f"in turn {one.number}"
    return f"after turn {played[-1].number} began" if played else "before the first turn"


def _dated(state: State, card: Card, moment: Moment) -> Moment:
    if moment.kind == "dealt":
        return moment
    return replace(moment, sentence=f"{moment.sentence[:-1]} {_turn_at(state, card, moment.t)}.")


def _verdict(state: State, card: Card) -> str:
    played = state.standings.played
    if card.won and card.showing and card.showing.attempt:
        win = played[card.showing.attempt.id]
        return f"This card was won by {win.player} in turn {win.number}."
    if card.lies == "gone":
        return "I could not see where this card went."
    if card.lies == "up":
        return f"This card is face up, and belongs at {card.name}."
    swaps = [
        f for f in state.table.flags.values() if f.kind == "swapped" and card in f.cards and not f.withdrawn
    ]
    swap = played.get(swaps[-1].cause) if swaps and not swaps[-1].put_right else None
    if swap and card.fault is swaps[-1]:
        return f"It was put here in turn {swap.number} and belongs at {card.name}."
    rests = [moment for moment in card.moments if moment.kind != "gone"]
    jumps = [(a, b) for a, b in pairwise(rests) if not same_spot(a.at, b.at)]
    if card.fault and jumps:
        return f"It was put here {_turn_at(state, card, jumps[-1][1].t)} and belongs at {card.name}."
    if swap:
        return f"It changed places with another card in turn {swap.number}."
    if card.moments[-1].kind != "dealt" and not card.sure:
        return "I could not see how this card came to be here."
    if jumps:
        came_from, arrived = jumps[-1]
        when = _turn_at(state, card, arrived.t)
        if same_spot(card.at, rests[0].at):
            return f"It was out of place for a while, and came back here {when}."
        return f"It came here from {state.table.name_at(came_from.at)} {when}."
    if any(moment.kind == "turned" for moment in rests):
        return "This card has been turned, and went back to its place every time."
    return "This card has not moved since the deal."
