"""Carries out the players' rulings. Each is checked in full before anything changes."""

from math import inf

from referee.appeals.decisions import AlreadyDone, decide
from referee.notes.cards import Card, Note, Try
from referee.notes.faces import split
from referee.notes.table import Table
from referee.observations import JOKER, Reading
from referee.play import tries
from referee.play.state import State
from referee.reports import RulingView, asking
from referee.rulings import (
    AskFace,
    Chosen,
    CorrectTurn,
    Decide,
    End,
    InsertTurn,
    Join,
    Leave,
    MovePair,
    Pause,
    PilesAgree,
    Redo,
    Resume,
    Ruling,
    SawAll,
    SeeFace,
    SeeFootage,
    StrikeTurn,
    TurnIs,
    TurnWas,
    Undo,
)
from referee.settings import Refused, tidy_name

# What has been seen cannot be unseen, and a pause is ended by playing on.
FINAL = SeeFace | AskFace | SeeFootage | SawAll | Pause | Resume


def rule(state: State, ruling: Ruling, cause: int) -> None:
    sentence = _carry_out(state, ruling, cause)
    state.rulings.append(RulingView(cause, ruling.t, sentence, can_undo=not isinstance(ruling, FINAL)))
    state.table.rescore = True


def find_card(table: Table, number: int) -> Card:
    if number not in table.cards:
        raise Refused("There is no such card in this deal.")
    return table.cards[number]


def _carry_out(state: State, ruling: Ruling, cause: int) -> str:
    match ruling:
        case Pause() | Resume():
            if state.paused == isinstance(ruling, Pause):
                raise AlreadyDone
            state.watch(cause, paused=not state.paused, blind=state.blind)
            return "The game was paused." if state.paused else "The game went on."
        case End():
            if state.phase == "finished":
                raise AlreadyDone
            state.ended = True
            for _, flag in state.flags():
                flag.open = False
            return "The game was ended early."
        case TurnIs():
            return _turn_is(state, ruling, cause)
        case TurnWas():
            return _turn_was(state, ruling)
        case MovePair():
            return _move_pair(state, ruling.turn, ruling.player)
        case PilesAgree():
            if not state.doubts:
                raise AlreadyDone
            state.agreed = cause
            return "The piles agree with the scores."
        case CorrectTurn():
            return _correct(state, ruling)
        case InsertTurn():
            return _insert(state, ruling, cause)
        case StrikeTurn() | Undo():
            return _strike(state, ruling.turn)
        case Decide():
            return decide(state, ruling, cause)
        case Chosen():
            return _chosen(state, ruling, cause)
        case SeeFace():
            card = find_card(state.table, ruling.card)
            if card in state.table.shown:
                raise AlreadyDone
            state.table.shown.append(card)
            return f"The table chose to see the card at {card.name}."
        case SeeFootage():
            return _see_footage(state, ruling)
        case SawAll():
            return "The cards were on show at the end, and then play went on."
        case Redo():
            raise Refused("There is nothing to redo.")  # one that can be done mends the log instead
        case AskFace():
            if state.table.asked[-1:] == [ruling.face]:
                raise AlreadyDone
            return asking.ask(state.table, ruling.face)
        case Join():
            return _join(state, ruling, cause)
        case Leave():
            return _leave(state, ruling, cause)


def _find_try(state: State, turn: int | None) -> tuple[Table, Try, int]:
    found = None if turn is None else state.find_try(turn)
    if found is None or found[1].struck:
        raise Refused("There is no such turn.")
    return *found, state.standings.played[found[1].id].number


def _check_player(player: str, among: list[str]) -> None:
    if player not in among:
        raise Refused(f"{player} is not playing.")


def _check_unfinished(state: State) -> None:
    if state.phase == "finished":
        raise Refused("The game is over.")


def _turn_is(state: State, ruling: TurnIs, cause: int) -> str:
    _check_unfinished(state)
    _check_player(ruling.player, state.standings.order.eligible)
    table = state.table
    undecided = table.last is not None and table.last.matched is None
    if ruling.player == state.standings.player and not undecided:
        raise AlreadyDone
    table.enter(Note(cause, ruling.t, "turn_is", ruling.player), before=table.open)
    if table.open:
        table.open.player = None
    return f"The turn was given to {ruling.player}."


def _turn_was(state: State, ruling: TurnWas) -> str:
    _, attempt, number = _find_try(state, ruling.turn)
    _check_player(ruling.player, state.standings.seats)
    # The first try is what puts names to the seats, so it always bears on the rest.
    if attempt.matched and 1 < number < len(state.standings.played):
        return _move_pair(state, attempt.id, ruling.player)
    if attempt.player == ruling.player and attempt.owner is None:
        raise AlreadyDone
    attempt.player, attempt.owner = ruling.player, None
    return f"Turn {number} was {ruling.player}'s."


def _move_pair(state: State, turn: int, player: str) -> str:
    _, attempt, number = _find_try(state, turn)
    _check_player(player, state.standings.seats)
    if not attempt.matched:
        raise Refused(f"Turn {number} won no pair.")
    if attempt.owner == player:
        raise AlreadyDone
    attempt.owner = player
    return f"The pair of turn {number} went to {player}."


