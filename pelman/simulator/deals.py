"""Where the cards lie when play begins, in card widths from the middle of the deal."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pelman.simulator.motion import Pose, overlap

PLAYING_CARD_HEIGHT = 1.4
HOLE = "."


@dataclass(frozen=True)
class Spot:
    card: str
    pose: Pose
    name: str


@dataclass(frozen=True)
class Deal:
    spots: tuple[Spot, ...]
    card_height: float

    @property
    def cards(self) -> list[str]:
        return [spot.card for spot in self.spots]

    @property
    def pictures(self) -> bool:
        return any(card.startswith("p") for card in self.cards)

    @property
    def reach(self) -> tuple[float, float]:
        """How far the cards extend from the middle, across and down."""
        slanted = any(abs(math.sin(2 * spot.pose.angle)) > 0.3 for spot in self.spots)
        half_diagonal = math.hypot(1, self.card_height) / 2
        x, y = (half_diagonal, half_diagonal) if slanted else (0.5, self.card_height / 2)
        return (
            max((abs(spot.pose.x) for spot in self.spots), default=3) + x,
            max((abs(spot.pose.y) for spot in self.spots), default=1.5) + y,
        )


def face_of(card: str) -> str:
    return card.rstrip("'")


def grid(faces: str, gap: float = 0.3, untidy: float = 0.03, card_height: float | None = None) -> Deal:
    """A line of text for each row, with "." for a hole. `untidy` is how far off a typical card lies."""
    rows = [line.split() for line in faces.strip().splitlines()]
    cells = [(r, c, face) for r, row in enumerate(rows) for c, face in enumerate(row) if face != HOLE]
    cards = _named([face for _, _, face in cells])
    height = card_height or _usual_height(cards)
    columns = max(map(len, rows), default=0)
    rng = random.Random(faces)

    def slip() -> float:
        return max(-gap * 0.4, min(gap * 0.4, rng.gauss(0, untidy)))

    spots = []
    for card, (row, column, _) in zip(cards, cells, strict=True):
        x = (column - (columns - 1) / 2) * (1 + gap) + slip()
        y = (row - (len(rows) - 1) / 2) * (height + gap) + slip()
        pose = Pose(x, y, angle=slip() * 0.7 + _any_way_up(rng, height))
        spots.append(Spot(card, pose, f"row {row + 1}, column {column + 1}"))
    return Deal(tuple(spots), height)


def scattered(faces: str, card_height: float | None = None) -> Deal:
    """Cards at all angles and none on another, in an area shaped like a wide picture."""
    cards = _named(faces.split())
    height = card_height or _usual_height(cards)
    rng = random.Random(faces)
    room = math.sqrt(len(cards) * height) * 0.2
    poses: list[Pose] = []
    while len(poses) < len(cards):
        pose = Pose(rng.uniform(-2, 2) * room, rng.uniform(-1, 1) * room, angle=rng.uniform(0, math.tau))
        if any(overlap(pose, other, height, margin=0.08) for other in poses):
            room *= 1.0006
        else:
            poses.append(pose)
    rng.shuffle(poses)
    names = [f"spot {number}" for number in range(1, len(cards) + 1)]
    return Deal(tuple(map(Spot, cards, poses, names)), height)


def in_rows(faces: Sequence[str], columns: int) -> str:
    return "\n".join(" ".join(faces[i : i + columns]) for i in range(0, len(faces), columns))


def _named(faces: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    cards = []
    for face in map(face_of, faces):
        cards.append(face + "'" * seen[face])
        seen[face] += 1
    return cards


def _usual_height(cards: list[str]) -> float:
    return 1.0 if cards and cards[0].startswith("p") else PLAYING_CARD_HEIGHT


def _any_way_up(rng: random.Random, height: float) -> float:
    return rng.randrange(4) * math.pi / 2 if height == 1 else rng.randrange(2) * math.pi
