"""What a replay is about: which cards to ring, what to say, and which moments there are to watch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pelman.footage.acts import BREATH, HIDDEN, TURNED, Act, acts_on, bouts, dealt_at, deeds, merged
from pelman.footage.reel import Kept
from referee.observations import Carried, Gone, Point, PutDown, TurnedUp
from referee.reports import FlagView, PlaceHistory, TurnView, View
from referee.rulings import Event
from referee.settings import Refused
from web.footage import Wanted

# In seconds.
AROUND_AN_INSTANT = 2.0
BEFORE_A_FLAG = 8.0  # shown when no hand was seen at its cards
REACHING = 0.8  # before the first face of a turn shows


@dataclass(frozen=True)
class Facts:
    """The game at one moment. Unlike the game itself, any thread may read it."""

    view: View
    log: tuple[Event, ...]
    frames: Sequence[Kept]
    now: float
    place: PlaceHistory | None = None  # of the card asked about


@dataclass(frozen=True)
class Subject:
    title: str
    sentence: str
    cards: frozenset[int]
    act: Act
    earlier: Wanted | None = None
    later: Wanted | None = None
    carried_to: Point | None = None


def subject_of(wanted: Wanted, facts: Facts) -> Subject:
    if wanted.turn is not None:
        return _turn(wanted, facts)
    if wanted.flag is not None:
        return _flag(wanted, facts)
    if facts.place is not None:
        return _place(wanted, facts, facts.place)
    return _latest(wanted, facts)


def _turn(wanted: Wanted, facts: Facts) -> Subject:
    turns = facts.view.turns
    index = next((index for index, turn in enumerate(turns) if turn.id == wanted.turn), None)
    if index is None:
        raise Refused("That turn is no longer in the game.")
    turn = turns[index]
    ends = min((each.t for each in turns if each.t > turn.t), default=float("inf"))
    done = [deed for deed in deeds(facts.log) if deed.t >= turn.t]
    cards = frozenset(deed.card for deed in done if isinstance(deed, TurnedUp) and deed.t < ends)
    # The next turn may begin before these cards are down again.
    ended = [
        next((deed.t for deed in done if deed.card == card and isinstance(deed, PutDown | Gone)), facts.now)
        for card in cards
    ]
    act = Act(turn.t - REACHING, max(ended, default=turn.t))
    carried = [each for each in facts.log if isinstance(each, Carried) and each.card in cards]
    carried = [each for each in carried if turn.matched and turn.t < each.t < act.until + BEFORE_A_FLAG]
    earlier, later = (
        Wanted(wanted.game, turn=turns[other].id) if 0 <= other < len(turns) else None
        for other in (index - 1, index + 1)
    )
    pile = carried[-1].to if carried else None
    return Subject(f"Turn {turn.number}", _counted(turn), cards, act, earlier, later, pile)


def _counted(turn: TurnView) -> str:
    outcome = {True: "pair", False: "miss", None: "turn"}[turn.matched]
    return f"It counts as {turn.player}'s {outcome}."


def _flag(wanted: Wanted, facts: Facts) -> Subject:
    flag = next((each for each in facts.view.flags + facts.view.past_flags if each.id == wanted.flag), None)
    if flag is None:
        raise Refused("That flag has been withdrawn.")
    cards = frozenset(place.card for place in flag.places)
    handled = [acts_on(facts.log, facts.frames, card) for card in cards]
    if flag.moments:
        acts = [Act(each.t, each.until or each.t, "It can have happened here") for each in flag.moments]
        showings = _showings(facts)
        likeliest = max(reversed(acts), key=lambda act: _suspicion(act, handled, showings))
    else:
        acts = _leading_to(flag, handled)
        likeliest = next((act for act in acts if act.label != HIDDEN), acts[-1])
    return _choose(wanted, acts, Subject("What happened", flag.sentence, cards, likeliest))


def _suspicion(moment: Act, handled: list[list[Act]], showings: list[Act]) -> tuple[bool, int]:
    """Hands that stay on the cards with no turn to explain it count for more than an arm that passes."""
    is_between_turns = not any(map(moment.meets, showings))
    return is_between_turns, sum(
        1 + (act.label != TURNED) for acts in handled for act in acts if act.meets(moment)
    )


def _showings(facts: Facts) -> list[Act]:
    up: dict[int, float] = {}
    over = []
    for deed in deeds(facts.log):
        if isinstance(deed, TurnedUp):
            up.setdefault(deed.card, deed.t - REACHING)
        elif isinstance(deed, PutDown | Gone) and deed.card in up:
            over.append(Act(up.pop(deed.card), deed.t))
    return over + [Act(since, facts.now) for since in up.values()]


def _leading_to(flag: FlagView, handled: list[list[Act]]) -> list[Act]:
    # What ended at `since` left the table right.
    acts = merged(act for acts in handled for act in acts if flag.since < act.until and act.since <= flag.t)
    return acts or [Act(max(flag.since, flag.t - BEFORE_A_FLAG), flag.t)]


def _place(wanted: Wanted, facts: Facts, place: PlaceHistory) -> Subject:
    acts = acts_on(facts.log, facts.frames, place.card)
    dealt = dealt_at(facts.log)
    last = acts[-1] if acts else Act(dealt, dealt + AROUND_AN_INSTANT, "As dealt")
    title = place.name[:1].upper() + place.name[1:]
    return _choose(wanted, acts, Subject(title, place.verdict, frozenset({place.card}), last))


def _latest(wanted: Wanted, facts: Facts) -> Subject:
    acts = bouts(facts.frames)
    last = acts[-1] if acts else Act(facts.now, facts.now)
    subject = _choose(wanted, acts, Subject("What happened", "", frozenset(), last))
    cards = {deed.card for deed in deeds(facts.log) if subject.act.meets(Act(deed.t, deed.t))}
    return replace(subject, cards=frozenset(cards))


def _choose(wanted: Wanted, acts: list[Act], subject: Subject) -> Subject:
    """The subject's own act stands, unless a time was asked for."""
    act = subject.act
    if wanted.t is not None:
        asked = Act(wanted.t, max(wanted.t, wanted.until or wanted.t))
        near = [each for each in acts if each.meets(Act(asked.since - BREATH, asked.until))]
        if wanted.until is not None:
            act = replace(asked, label=near[-1].label if near else "")
        else:
            act = near[-1] if near else Act(wanted.t - AROUND_AN_INSTANT, wanted.t + AROUND_AN_INSTANT)
    before = [each for each in acts if each.since < act.since and each.until < act.until]
    after = [each for each in acts if each.since > act.since and each.until > act.until]
    earlier, later = (
        replace(wanted, t=others[0].since, until=others[0].until) if others else None
        for others in (before[-1:], after)
    )
    return replace(subject, act=act, earlier=earlier, later=later)
