"""Carries out the players' choice on a flag."""

from referee.notes.cards import Flag, Identity, Note
from referee.notes.table import Table
from referee.play import claims, outcomes, positions, swaps
from referee.play.state import State
from referee.reports import wording
from referee.rulings import Decide
from referee.settings import Refused


class AlreadyDone(Exception):  # not an error: two devices sent the same ruling
    pass


def decide(state: State, ruling: Decide, cause: int) -> str:
    table, flag = next((found for found in state.flags() if found[1].id == ruling.flag), (None, None))
    if table is None or flag is None:
        raise Refused("There is no such flag.")
    if flag.ruled == ruling.choice:
        raise AlreadyDone
    offer = next((offer for offer in wording.offers(flag) if offer.choice == ruling.choice), None)
    if offer is None:
        raise Refused("That flag has been ruled on." if flag.ruled else "That flag offers no such ruling.")
    if (offer.asks == "player" or ruling.player) and ruling.player not in state.standings.seats:
        raise Refused("Say which player did it.")
    if any(number not in table.cards for number in ruling.cards):
        raise Refused("There is no such card in this deal.")

    match ruling.choice:
        case "award" | "matched" | "return" | "miss":
            _settle(table, flag, matched=ruling.choice in ("award", "matched"))
        case "deliberate":
            state.table.enter(Note(cause, ruling.t, "sanction", ruling.player, attempt=flag.attempt))
        case "leave" | "wrong" | "misread" | "agree":
            _leave_as_it_lies(table, flag, ruling.choice)
        case "back":
            swaps.changed_back(table, flag)
        case "look":
            table.free_look = flag.cards[0]
        case "shuffle":
            table.mixing = True
            for card in [*flag.cards, *(table.cards[number] for number in ruling.cards)]:
                card.identity = Identity()
        case "restore":  # like backs get mixed up on the way home
            for card in flag.cards:
                card.identity = Identity()
        case "give" | "counted" if flag.attempt and flag.attempt.id in state.standings.played:
            flag.attempt.owner = ruling.player or state.standings.played[flag.attempt.id].player
        case "end":
            claims.clear_table(table)
    flag.ruled = ruling.choice
    flag.open &= ruling.choice in wording.GUIDING
    flag.withdrawn |= ruling.choice in ("wrong", "misread")
    return f"{offer.label} ({flag.kind.replace('_', ' ')})."


def _settle(table: Table, flag: Flag, matched: bool) -> None:
    attempt = flag.attempt
    if attempt is None or attempt.struck:
        raise Refused("That turn has been taken back.")
    if matched and not attempt.won and any(card.won for card in flag.cards):
        raise Refused("Those cards have been won since. Correct that turn first.")
    outcomes.keep_later_turns(table, attempt, went_again=bool(attempt.matched))
    if attempt.won and not matched:
        for card in flag.cards:  # give the players time to lay it out again
            card.changed, card.claimable = table.clock.now, False
        table.cleared = False
    for showing in attempt.showings if matched else ():
        latest = showing.card.showing
        if latest is None or latest.judged:
            showing.card.showing = showing
    attempt.ruled = matched
    table.complete(attempt)


def _leave_as_it_lies(table: Table, flag: Flag, choice: str) -> None:
    for card in flag.cards:
        if card.fault is flag:
            positions.release(card, home=False)
            positions.adopt(table, card)
            if choice == "agree":
                card.identity = Identity()
    if choice in ("wrong", "misread"):
        swaps.misread(table, flag)
