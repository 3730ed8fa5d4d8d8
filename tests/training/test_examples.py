"""Training needs no outside art, and its examples follow from the seed."""

from itertools import islice

import numpy as np
import pytest

from training import examples
from training.art import Sources, load
from training.chance import Chance
from training.scenes import Props

MAKERS = [
    examples.for_locator,
    examples.for_spotter,
    examples.for_framer,
    examples.for_reframer,
    examples.for_reader,
    examples.for_matcher,
]


def made(maker, seed):
    some = islice(maker(Props(Chance(seed), load(Sources()), stock=12)), 12)
    return np.concatenate([part.ravel() for inputs, truth in some for part in (*inputs, truth)])


@pytest.mark.parametrize("maker", MAKERS)
def test_the_seed_decides_the_examples(maker):
    first = made(maker, 1)
    assert np.isfinite(first).all()
    assert np.array_equal(first, made(maker, 1))
    assert not np.array_equal(first, made(maker, 2))
