"""Which of the things that look like cards are one deck on one table. Doubtful ones need sure company."""

from itertools import compress

import numpy as np

from calibration.fitting import fit_plane, sides
from vision.frames.frame import Image
from vision.likeness import SAME_DESIGN, distances, thumbnail
from vision.nets.crops import size_px
from vision.nets.framer import Framed
from vision.photos.finder import is_among, overlap
from vision.photos.patterns import cells_among

_LIKELY = 0.95
_PLAIN = 0.8  # the framer gives even odds of a back to many a tile's picture
_VOUCHERS = ((0.93, 1), (0.6, 2), (0, 4))  # the neighbours that a card of more than that confidence needs
_NEAR = 1.9  # card lengths, between the middles of two neighbours at most


def one_table(found: list[Framed], bgr: Image, playing_cards: bool) -> list[Framed]:
    """The cards less repeats, patterns, panels printed on cards, and things of another size or plane."""
    found = distinct(found)
    cells = cells_among(found, bgr)
    designs = {card: thumbnail(bgr, card.corners_px) for card in found}
    sure = sure_among(designs, cells)
    least_for_a_picture = 0.75 if len(cells) >= 4 else 0  # a pattern has more cells than were caught
    cards = [c for c in found if c not in cells and (c.picture < 0.5 or c.confidence > least_for_a_picture)]
    outermost = _outermost(cards, sure)
    voters = [card for card in outermost if card in sure]
    if not voters:
        return [card for card in outermost if card.playing_face >= 0.9 and card.confidence > 0.9]
    misfits = _misfits(cards, voters, bgr, playing_cards)
    kept = [card for card in voters if card.is_surely_a_face and playing_cards and misfits[card] < 0.5]
    # Now that the size is known, a card that lost to a wider outline round it has another chance.
    fitting = [c for c in cards if misfits[c] < (0.25 if c in sure else 0.12 + 0.13 * c.confidence**8)]
    fitting.sort(key=lambda card: (card not in sure, misfits[card] - card.confidence))
    for card in fitting * 3:  # each that joins may vouch for one that was passed over
        if card in kept or any(_clashes(card, other) for other in kept):
            continue
        if card in sure or _belongs(card, kept, designs, playing_cards):
            kept.append(card)
    return [] if len(kept) == 1 and _is_a_board(kept[0], bgr, playing_cards) else kept


def _is_a_board(lone: Framed, bgr: Image, playing_cards: bool) -> bool:
    """Or a mat or a book. Only a playing card's shape sets a back by itself apart from those."""
    if lone.back < 0.5:
        return False
    height = fit_plane(lone.corners_px[None], (bgr.shape[1], bgr.shape[0]), playing_cards=False).card_height
    return not (playing_cards and 1.25 < height < 1.7)


def sure_among(designs: dict[Framed, Image], cells: set[Framed]) -> set[Framed]:
    """Those that need nobody to vouch for them. The table's `cells` count against their like."""
    if not designs:
        return set()
    corners, thumbnails = np.array([card.corners_px for card in designs]), np.array([*designs.values()])
    confidences, plain = np.array([(card.confidence, card.back) for card in designs]).T
    is_cell = np.array([card in cells for card in designs])
    lengths, centres = sides(corners), corners.mean(axis=1)
    unlike = np.abs(np.log(lengths[:, None] / lengths)).max(axis=2)
    beside = np.linalg.norm(centres[:, None] - centres, axis=2) < _NEAR * lengths[:, 1]
    fellows = (distances(thumbnails, thumbnails) < SAME_DESIGN) & (unlike < 0.15)
    among_fellows = (fellows & beside).sum(axis=1) >= 3
    fits_a_face = (unlike[:, [card.is_surely_a_face for card in designs]] < 0.08).any(axis=1)
    trusted = confidences * ~is_cell

    def are_backs(own: float, of_design: Image) -> bool:
        """Four of one design side by side are, though the net doubts each plain one alone."""
        are_plain = plain[of_design].mean() > 0.5
        least = 0.6 if are_plain and not (is_cell & (plain > 0.5) & ~of_design).any() else 0.93
        if fits_a_face[of_design].mean() > 0.5:  # few patterns have the very size of the deck
            least = min(least, 0.8)
        are_dealt = among_fellows[of_design].sum() >= 3 and np.median(trusted[of_design]) > least
        return bool(are_dealt and own > (0 if are_plain else least))

    def stands_out(own: float, of_size: Image) -> bool:
        """A pattern's likeliest cells have many more close behind them."""
        likely = (trusted[of_size] > _LIKELY).sum()
        behind = (confidences[of_size] > 0.75).sum() - likely
        if likely >= 3:
            return bool(own > _LIKELY and likely >= 1.5 * behind)
        is_alone = len(designs) == 1 and plain[0] < 0.5
        return bool(min(own, np.median(trusted[of_size])) > (_LIKELY if is_alone else 0.98))

    return {
        card
        for card, own, of_design, of_size in zip(designs, trusted, fellows, unlike < 0.2, strict=True)
        if card.is_surely_a_face or own > 0.995 or are_backs(own, of_design) or stands_out(own, of_size)
    }


