"""The deal, and Blind Memory's time to study it."""

from referee.notes.cards import Card, Note
from referee.notes.table import Table
from referee.observations import Dealt, Joined, Place, Reading
from referee.reports import Moment


def deal(table: Table, event: Dealt, cause: int) -> None:
    settled = [attempt for attempt in table.tries_backwards() if attempt.taken is not None]
    under_way = sum(len(attempt.showings) for attempt in settled) >= 2
    if under_way and len(event.places) < table.size:
        return  # a survey that found nothing must not end the game
    studied = {} if under_way else _study(table, event)
    if under_way:
        _keep_score(table)
    else:
        table.glimpsed |= table.begun
        # While cards were still to come, no turn can have gone unseen.
        void = ("buzzer", "gap") if len(event.places) > table.dealt else ("buzzer",)
        was_begun = any(table.tries_backwards())
        table.entries = [e for e in table.entries if isinstance(e, Note) and e.kind not in void]
        if was_begun:  # unless yet more cards come, that may have been a turn, and the deal seen late
            table.enter(Note(cause, event.t, "gap"))
        table.gap = None if "gap" in void else table.gap
        table.buzzer_at, table.dealt = None, len(event.places)
    table.rescore = True
    table.open = table.lifted = table.free_look = None
    table.unsettled, table.unchecked, table.stirred, table.shown, table.asked = [], [], [], [], []
    table.leftovers = table.cleared = False
    for flag in table.flags.values():
        flag.open = False
        flag.withdrawn |= not under_way

    table.spots, table.dealt_at = event.places, event.t
    table.middle = _middle(event)
    table.cards.clear()
    for place in event.places:
        card = Card(place.card, place.name, place.at, place.at, place.at, changed=event.t)
        card.moments.append(Moment("dealt", event.t, place.at, "It was dealt."))
        table.cards[place.card] = card
        if place.card in studied:
            showing = table.show(card, cause, studied[place.card])
            showing.lies, showing.ended, showing.judged = "down", event.t, True


def join(table: Table, event: Joined) -> None:
    if event.card in table.cards or table.cleared or not table.cards:
        return
    place = Place(event.card, event.at, table.name_at(event.at))
    card = table.cards[place.card] = Card(
        place.card, place.name, place.at, place.at, place.at, changed=event.t
    )
    card.moments.append(Moment("dealt", event.t, place.at, "It was first seen. I had missed it in the deal."))
    table.spots, table.dealt = (*table.spots, place), table.dealt + 1


def review_study(table: Table) -> None:
    if table.study_ends is not None and table.clock.passed(table.study_ends):
        table.study_ends, table.studied = None, len(table.cards)
        table.say("study_over", "Time is up. Turn the cards face down.")


def _middle(event: Dealt) -> complex:
    xs, ys = ([place.at[axis] for place in event.places] or [0.0] for axis in (0, 1))
    return complex(min(xs) + max(xs), min(ys) + max(ys)) / 2


def _keep_score(table: Table) -> None:
    """The table was surveyed afresh in mid-game. The cards have new numbers, but the turns stand."""
    if table.open:
        table.strike(table.open)
    for attempt in table.unsettled:
        attempt.taken = bool(attempt.matched)


def _study(table: Table, event: Dealt) -> dict[int, Reading]:
    """Runs the study clock, and gives the latest reading of every card that has lain face up."""
    if table.settings.study is None:
        return {}
    earlier = {
        number: card.identity.showings[0].reading
        for number, card in table.cards.items()
        if card.identity.showings and card.identity.showings[0].attempt is None
    }
    up = {place.card: place.reading for place in event.places if place.reading is not None}
    # The time counts from when the deal is complete, so each new face starts it again.
    if len(up) > len(earlier):
        table.study_ends = event.t + table.settings.study
    table.studying = bool(up)
    if not up:
        table.study_ends = None
    return earlier | {n: reading for n, reading in up.items() if reading.odds or n not in earlier}
