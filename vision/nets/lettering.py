"""What the marks in the cards' corners mean, settled from the whole deck.

The reader tells glyphs apart, and knows nothing of ranks: a V is a French jack but a Dutch queen.
Each face is evidence of the deck's lettering, and the lettering in turn rules out glyphs that the deck lacks.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from referee.observations import JOKER, RANKS
from vision.frames.frame import Image
from vision.nets import softmax

NAMES = (*RANKS, JOKER)
UNLETTERED = "?"  # a court with no index, or with a letter that is not listed
FOREIGN = "foreign"  # any card of Spanish, Italian or German suits
# In the order of the net's answers. Cyrillic has the shapes of B, K and T too.
GLYPHS = (*NAMES, "B", "D", "V", "R", "H", "Kn", "Д", "1", "T", "E", UNLETTERED, FOREIGN)

# How often a glyph is read, where 1 is as often as a rank of the deck.
MISREAD = 0.005
_RARELY = {UNLETTERED: 0.1, FOREIGN: 0.04}  # jokers, advertisements and ornate aces, in any deck
ANOTHER_DECK = 0.02  # the chance that a photograph is not of the same deck as the rest


@dataclass(frozen=True)
class _Lettering:
    share: float  # of all decks
    prints: dict[str, float]  # how often each glyph is read
    means: dict[str, str]


_NUMBERS = (*RANKS[1:10], JOKER)
_ACES = dict.fromkeys(["A", "1", "T", "E"], "A")
_COURTS = {"J": "J", "B": "J", "Kn": "J", "Q": "Q", "D": "Q", "Д": "Q", "K": "K", "R": "K", "H": "K"}
_IN_ANY_DECK = {number: number for number in _NUMBERS} | _ACES
_USUALLY = _IN_ANY_DECK | _COURTS


def _lettered(share: float, courts: str, aces: dict[str, float]) -> _Lettering:
    means = dict(zip(courts.split(), "JQK", strict=True))
    prints = dict.fromkeys([*_NUMBERS, *means], 1.0) | dict.fromkeys(_ACES, 0.05) | aces
    return _Lettering(share, prints, _IN_ANY_DECK | means)


_PIPS = dict.fromkeys(_NUMBERS, 1.0) | dict.fromkeys(_ACES, 0.4)
LETTERINGS = {
    "English": _lettered(0.44, "J Q K", {"A": 1}),
    "German": _lettered(0.12, "B D K", {"A": 1}),
    "French": _lettered(0.13, "V D R", {"1": 0.7, "A": 0.3}),
    "Dutch": _lettered(0.13, "B V H", {"A": 0.7, "1": 0.3}),
    "Swedish": _lettered(0.06, "Kn D K", {"E": 0.5, "A": 0.5}),
    "Cyrillic": _lettered(0.06, "B Д K", {"T": 1}),
    "mixed": _Lettering(0.02, _PIPS | dict.fromkeys(_COURTS, 0.5) | {"V": 0.25}, _USUALLY),
    "other": _Lettering(0.02, _PIPS | dict.fromkeys([*_COURTS, "V"], 0.15) | {UNLETTERED: 1.5}, _IN_ANY_DECK),
    # Many such cards pass for ordinary ones: German suits have hearts too, and a D is an ace there.
    "foreign": _Lettering(0.02, dict.fromkeys(GLYPHS, 0.4) | {UNLETTERED: 1, FOREIGN: 3}, {}),
}

_SHARES = np.array([each.share for each in LETTERINGS.values()])
_PRINTS = np.array(
    [[(_RARELY | each.prints).get(g, MISREAD) for g in GLYPHS] for each in LETTERINGS.values()]
)
_MEANS = np.array(
    [[[each.means.get(glyph) == name for name in NAMES] for glyph in GLYPHS] for each in LETTERINGS.values()]
)
_KINDS = np.array(
    [[(_USUALLY | {"V": "V"}).get(glyph) == kind for kind in (*NAMES, "V", None)] for glyph in GLYPHS], float
)


def kinds(glyphs: Image) -> Image:
    """With no lettering: the probabilities of each of NAMES, of a V, and last of a face not understood."""
    shares: Image = glyphs @ _KINDS
    return shares


def evidence(faces: Iterable[Image]) -> Image:
    """The log likelihood of each lettering, given each face's probabilities of GLYPHS."""
    logs: Image = np.log(np.reshape(list(faces), (-1, len(GLYPHS))) @ _PRINTS.T).sum(axis=0)
    return logs


def of_deck(faces: Iterable[Image]) -> Image:
    """The probability of each of LETTERINGS."""
    return softmax(np.log(_SHARES) + evidence(faces))


def of_photos(photos: Sequence[Iterable[Image]]) -> Image:
    """The same for each photograph. Most are of one deck, but a photograph's own cards can say otherwise."""
    logs = np.array([evidence(faces) for faces in photos])
    fits = np.exp(logs - logs.max(axis=1, keepdims=True))
    given_main = (1 - ANOTHER_DECK) * np.eye(len(_SHARES)) + ANOTHER_DECK * _SHARES
    for_main = np.log(fits @ given_main.T)
    by_the_rest = np.log(_SHARES) + for_main.sum(axis=0) - for_main
    return np.array(
        [
            softmax(np.log(softmax(rest) @ given_main) + own)
            for rest, own in zip(by_the_rest, logs, strict=True)
        ]
    )


def ranks(glyphs: Image, lettering: Image) -> Image:
    """The probability of each of NAMES. What is left of 1 is the chance that the face is not understood."""
    printed = _PRINTS * glyphs
    meant = np.einsum("l,lg,lgn->gn", lettering / printed.sum(axis=1), printed, _MEANS)
    # Doubt over what a glyph means is the same at every sight of it, so it must not add up to a belief.
    # Only the margin of one meaning over the other counts.
    shares: Image = np.maximum(2 * meant - meant.sum(axis=1, keepdims=True), 0).sum(axis=0)
    return shares