def _misfits(
    cards: list[Framed], voters: list[Framed], bgr: Image, playing_cards: bool
) -> dict[Framed, float]:
    """How far each is from the deck's size. Faces alone have a say in that, if there are any."""
    faces = [card for card in voters if playing_cards and card.is_surely_a_face]
    sizes = np.log([size_px(card.corners_px) for card in voters])
    worth = np.array([_worth(card) * (card in faces or not faces) for card in voters]) * np.exp(sizes)
    worth *= np.array([card.confidence for card in voters]) ** 24  # many guesses must not outvote the sure
    usual = sizes[((np.abs(sizes[:, None] - sizes) < 0.3) @ worth).argmax()]
    alike = np.array([card.corners_px for card in voters])[np.abs(sizes - usual) < 0.4]
    plane = fit_plane(alike, (bgr.shape[1], bgr.shape[0]), playing_cards)
    flat = plane.to_table(np.array([card.corners_px for card in cards]))
    return dict(zip(cards, np.abs(np.log(sides(flat) / (1, plane.card_height))).max(axis=1), strict=True))


def _belongs(
    doubtful: Framed, cards: list[Framed], designs: dict[Framed, Image], playing_cards: bool
) -> bool:
    """Whether it lies beside those, and under none of them as the table's pattern would."""
    if doubtful.playing_face > 0.5 and doubtful.confidence > 0.8:
        return True
    corners = doubtful.corners_px
    if not cards or sum(overlap(corners, card.corners_px) for card in cards) > 0.12:
        return False
    unlike = distances(designs[doubtful][None], np.array([*designs.values()]))[0]
    fellows = set(compress(designs, unlike < 1.5 * SAME_DESIGN))
    if len(fellows) > 4 and fellows.isdisjoint(cards):
        return False  # too many for a pair, and none of them sure: the table's pattern
    can_only_be_a_back = (playing_cards or doubtful.back > _PLAIN) and doubtful.confidence < 0.98
    if can_only_be_a_back and not any(
        playing_cards or card.back > 0.5 for card in fellows.intersection(cards)
    ):
        return False
    centres = np.array([card.corners_px.mean(axis=0) for card in cards])
    neighbours = (np.linalg.norm(centres - corners.mean(axis=0), axis=1) < _NEAR * sides(corners)[1]).sum()
    return bool(neighbours >= next(needed for least, needed in _VOUCHERS if doubtful.confidence > least))


def _clashes(card: Framed, other: Framed) -> bool:
    """Of two cards that overlap, one is partly hidden."""
    shared = max(overlap(card.corners_px, other.corners_px), overlap(other.corners_px, card.corners_px))
    return shared > min(0.6, 2.25 - card.in_view - other.in_view)


def distinct(cards: list[Framed]) -> list[Framed]:
    kept: list[Framed] = []
    for card in sorted(cards, key=lambda card: -card.confidence * card.in_view):
        if not is_among(card.corners_px, [other.corners_px for other in kept], 0.6):
            kept.append(card)
    return kept


def _outermost(distinct: list[Framed], sure: set[Framed]) -> list[Framed]:
    dropped = set()
    for outer in distinct:
        inner = [
            card
            for card in distinct
            if card is not outer and overlap(card.corners_px, outer.corners_px) > 0.6
        ]
        # A mat with cards on it, or a card with diamonds or a panel on it.
        if _holds_cards(outer, inner, sure):
            dropped.add(outer)
        else:
            dropped.update(inner)
    return [card for card in distinct if card not in dropped]


def _holds_cards(outer: Framed, inner: list[Framed], sure: set[Framed]) -> bool:
    if outer not in sure and outer.playing_face < 0.5 and sum(card in sure for card in inner) >= 4:
        return True
    if any(
        c.confidence > outer.confidence
        and size_px(c.corners_px) > (0.6 if c.is_certainly_a_face else 0.7) * size_px(outer.corners_px)
        and c.playing_face > outer.playing_face - 0.1
        for c in inner
        if c in sure and (outer not in sure or (c.is_surely_a_face and outer.confidence < 0.995))
    ):
        return True  # a card, and the cell that it lies in
    worths = sorted((_worth(card) for card in inner), reverse=True)
    if outer.confidence < 0.995 and sum(card.confidence > 0.995 for card in inner) >= 4:
        return True  # a deal can pass for the pips of one great card
    if outer.playing_face > 0.5 and outer.confidence > 0.9:
        least = outer.confidence if outer.is_surely_a_face else 0.95  # or its corners would pass for aces
        return sum(card.playing_face > 0.5 and card.confidence > least for card in inner) > 1
    return sum(worths[:1]) > 1.5 * _worth(outer) or sum(worths[1:]) > 2.5 * _worth(outer)


def _worth(card: Framed) -> float:
    """Many things pass for a plain back, and few for a face."""
    return card.confidence**8 * card.in_view * (1 + 9 * card.playing_face + 3 * card.picture)
