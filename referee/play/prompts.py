"""A gentle word when play has stopped half way."""

from referee.notes.table import Table

IDLE_S = 15.0


def review_prompt(table: Table, paused: bool) -> None:
    sentence = _forgotten_pause(table) if paused else _left_up(table)
    if sentence and not (paused or table.clock.passed(table.changed + IDLE_S)):
        sentence = None
    if sentence and sentence != table.prompt:
        table.say("prompt", sentence)
    table.prompt = sentence


def _forgotten_pause(table: Table) -> str | None:
    if table.gap is None:
        return None
    taken = [card for card in table.gap.spots if card.lies == "gone" and card.turned_since(table.gap.since)]
    return "The game is still paused." if len(taken) >= table.size else None


def _left_up(table: Table) -> str | None:
    if table.open:
        return "Turn another card." if table.open.showings[-1].lies == "up" else None
    last = table.last
    if last and not last.matched and any(s.seen and s.lies == "up" and not s.judged for s in last.showings):
        return "Turn the cards back down." if last.matched is False else "Take the pair, or turn it back."
    return None
