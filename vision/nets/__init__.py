"""Runs the trained nets that ship in `models`."""

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.frames.frame import Image

OFFSET_SCALE = 0.1  # the framer gives corner errors in tenths of the card's side

_one_at_a_time = threading.Lock()  # a net holds its inputs between two calls


@cache
def _net(name: str) -> cv2.dnn.Net:
    weights = (files("vision") / "models" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def run(name: str, **pictures: Image) -> Image:
    """The net's answer to one picture for each of its inputs."""
    with _one_at_a_time:
        net = _net(name)
        for key, picture in pictures.items():
            net.setInput(np.ascontiguousarray(picture.transpose(2, 0, 1)[None]), key)
        answer: Image = net.forward()[0].copy()
        return answer


def sigmoid(logits: Image) -> Image:
    shares: Image = 0.5 + 0.5 * np.tanh(logits / 2)
    return shares


def softmax(logits: Image) -> Image:
    weights = np.exp(logits - logits.max())
    shares: Image = weights / weights.sum()
    return shares