def _see_footage(state: State, ruling: SeeFootage) -> str:
    span = ruling.since, ruling.until
    if not 0 <= ruling.since <= ruling.until < inf:
        raise Refused("A replay cannot end before it begins.")
    if span in state.table.footage_shown:
        raise AlreadyDone
    state.table.footage_shown.append(span)
    since, until = ("{}:{:02}".format(*divmod(int(t), 60)) for t in span)
    return f"The table chose to see the faces in the replay of {since} to {until}."


def _correct(state: State, ruling: CorrectTurn) -> str:
    table, attempt, number = _find_try(state, ruling.turn)
    if ruling.faces and len(ruling.faces) != len(attempt.showings):
        raise Refused(f"Turn {number} has {len(attempt.showings)} cards. Name a face for each, or none.")
    for face in ruling.faces:
        picture = face.startswith("p") and face[1:].isdecimal()
        if not (picture if state.deck == "pictures" else face == JOKER or split(face)[1]):
            raise Refused(f"{face!r} is not a face of this deck.")
    if attempt.ruled == ruling.matched and not ruling.faces:
        raise AlreadyDone
    for showing, face in zip(attempt.showings, ruling.faces, strict=False):
        showing.reading, showing.told = Reading(((face, 1.0),)), True
        table.faces.refresh(showing.identity)
    # Once the piles are being counted, a correction must not move the other pairs.
    attempt.went_again = bool(attempt.matched) if state.phase == "finished" else None
    attempt.ruled = ruling.matched
    table.complete(attempt)
    for flag in table.flags_of(attempt, "false_claim", "missed_pair", "question"):
        flag.open = False
    return f"Turn {number} was corrected to a {'match' if ruling.matched else 'miss'}."


def _insert(state: State, ruling: InsertTurn, cause: int) -> str:
    table, before = state.table, state.table.open
    if ruling.before is not None:
        table, before, _ = _find_try(state, ruling.before)
    _check_player(ruling.player, state.standings.seats)
    cards = [find_card(table, number) for number in dict.fromkeys(ruling.cards)]
    if not table.cards:
        raise Refused("Deal the cards first.")
    if cards and len(cards) != table.size:
        raise Refused(f"Pick {table.size} cards for the turn, or none.")
    if ruling.matched and any(card.won or (card.showing and not card.showing.judged) for card in cards):
        raise Refused("One of those cards is part of another turn. Correct that turn first.")
    if ruling.matched and not cards:
        missing = [c for c in table.remaining() if c.lies == "gone" and (not c.showing or c.showing.judged)]
        cards = missing[: table.size] if len(missing) >= table.size else []
    attempt = Try(cause, before.t if before else ruling.t, complete=True)
    attempt.ruled, attempt.player = ruling.matched, ruling.player
    for card in cards:
        latest = card.showing
        showing = table.show(card, cause, None)
        showing.t, showing.attempt, showing.lies, showing.judged = attempt.t, attempt, "down", True
        attempt.showings.append(showing)
        if not ruling.matched:  # the card's own story goes on from where it was
            card.showing = latest
            card.identity.showings.remove(showing)
    table.enter(attempt, before)
    return f"A {'match' if ruling.matched else 'miss'} by {ruling.player} was inserted."


def _strike(state: State, turn: int | None) -> str:
    found = None if turn is None else state.find_try(turn)
    if found and found[1].struck:
        raise AlreadyDone
    table, attempt, number = _find_try(state, turn)
    for card in (showing.card for showing in attempt.showings if showing.card.showing is showing):
        if card.won:  # give the players time to lay it out again, wherever they like
            card.changed, card.claimable, table.cleared = state.clock.now, False, False
            card.other_home = card.at
    table.strike(attempt)
    return f"Turn {number} was taken back."


def _chosen(state: State, ruling: Chosen, cause: int) -> str:
    table = state.table
    if not state.settings.touch_rule:
        raise Refused("This game is not played with the touch rule.")
    if state.phase != "playing" or state.paused:
        raise Refused("A card can be chosen only while play is going on.")
    card = find_card(table, ruling.card)
    if card.showing and card.showing.attempt and not card.showing.judged and not card.won:
        raise AlreadyDone
    if card.won or card.lies != "down":
        raise Refused("Only a card that lies face down can be chosen.")
    tries.choose(table, table.show(card, cause, None))
    state.start_turn()
    return f"The card at {card.name} was chosen."


def _join(state: State, ruling: Join, cause: int) -> str:
    _check_unfinished(state)
    standings, player = state.standings, tidy_name(ruling.player)
    if player in standings.players:
        raise AlreadyDone
    player = next((name for name in standings.order.absent if name.casefold() == player.casefold()), player)
    state.settings.check_seats([*standings.players, player])
    if ruling.after is not None:
        _check_player(ruling.after, standings.players)
    state.table.enter(Note(cause, ruling.t, "join", player, ruling.after), before=state.table.open)
    return f"{player} joined."


def _leave(state: State, ruling: Leave, cause: int) -> str:
    _check_unfinished(state)
    if ruling.player in state.standings.order.absent:
        raise AlreadyDone
    _check_player(ruling.player, state.standings.players)
    if len(state.standings.players) == 1:
        raise Refused("The last player cannot leave. End the game instead.")
    state.table.enter(Note(cause, ruling.t, "leave", ruling.player), before=state.table.open)
    return f"{ruling.player} left."
