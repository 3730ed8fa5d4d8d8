"""Finds the table's plane from the cards on it: they are all rectangles, and all of one size."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.plane import Plane, Points, project

Vector = NDArray[Any]

CORNER_ERROR = 0.02  # in card widths
PLAYING_CARD_HEIGHT = 1.43  # poker cards are 1.4 and bridge cards 1.55
# What cameras are like, as (usual, give or take). Cards in rows cannot tell a long lens from long cards.
_CAMERA = np.array(
    [
        (0, 0.8),  # tilt, in radians, about each axis
        (0, 0.8),
        (0, 0.4),  # log of the focal length in picture widths
        (0, 0.03),  # stretch and shear, as from a cropped picture
        (0, 0.03),
    ]
)


def fit_plane(cards_px: Points, picture_size: tuple[int, int], playing_cards: bool) -> Plane:
    """The plane of one or more cards, with its x axis along their rows and its origin among them."""

    def errors(camera: Vector, known_shape: bool) -> Vector:
        flat = project(_straight_down(camera, picture_size), cards_px)
        edges = np.roll(flat, -1, axis=1) - flat
        along = edges / np.linalg.norm(edges, axis=2, keepdims=True)
        skew = (along * np.roll(along, -1, axis=1)).sum(axis=2)
        sizes = np.log(sides(flat))
        usual = sizes.mean(axis=0)
        shape = known_shape * (usual[1] - usual[0] - np.log(PLAYING_CARD_HEIGHT)) / 0.06
        misfit = np.concatenate([skew.ravel() / 2, (sizes - usual).ravel()]) / CORNER_ERROR
        # Large errors count for less, so that one bent card does not tilt the table.
        misfit /= (1 + (misfit / 2) ** 2) ** 0.25
        return np.concatenate([misfit, (camera - _CAMERA[:, 0]) / _CAMERA[:, 1], [shape]])

    # Which side is the longer only shows once the tilt is roughly known.
    camera = _least_squares(lambda guess: errors(guess, False), _CAMERA[:, 0])
    if playing_cards:
        camera = _least_squares(lambda guess: errors(guess, True), camera)
    to_flat = _straight_down(camera, picture_size)
    flat = project(to_flat, cards_px)
    width, height = np.median(sides(flat), axis=0)
    angle, _ = common_angle(flat)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * width
    from_table = np.vstack([np.column_stack([turn, flat.mean(axis=(0, 1))]), (0, 0, 1)])
    return Plane(np.linalg.inv(to_flat) @ from_table, float(height / width))


def sides(cards: Points) -> Vector:
    """Each card's shorter and longer side."""
    edges = cards[..., [1, 2, 3, 0], :] - cards
    lengths = np.hypot(edges[..., 0], edges[..., 1])
    return np.sort((lengths[..., :2] + lengths[..., 2:]) / 2, axis=-1)


def common_angle(cards: Points) -> tuple[float, float]:
    """The angle, within 45 degrees, that the cards' edges share, and how well they do from 0 to 1."""
    edges = np.roll(cards, -1, axis=1) - cards
    mean = np.exp(4j * np.arctan2(edges[..., 1], edges[..., 0])).mean()
    return (float(np.angle(mean) / 4) if abs(mean) > 0.5 else 0.0), float(abs(mean))


def _straight_down(camera: Vector, picture_size: tuple[int, int]) -> Vector:
    pitch, yaw, log_focal, stretch, shear = camera
    width, height = picture_size
    focal = max(picture_size) * np.exp(log_focal)
    rays = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, focal]])
    about_x = np.array([[1, 0, 0], [0, np.cos(pitch), -np.sin(pitch)], [0, np.sin(pitch), np.cos(pitch)]])
    about_y = np.array([[np.cos(yaw), 0, np.sin(yaw)], [0, 1, 0], [-np.sin(yaw), 0, np.cos(yaw)]])
    homography: Vector = np.array([[1, shear, 0], [0, 1 + stretch, 0], [0, 0, 1]]) @ about_x @ about_y @ rays
    return homography


def _least_squares(errors: Callable[[Vector], Vector], guess: Vector) -> Vector:
    damping, now = 1.0, errors(guess)
    for _ in range(20):
        slopes = np.column_stack([(errors(guess + step) - now) / 1e-5 for step in np.eye(len(guess)) * 1e-5])
        while damping < 1e8:
            step = np.linalg.solve(slopes.T @ slopes + damping * np.eye(len(guess)), -slopes.T @ now)
            after = errors(guess + step)
            if np.abs(step).max() < 0.3 and after @ after < now @ now:
                break
            damping *= 5
        else:
            break
        gain = now @ now - after @ after
        guess, now, damping = guess + step, after, damping / 5
        if gain < 0.01:
            break
    return guess
