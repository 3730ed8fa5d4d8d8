"""Settles "it was *there*!": what was seen at one place, and no more.

Backs look alike, so a verdict vouches for a card only by its face, or while it lay in view. Each sentence
comes with its claims, which `benchmarks/verdicts.py` holds against what really happened.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf

from referee.notes.cards import Card, Flag, Showing, same_spot
from referee.notes.faces import CLEAR
from referee.notes.hiding import Spell
from referee.notes.table import Table
from referee.play import chances, changes
from referee.play.state import State
from referee.reports import Claim, Moment, PlaceHistory, wording
from referee.reports.views import remembered_face
from referee.reports.wording import MOST_TIMES_NAMED, clock, listed

_UNSEEN = {
    "hidden": "It was hidden, or a hand was on it.",
    "blind": "I could not see the table.",
}

Finding = tuple[str, list[Claim]]


def place_history(state: State, card: Card) -> PlaceHistory:
    table = state.table
    findings = list(_findings(state, card))
    astray = card.fault and card.fault.astray(card)
    return PlaceHistory(
        card.number,
        table.name_at(card.at) if astray else card.name,
        card.at if astray else card.place,
        " ".join(sentence for sentence, _ in findings),
        _moments(state, card),
        remembered_face(table, card) if card in table.shown else None,
        tuple(claim for _, claims in findings for claim in claims),
    )


def _findings(state: State, card: Card) -> Iterator[Finding]:
    if card.won:
        yield _won(state, card)
    elif card.lies == "gone":
        yield f"The card from {card.name} was gone by {clock(card.changed)}. I did not see where it went.", []
    elif card.lies == "up":
        yield f"The card from {card.name} is face up.", []
    yield from _moves(state, card)
    yield from _faces(state, card)
    if card.lies == "down" and not card.won and not (card.fault and card.fault.revealed_by):
        yield from _since(state, card)


def _won(state: State, card: Card) -> Finding:
    assert card.showing and card.showing.attempt
    attempt = card.showing.attempt
    win = state.standings.played[attempt.id]
    places = listed([showing.name for showing in attempt.showings])
    sentence = (
        f"The cards from {places} were counted for {win.player} in turn {win.number}, at {clock(attempt.t)}."
    )
    if attempt.ruled:
        return f"{sentence} That was the table's ruling.", []
    if not all(showing.seen for showing in attempt.showings):
        sentence += " I did not see every face."
    return sentence, [Claim("won", each.place, each.t, inf) for each in attempt.showings]


def _moves(state: State, card: Card) -> Iterator[Finding]:
    """Its last move that was more than a nudge. Only one that raised a flag was followed for certain."""
    table = state.table
    rests = [moment for moment in card.moments if moment.kind != "gone"]
    jumps = [(left, came) for left, came in pairwise(rests) if not same_spot(left.at, came.at)]
    if not jumps or card.won or (card.fault and card.fault.revealed_by):
        return
    left, came = jumps[-1]
    when, there, here = _when(state, card, came.t), table.name_at(left.at), table.name_at(came.at)
    claims = [Claim("lies", came.at, came.t, came.t)]
    if any(_followed(flag, card, came.t) for flag in table.flags.values()):
        lifted = next((each.start for each in chances.spells(table, card) if each.end == came.t), came.t)
        claims.append(Claim("came_from", came.at, max(left.t, lifted), came.t, left.at))
        sentence = f"The card from {there} was put {wording.lying(here, there)} {when}."
    elif same_spot(came.at, rests[0].at):
        sentence = f"A card came back to {here} {when}."
    else:
        sentence = f"A card came to lie {wording.lying(here)} {when}. I cannot be sure from where."
    if card.fault and card.fault.astray(card):
        sentence += f" It belongs at {card.name}."
    yield sentence, claims


def _followed(flag: Flag, card: Card, t: float) -> bool:
    one_by_one = flag.kind in ("misplaced", "moved", "swapped") and not flag.revealed_by
    return one_by_one and card in flag.cards and not flag.withdrawn and flag.since <= t <= flag.t


def _faces(state: State, card: Card) -> Iterator[Finding]:
    """Whether the place has kept its face. One that has not is never cleared, whatever the cause may be."""
    table = state.table
    read = [showing for showing in changes.readings(card) if showing not in table.unchecked]
    flags = [flag for flag in table.flags.values() if flag.revealed_by and card in flag.cards]
    flag = next((each for each in reversed(flags) if not each.withdrawn), None)
    pairs = [(before, now) for before, now in pairwise(read) if changes.differ(table, before, now)]
    if flag and all(now.swap is flag for _, now in pairs[-1:]):
        yield _swapped(state, card, flag)
    elif pairs:
        before, now = (_when(state, card, showing.t) for showing in pairs[-1])
        yield f"It showed another face {now} than {before}. Either it is another card, or I misread it.", []
    elif len(read) > 1 and len({changes.whole_face(showing, CLEAR) for showing in read[-2:]} - {None}) == 1:
        first, last = read[-2:]
        if changes.whole_face(first) == changes.whole_face(last):
            sentence = (
                f"It showed the same face {_when(state, card, last.t)} as {_when(state, card, first.t)}."
            )
            yield sentence, [Claim("same_face", last.place, first.t, last.t, first.place)]


def _swapped(state: State, card: Card, flag: Flag) -> Finding:
    found = flag.revealed_by
    assert found and found.instead_of
    before = found.instead_of
    now, then = (_when(state, found.card, showing.t) for showing in (found, before))
    sentences = [f"{found.name.capitalize()} showed another face {now} than {then}."]
    claims = [Claim("other_face", found.place, before.t, found.t, before.place)]
    for other in flag.cards[1:]:
        for sight, of, which in _traces(state.table, other, before, found)[:1]:
            sentences.append(f"The {which} face was seen at {sight.name} {_when(state, other, sight.t)}.")
            claims.append(Claim("same_face", of.place, sight.t, of.t, sight.place))
        sentences.append("So the two seem to have changed places.")
    played = state.standings.played.get(flag.attempt.id) if flag.attempt else None
    sentences.append(wording.swap_times(flag, played.number if played else None))
    if flag.put_right:
        sentences.append("That has been put right.")
    elif flag.astray(card):
        sentences.append(f"The card at {state.table.name_at(card.at)} belongs at {card.name}.")
    return " ".join(sentences), claims


def _traces(table: Table, other: Card, before: Showing, now: Showing) -> list[tuple[Showing, Showing, str]]:
    """The sights of another card that tie it to a change of face, the best first."""
    read = changes.readings(other)
    had = [(s, now, "new") for s in reversed(read) if s.t < now.t and changes.alike(table, s, now)]
    return had + [(s, before, "old") for s in read if s.t > before.t and changes.alike(table, s, before)]


def _since(state: State, card: Card) -> Iterator[Finding]:
    """What can have befallen a face-down card since it was last known to be itself."""
    table, dealt_at = state.table, card.moments[0].t
    last = next((showing for showing in reversed(card.showings) if showing.seen), None)
    spells = _spells(table, card)
    known_at = max((each.end for each in spells if each.why == "turned"), default=dealt_at)
    if card.fault:  # the flag accounts for all that happened before it
        known_at = max([known_at, *(each.end for each in spells if each.start < card.fault.t)])
    elif last is None:
        yield "I have not seen this card's face.", []
    else:
        seen = f"I last saw its face {_when(state, card, last.t)}."
        yield f"{seen} Backs look alike, so I cannot be sure that the same card went down again.", []
    if times := [clock(each.start) for each in spells if each.end > known_at]:
        when = (
            f"at {listed(times)}"
            if len(times) <= MOST_TIMES_NAMED
            else f"{len(times)} times, last at {times[-1]}"
        )
        yield f"It was handled or out of my sight {when}, so I cannot rule out a peek or an exchange.", []
    in_view = max([dealt_at, table.hiding.known_from, *(each.end for each in spells)])
    if in_view < inf:
        since = "the deal" if in_view < dealt_at + 1 else clock(in_view)
        sentence = f"I have had it in sight since {since}, and not seen it move."
        yield sentence, [Claim("stayed", card.at, in_view, inf)]
    elif not (times or last or card.fault):
        yield "I cannot tell whether it has been touched.", []


def _spells(table: Table, card: Card) -> list[Spell]:
    return chances.merged(chances.clipped(chances.spells(table, card), card.moments[0].t, inf))


def _moments(state: State, card: Card) -> tuple[Moment, ...]:
    moments = [_dated(state, card, moment) for moment in card.moments]
    until = card.showing.t if card.won and card.showing else inf
    for why, start, end in _spells(state.table, card):
        if why in _UNSEEN and start < until:
            at = next(moment.at for moment in reversed(card.moments) if moment.t <= start)
            moments.append(Moment("hidden", start, at, _UNSEEN[why], end if end < inf else None))
    return tuple(sorted(moments, key=lambda moment: moment.t))


def _dated(state: State, card: Card, moment: Moment) -> Moment:
    turn = _turn(state, card, moment.t) if moment.kind != "dealt" else None
    return replace(moment, sentence=f"{moment.sentence[:-1]} in turn {turn}.") if turn else moment


def _when(state: State, card: Card, t: float) -> str:
    turn = _turn(state, card, t)
    return f"in turn {turn}" if turn else f"at {clock(t)}"


def _turn(state: State, card: Card, t: float) -> int | None:
    """The number of the turn that the card was part of at that time."""
    showing: Showing | None = next((each for each in reversed(card.showings) if each.t <= t), None)
    if showing is None or showing.attempt is None or t > (showing.ended or inf):
        return None
    played = state.standings.played.get(showing.attempt.id)
    return played.number if played else None
