"""Groups turned cards into tries, and deals with cards that fit none: exposed, taken back or too late."""

from referee.notes.cards import Flag, Note, Showing, Try
from referee.notes.table import GRACE_S, Table
from referee.play import positions

REPORT_LAG_S = 0.4  # a card is reported down or gone about this long after it really was
ORDER_CERTAIN_S = 0.5  # two reports closer than this may have come in either order
STILL_DEALING_S = 2.0
GLIMPSE_S = 0.9
HARDLY_READ = 0.6
SECOND_CARD_IN_HAND_S = 5.0
AFTER_BUZZER_S = 1.0
# A face left up after the buzzer holds back the next turn, but not for ever: its return may be missed.
BUZZER_PATIENCE_S = 5.0


def choose(table: Table, showing: Showing) -> None:
    table.free_look, table.mixing, table.reminder, table.meanwhile = None, False, False, None
    table.shown, table.asked, table.footage_shown = [], [], []
    if _too_soon_after_buzzer(table, showing):
        return
    if table.open:
        _close_or_keep(table, table.open, showing.t)
    attempt = table.open
    if attempt is None:
        attempt = table.open = Try(showing.id, showing.t)
        table.lifted = None
        table.enter(attempt)
    showing.attempt = attempt
    attempt.showings.append(showing)
    if len(attempt.showings) == table.size:
        table.complete(attempt)


def start_turn(table: Table, one_flip: bool) -> None:
    """Applies the variations that bear on a try's first card."""
    attempt = table.open
    if attempt is None or len(attempt.showings) != 1:
        return
    if one_flip:
        attempt.single = True
        table.complete(attempt)
    elif table.settings.clock is not None and table.buzzer_at is None:
        table.buzzer_at = table.clock.now + table.settings.clock


def turned_again(table: Table, attempt: Try) -> None:
    for flag in table.flags_of(attempt, "taken_back"):
        flag.open, flag.put_right = False, True


def sound_buzzer(table: Table) -> None:
    table.buzzer_at, table.buzzed_at = None, table.clock.now
    if (
        table.open
        and [showing.lies for showing in table.open.showings] == ["down"]
        and _was_extra(table, table.open.showings[0])
    ):
        _went_down_alone(table, table.open, overtaken=False)
    if table.open:
        table.strike(table.open)
    table.enter(Note(0, table.clock.now, "buzzer"))
    table.say("buzzer", "Time!")


def review_open(table: Table) -> None:
    """Decides what it means that a try's cards are going down before it is complete."""
    attempt = table.open
    if attempt is None:
        return
    first = attempt.showings[0]
    if len(attempt.showings) > 1:
        if _stopped_short(table, attempt):
            if _was_another_lifted(table) and table.faces.probably_match(attempt.showings):
                _ask_about_lifted(table, attempt)
            else:
                table.complete(attempt)
    elif first.ended is None or _regroup(table, attempt):
        return
    elif first.lies == "down" and table.clock.passed(first.ended + _patience(table, attempt)):
        _went_down_alone(table, attempt, overtaken=False)


def _patience(table: Table, attempt: Try) -> float:
    """A card that has been lifted meanwhile may be the second, held where its face does not show."""
    is_lifted = any(card.lies == "gone" and card.changed > attempt.t for card in table.remaining())
    return SECOND_CARD_IN_HAND_S if is_lifted else GRACE_S


def _too_soon_after_buzzer(table: Table, showing: Showing) -> bool:
    since = showing.t - table.buzzed_at
    if table.buzzer_at is not None or since >= BUZZER_PATIENCE_S:
        return False
    others = [card for card in table.remaining() if card is not showing.card]
    return since < AFTER_BUZZER_S or any(card.lies == "up" for card in others)


def _close_or_keep(table: Table, attempt: Try, t: float) -> None:
    first = attempt.showings[0]
    down_for = t - first.ended if first.lies == "down" and first.ended is not None else 0
    if len(attempt.showings) == 1 and down_for >= ORDER_CERTAIN_S:
        _went_down_alone(table, attempt, overtaken=True)


def _stopped_short(table: Table, attempt: Try) -> bool:
    """Turn Three: two cards are up, and the player gives up on a third."""
    second = attempt.showings[-1]
    down = [s for s in attempt.showings if s.lies == "down" and s.ended is not None]
    if len(down) == len(attempt.showings):
        return True
    since_second = [s for s in down if s.ended is not None and s.ended > second.t]
    return bool(since_second) and table.faces.clearly_match(attempt.showings) is False


