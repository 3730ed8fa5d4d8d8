"""Rows and columns where the cards lie in a grid, and a name for every place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.fitting import common_angle
from calibration.plane import Points

Numbers = NDArray[Any]

LEAST_ALIGNMENT = 0.55  # of `common_angle`: cards some 15 degrees apart
LEAST_FILL = 0.6  # of a grid's squares
_SLANTS = np.radians([0, *(sign * degrees for degrees in range(2, 17, 2) for sign in (1, -1))])


def rows_and_columns(cards: Points) -> list[tuple[int, int]] | None:
    """Each card's row and column from 1, given its corners on the table; None if they are scattered."""
    if len(cards) < 2 or common_angle(cards)[1] < LEAST_ALIGNMENT:
        return None
    centres = cards.mean(axis=1)
    width, height = np.median(np.ptp(cards, axis=1), axis=0)
    rows = _lines(centres[:, ::-1], height)
    if rows is None:
        return None
    columns = _lines(centres, width)
    if columns is None or not _is_grid(rows, columns):
        # Rows that do not line up, such as a short last one in the middle, are counted along.
        columns = np.array(
            [(centres[rows == row, 0] < x).sum() for row, x in zip(rows, centres[:, 0], strict=True)]
        )
        if not _is_grid(rows, columns) or columns.max() < 2:
            return None
    return [(int(row) + 1, int(column) + 1) for row, column in zip(rows, columns, strict=True)]


def place_names(cards: Points, quarter_turns: int = 0) -> list[str]:
    """Names that count from the top edge, or from the edge that many quarter turns clockwise of it."""
    for _ in range(quarter_turns):
        cards = cards[..., ::-1] * (1, -1)
    if grid := rows_and_columns(cards):
        return [f"row {row}, column {column}" for row, column in grid]
    x, y = cards.mean(axis=1).T
    reading_order = np.lexsort((x, (y - y.min()) // 1.5))
    return [f"spot {number + 1}" for number in np.argsort(reading_order)]


def together(centres: Points) -> Numbers:
    """Which cards lie with the main group, and not off to one side like the rest of the pack."""
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    if len(centres) < 4:
        return np.ones(len(centres), bool)
    near = apart < max(2.6, 2 * np.median(np.sort(apart, axis=1)[:, 1]))
    for _ in range(len(centres).bit_length()):
        near = near.astype(np.float32) @ near > 0
    # Two blocks of cards with a gap between them are both of the deal.
    belongs: Numbers = near.sum(axis=1) >= min(3, near.sum(axis=1).max())
    return belongs


def _is_grid(rows: Numbers, columns: Numbers) -> bool:
    squares = (rows.max() + 1) * (columns.max() + 1)
    return len(set(zip(rows, columns, strict=True))) == len(rows) >= LEAST_FILL * squares


def _lines(centres: Points, extent: float) -> Numbers | None:
    """Numbers the lines that the centres fall into along their first axis, allowing for a slant."""
    best, numbers = np.inf, None
    for slant in _SLANTS:
        offsets = centres @ (np.cos(slant), np.sin(slant))
        order = np.argsort(offsets)
        lines = np.concatenate([[0], np.cumsum(np.diff(offsets[order]) > 0.45 * extent)])[np.argsort(order)]
        middles = np.bincount(lines, offsets) / np.bincount(lines)
        strays = np.abs(offsets - middles[lines]) / extent
        untidiness = (strays**2).mean() + 0.02 * (lines.max() + 1)
        if strays.max() < 0.5 and np.diff(middles).min(initial=extent) > 0.75 * extent and untidiness < best:
            best, numbers = untidiness, lines
    return numbers
