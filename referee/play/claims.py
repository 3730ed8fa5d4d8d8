"""Cards that leave the table without being seen to make a try, and the end of a deal."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, islice
from math import inf

from referee.notes.cards import Card, Flag, Identity, Try
from referee.notes.faces import CLEAR, chance_alike, likeliest
from referee.notes.table import GRACE_S, Table
from referee.play import gaps, positions
from referee.play.outcomes import keep_later_turns
from referee.play.tries import up_at

TOGETHER_S = 6.0  # cards that leave further apart than this are not one claim
UNLIKELY_CLAIM_S = 5.0  # cards remembered as unlike are more likely in someone's hands
MISSING_S = 10.0
LOST_S = 20.0  # the deal can end without a card that has been gone this long


def review_claims(table: Table, hurry: bool = False) -> bool:
    """Counts snatched pairs. Returns whether one may be in the making, which holds other flags back.

    `hurry` says that the next card is being turned, so the open try cannot wait.
    """
    if table.leftovers:
        return False
    off_place = [card for card in table.cards.values() if card.lies == "gone"]
    off_place += [card for card in table.stirred if card.lies == "down" and card.away]
    loose = [card for card in off_place if card.claimable and _unaccounted_for(card)]
    if table.open and (kept := _kept_with_a_third_card(table, table.open)):
        return _claim(table, table.open, kept, hurry)
    if not loose:
        return False
    the_last = bool(table.last_cards())
    _part_with_the_next_card(table, loose)
    for attempt in [*table.unsettled, *filter(None, [table.open])]:
        wanted = table.size - len(attempt.showings)
        # If play goes on while a card is still off the table, a back in the first card's place is the pile.
        are_taken = all(s.left or (hurry and s.lies == "down") for s in attempt.showings) or the_last
        if wanted and not attempt.single and attempt.showings and are_taken:
            shown = [showing.card for showing in attempt.showings]
            if group := _likeliest_group(shown, loose, wanted, attempt.t if attempt is table.open else inf):
                return _claim(table, attempt, group, hurry)
    if len(loose) < table.size:  # one of the last cards, off its place in mid-try, is being taken
        return the_last and bool(loose and table.open and table.open.showings[0].lies == "up")
    if the_last:
        return any(card.lies == "gone" for card in loose) and _claim(table, None, loose, hurry=False)
    gone = [card for card in loose if card.lies == "gone"]
    newest = max((card.changed for card in gone), default=0.0)
    # Several pairs may well be won while the referee is not watching.
    unseen = all(card.unseen for card in gone)
    together = [card for card in gone if newest - card.changed < (GRACE_S if unseen else TOGETHER_S)]
    if len(together) >= (gaps.MOST_PAIRS_AT_ONCE * table.size + 1 if unseen else 2 * table.size):
        return _swept(table, together, newest)
    if sum(card.lies == "down" for card in loose) >= positions.MANY_CARDS - 1:
        for card in gone:  # scattered with the rest, and out of sight
            card.claimable = False
        return False
    group = _likeliest_group([], gone, table.size)
    return bool(group) and _claim(table, None, group, hurry=False)


def review_end(table: Table) -> None:
    if table.cleared or not table.begun:
        return
    lying = (card for card in table.cards.values() if card.lies != "gone" and not card.won)
    if len(list(islice(lying, table.size))) < table.size:
        remaining = table.remaining()
        if _will_not_come_back(table, remaining, [card for card in remaining if card.lies == "gone"]):
            clear_table(table)
    elif table.open is None and not table.unsettled and _all_gone_are_won(table):
        _review_leftovers(table)


def _all_gone_are_won(table: Table) -> bool:
    return all(card.won for card in table.cards.values() if card.lies == "gone")


def review_missing(table: Table) -> None:
    for card in [card for card in table.cards.values() if card.lies == "gone" and not card.won]:
        is_loose = card.claimable and not card.missing
        is_held_up = table.open is not None and card.changed > table.open.t
        if (
            is_loose
            and not is_held_up
            and _unaccounted_for(card)
            and table.clock.passed(card.changed + MISSING_S)
        ):
            card.missing = table.raise_flag(Flag("missing", card.cause, [card], since=card.changed - GRACE_S))


def _will_not_come_back(table: Table, remaining: list[Card], gone: list[Card]) -> bool:
    lost = [card for card in gone if card.missing and card.missing.ruled == "lost"]
    if len(remaining) - len(lost) < table.size:
        return True
    if any(card.missing and card.missing.ruled == "play_on" for card in gone):
        return False
    newest = max(card.changed for card in gone)
    return table.clock.passed(newest + (GRACE_S if table.leftovers else LOST_S))


def _cannot_pair_up(cards: Iterable[Card], size: int) -> bool:
    kinds: Counter[str | None] = Counter()
    for card in cards:
        kind = likeliest(card.identity.odds, CLEAR)
        kinds[kind] += 1
        if kind is None or kinds[kind] >= size:
            return False
    return True


def _review_leftovers(table: Table) -> None:
    stuck = _cannot_pair_up((card for card in table.cards.values() if not card.won), table.size)
    if stuck and not table.leftovers:
        cards = table.remaining()
        table.raise_flag(Flag("question", max(card.cause for card in cards), cards, question="leftovers"))
    for flag in table.flags.values():
        flag.open &= stuck or flag.question != "leftovers"
    table.leftovers = stuck


def clear_table(table: Table) -> None:
    table.cleared = table.rescore = True
    table.buzzer_at = None
    if table.open:
        table.strike(table.open)
    for flag in table.flags.values():
        flag.open &= flag.kind == "false_claim"


def _unaccounted_for(card: Card) -> bool:
    if card.showing is None:
        return True
    attempt = card.showing.attempt
    if attempt is None:  # a card turned outside play, as after the buzzer, cannot be won from there
        return card.showing.judged
    return not attempt.won and any(showing.judged for showing in attempt.showings)


def _part_with_the_next_card(table: Table, loose: list[Card]) -> None:
    """A card that left alone took the next one turned for its partner. Now its real partner is missed."""
    last = table.last
    if table.open or last is None or last not in table.unsettled or last.seems is not False:
        return
    *taken, next_card = last.showings
    left_at = max((showing.card.changed for showing in taken), default=inf)
    are_taken = all(showing.lies == "gone" for showing in taken) and left_at < next_card.t
    if are_taken and next_card.lies == "up" and any(abs(c.changed - left_at) < TOGETHER_S / 2 for c in loose):
        last.showings, last.seems = taken, None
        table.open = next_card.attempt = Try(next_card.id, next_card.t, [next_card])
        table.enter(table.open)


def _kept_with_a_third_card(table: Table, third: Try) -> list[Card]:
    """Cards of the last miss that have left along with one more, which was turned while they were up."""
    miss = table.last
    if miss is None or miss.matched or miss not in table.unsettled or not all(s.left for s in third.showings):
        return []
    was_whole = all(up_at(showing, miss.showings[-1].t) for showing in miss.showings)
    if not was_whole or not all(up_at(showing, third.t) for showing in miss.showings if showing.left):
        return []
    kept = [showing.card for showing in miss.showings if showing.left]
    cards = [*kept, *(showing.card for showing in third.showings)]
    if len(cards) != table.size or not kept:
        return []
    rest_are_back = all(showing.lies == ("gone" if showing.left else "down") for showing in miss.showings)
    return kept if rest_are_back or chance_alike([card.identity.odds for card in cards]) > 0.5 else []


def _likeliest_group(shown: list[Card], loose: list[Card], wanted: int, since: float = inf) -> list[Card]:
    """Cards that left after `since` go with those shown, however long they were held up."""
    newest = sorted(loose, key=lambda card: -card.changed)[:6]
    groups = []
    for group in combinations(newest, wanted):
        cards = [*shown, *group]
        times = [card.changed for card in cards]
        together = max(times) - min(times) < TOGETHER_S or min(times) > since
        if together and any(card.lies == "gone" for card in cards):
            alike = chance_alike([card.identity.odds for card in cards]) > 0.5
            groups.append(((alike, min(times) - max(times)), list(group)))
    return max(groups, key=lambda found: found[0])[1] if groups else []


def _swept(table: Table, gone: list[Card], newest: float) -> bool:
    if not table.clock.passed(newest + GRACE_S):
        return True
    flag = next((flag for flag in table.flags.values() if flag.open and flag.question == "swept"), None)
    flag = flag or table.raise_flag(
        Flag("question", max(card.cause for card in gone), gone, question="swept")
    )
    for card in gone:
        card.claimable, card.missing = False, flag
        card.identity = Identity()  # if they come back, nobody will know which is which
    return False


def _claim(table: Table, attempt: Try | None, group: list[Card], hurry: bool) -> bool:
    cards = [*(showing.card for showing in attempt.showings), *group] if attempt else group
    the_last = bool(table.last_cards())
    unlikely = table.faces.remembered_unlike(cards) and not the_last
    hurry |= the_last and all(card.lies == "gone" for card in cards)
    left_at = max(card.changed for card in cards)
    if not hurry and not table.clock.passed(left_at + (UNLIKELY_CLAIM_S if unlikely else GRACE_S)):
        return True
    if attempt is None and not unlikely and _second_thoughts(table, group):
        return False
    if attempt is None:
        attempt = Try(min(card.cause for card in group), left_at, unseen=all(card.unseen for card in group))
        later = [other for other in table.tries_backwards() if other.t > left_at]
        table.enter(attempt, before=later[-1] if later else None)
    for card in group:
        earlier = card.showing
        if earlier:
            fellows = earlier.attempt.showings if earlier.attempt and not earlier.judged else []
            was_over = any(each.lies == "down" and not up_at(each, attempt.t) for each in fellows)
            attempt.third_card |= bool(fellows) and not was_over
            earlier.judged, earlier.lies = True, "down"
        if card.missing:
            card.missing.open, card.missing = False, None
        if card.fault and card.lies == "gone":
            positions.turned_where_it_lies(table, card, card.at)
        showing = table.show(card, card.cause, None)
        showing.t = showing.ended = card.changed
        showing.attempt, showing.lies = attempt, card.lies
        if attempt.unseen and earlier and earlier.attempt is None:  # it was turned during a pause
            showing.reached = earlier.reached
        attempt.showings.append(showing)
        if card in table.stirred:
            table.stirred.remove(card)
    attempt.taken, attempt.seems = True, None
    table.complete(attempt)
    if unlikely:
        table.raise_flag(Flag("question", attempt.id, cards, attempt, "pair", since=attempt.t))
    elif attempt.unseen and len(table.settings.players) > 1:
        table.raise_flag(Flag("question", attempt.id, cards, attempt, "whose", since=attempt.t))
    return review_claims(table)


def _second_thoughts(table: Table, group: list[Card]) -> bool:
    """A pair that was put back and then picked up after all belongs to the player who turned it."""
    attempt = group[0].showing.attempt if group[0].showing else None
    if attempt is None or attempt.ruled is not None or set(group) != {s.card for s in attempt.showings}:
        return False
    flags = [flag for flag in table.flags_of(attempt, "missed_pair") if flag.open]
    if any(s.card.showing is not s for s in attempt.showings) or not (flags or attempt is table.last):
        return False
    keep_later_turns(table, attempt, went_again=False)
    attempt.taken = table.rescore = True
    attempt.unseen = all(card.unseen for card in group)  # then the next player may have turned it again
    for showing in attempt.showings:
        showing.judged, showing.lies = False, showing.card.lies
    for flag in flags:
        flag.open, flag.put_right = False, True
    return True
