"""Lays a finished game out for the page: the table turn by turn, and the plot of the score."""

from dataclasses import dataclass
from itertools import pairwise

from referee.observations import Point
from referee.reports import Record
from web.saved import Review

PLOT_WIDTH, PLOT_HEIGHT = 400, 200
LABEL_GAP = 18


@dataclass(frozen=True)
class Back:
    """A card lying face down, from one turn up to and including another, counted from 1."""

    at: Point
    first: int
    last: int


@dataclass(frozen=True)
class ScoreLine:
    player: str
    score: int
    path: str
    label_y: float


@dataclass(frozen=True)
class Replay:
    review: Review
    url: str
    backs: tuple[Back, ...]
    card_height: float
    view_box: str
    lines: tuple[ScoreLine, ...]
    top_score: int
    game: int | None  # None for the one on the table
    has_footage: bool
    rounds: tuple[dict[str, int], ...]  # the pairs won in each, in a match of several


def lay_out(review: Review, game: int | None, *, filmed: bool = False) -> Replay:
    record = review.record
    spots = [face.at for turn in record.turns for face in turn.cards] or [Point(0, 0)]
    left, top = min(x for x, _ in spots) - 0.9, min(y for _, y in spots) - 1.1
    right, bottom = max(x for x, _ in spots) + 0.9, max(y for _, y in spots) + 1.1
    top_score = max([1, *(score for turn in record.turns for score in turn.scores.values())])
    return Replay(
        review,
        url=f"/games/{'current' if game is None else game}",
        backs=_backs(record),
        card_height=1.0 if review.settings.deck == "pictures" else 1.4,
        view_box=f"{left:.2f} {top:.2f} {right - left:.2f} {bottom - top:.2f}",
        lines=_score_lines(record, top_score),
        top_score=top_score,
        game=game,
        has_footage=filmed or game is None,
        rounds=_rounds(record, review.settings.rounds) if review.settings.rounds > 1 else (),
    )


def _rounds(record: Record, rounds: int) -> tuple[dict[str, int], ...]:
    ends = {turn.round: turn.scores for turn in record.turns if turn.round <= rounds}
    return tuple(
        {player: after.get(player, 0) - before.get(player, 0) for player in record.scores}
        for before, after in pairwise([{}, *ends.values()])
    )


def _backs(record: Record) -> tuple[Back, ...]:
    """Until it is turned, a card lies where that turn finds it. After its last miss it stays there."""
    numbered = list(enumerate(record.turns, 1))
    round_start = {turn.round: step for step, turn in reversed(numbered)}
    round_end = {turn.round: step for step, turn in numbered}
    backs = []
    latest: dict[tuple[int, int], tuple[int, Point, bool]] = {}
    for step, turn in numbered:
        for face in turn.cards:
            key = turn.round, face.card
            first = latest[key][0] + 1 if key in latest else round_start[turn.round]
            backs.append(Back(face.at, first, step - 1))
            latest[key] = step, face.at, turn.matched
    backs += [
        Back(at, step + 1, round_end[round_]) for (round_, _), (step, at, won) in latest.items() if not won
    ]
    return tuple(back for back in backs if back.first <= back.last)


def _score_lines(record: Record, top_score: int) -> tuple[ScoreLine, ...]:
    def height(score: int) -> float:
        return round(PLOT_HEIGHT * (1 - score / top_score), 1)

    step = PLOT_WIDTH / max(1, len(record.turns))
    lines: dict[str, ScoreLine] = {}
    floor = -float(LABEL_GAP)
    for player in sorted(record.scores, key=lambda name: -record.scores[name]):
        points = (
            f"L{number * step:.1f} {height(turn.scores.get(player, 0))}"
            for number, turn in enumerate(record.turns, 1)
        )
        floor = max(height(record.scores[player]), floor + LABEL_GAP)  # so that equal scores stay legible
        lines[player] = ScoreLine(player, record.scores[player], f"M0 {PLOT_HEIGHT}{''.join(points)}", floor)
    return tuple(lines[player] for player in record.scores)