def up_at(showing: Showing, t: float) -> bool:
    return showing.seen and (showing.ended is None or showing.ended - REPORT_LAG_S > t)


def _won_by(attempt: Try, t: float) -> bool:
    """A won card may lie face up for the rest of the game, or an arm may hide that it has gone."""
    return attempt.won and any(s.left and s.t < s.card.changed < t for s in attempt.showings)


def _was_extra(table: Table, showing: Showing) -> bool:
    """It was turned while the last try's cards were still up."""
    last = table.last
    return bool(
        last and any(up_at(other, showing.t) for other in last.showings) and not _won_by(last, showing.t)
    )


def _went_down_alone(table: Table, attempt: Try, overtaken: bool) -> None:
    first, last = attempt.showings[0], table.last
    card = first.card
    since = table.entries[table.entries.index(attempt) :]
    was_cut = any(isinstance(entry, Note) and entry.kind == "gap" for entry in since)
    if was_cut and card.unseen and not _was_extra(table, first):
        table.complete(attempt)  # the rest of it was played while nobody watched
    if not card.sure or not first.seen:
        return
    if last is None and first.t - table.dealt_at < STILL_DEALING_S:
        table.strike(attempt)
        table.glimpsed = True
    elif _was_only_glimpsed(first):
        table.strike(attempt)
    elif last and _was_extra(table, first):
        table.strike(attempt)
        if all(showing.card is not card for showing in last.showings):
            table.raise_flag(Flag("exposed", first.id, [card], since=first.t))
            positions.judge_returns(table, [first], None)
    elif _was_another_lifted(table):
        _ask_about_lifted(table, attempt)
    elif last or overtaken:  # before the first try is over, more dealing may yet show that this was not play
        flag = table.raise_flag(Flag("taken_back", first.id, [card], attempt, since=first.t))
        if table.decided.get(flag.id) == "accident":
            table.strike(attempt)


def _was_only_glimpsed(showing: Showing) -> bool:
    """A back that is slid along under a hand can pass for a face, but is never read as one.

    The explainer takes such a face back itself, but saved games hold some that were never taken back.
    """
    brief = showing.ended is not None and showing.ended - showing.t < GLIMPSE_S
    return brief and all(chance < HARDLY_READ for _, chance in showing.reading.odds)


def _was_another_lifted(table: Table) -> bool:
    return table.lifted is not None and not table.lifted.won and table.lifted.lies == "down"


def _ask_about_lifted(table: Table, attempt: Try) -> None:
    card = table.lifted
    assert card is not None
    flag = table.raise_flag(Flag("question", attempt.id, [card], attempt, "turned", since=attempt.t))
    if table.decided.get(flag.id) != "not_turned":  # the first card went down as if the try were over
        showing = table.show(card, card.cause, None)
        showing.attempt, showing.lies, showing.ended = attempt, "down", card.changed
        attempt.showings.append(showing)
    if len(attempt.showings) > 1:
        table.complete(attempt)


def _regroup(table: Table, attempt: Try) -> bool:
    """Mends the pairing of cards after the camera missed one, which would otherwise shift every later try.

    The sign is a card left over that was up together with the last try's second card, and not with its first.
    """
    last, leftover = table.last, attempt.showings[0]
    if last is None or last.won or last.ruled is not None or table.size != 2 or len(last.showings) != 2:
        return False
    orphan, partner = last.showings
    if up_at(orphan, leftover.t) or not up_at(partner, leftover.t):
        return False
    taken_together = leftover.lies == partner.lies == "gone"
    exposed = any(up_at(showing, orphan.t) for before in table.latest(2)[1:] for showing in before.showings)
    # The report of an exposed card's return can come late. Then only the rhythm of the turning tells.
    apart = not up_at(orphan, partner.t) or (exposed and partner.t - orphan.t > 2 * (leftover.t - partner.t))
    if not taken_together and not (leftover.lies == "down" and apart):
        return False
    last.showings.remove(partner)
    last.seems = last.taken = None
    table.reconsider(last)
    for flag in table.flags_of(last, "taken_back", "question"):
        flag.open, flag.withdrawn = False, True
    if exposed and orphan.lies == "down":
        table.strike(last)
    partner.attempt, attempt.t = attempt, partner.t
    attempt.showings.insert(0, partner)
    table.complete(attempt)
    return True
