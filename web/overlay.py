"""The drawing over the live picture: a deal's outlines, the names of its places, and each flag's arrow."""

from collections.abc import Iterator
from math import dist

from markupsafe import Markup

from referee.reports import FlagPlace, View
from web import marks, svg
from web.snapshots import Setup, Share, Sight, Snapshot
from web.svg import Spot

WIDTH = 1000
TAP_REACH_CARD_WIDTHS = 0.9


class Overlay:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._height = WIDTH / sight.shape

    def draw(self, snapshot: Snapshot, *, surveying: bool) -> Markup:
        shapes = list(self._deal(snapshot.setup)) if surveying else []
        if snapshot.game and self._sight.homography:
            flagged = marks.flagged(snapshot.game)
            shapes += [shape for place in flagged for shape in self._flag(place, alone=len(flagged) == 1)]
            labels = [] if surveying else marks.labels(snapshot.game)
            shapes += [self._label(label) for label in labels if self._is_in_view(label.at)]
        return Markup('<svg viewBox="0 0 {} {:.1f}">{}</svg>').format(
            WIDTH, self._height, Markup().join(shapes)
        )

    def card_at(self, tap: Share, view: View) -> int | None:
        """The card that lies at a spot in the picture, or failing that the one that belongs there."""
        if not self._sight.homography:
            return None

        def away(at: Spot) -> float:
            return dist(self._seen(at), self._scaled(tap)) / self._card_width(at)

        # After a swap two cards may claim one place, and the one that is there comes first.
        near = [(away(card.at), card.card) for card in view.cards if card.lies in ("down", "up")]
        near += [
            (away(card.place) + (0.25 if card.lies == "down" else 0.2), card.card) for card in view.cards
        ]
        return min((each for each in near if each[0] < TAP_REACH_CARD_WIDTHS), default=(0, None))[1]

    def _deal(self, setup: Setup) -> Iterator[Markup]:
        (left, top), (right, bottom) = map(self._scaled, setup.area)
        outside = f"M0 0H{WIDTH}V{self._height}H0zM{left} {top}H{right}V{bottom}H{left}z"
        yield Markup('<path class="outside" d="{}"/>').format(outside)
        x, y = (left + right) / 2, (top + bottom) / 2
        at, turn = {
            "top": ((x, top + 20), 0),
            "bottom": ((x, bottom - 20), 0),
            "left": ((left + 20, y), -90),
            "right": ((right - 20, y), 90),
        }[setup.first_row]
        yield svg.text("label", at, 20, "Row 1", turn)
        for number, outline in enumerate(self._sight.on_the_table, 1):
            corners = list(map(self._scaled, outline.corners))
            yield svg.stroke("outline", svg.polygon(corners))
            yield svg.text("number", svg.middle(corners), min(30, 0.45 * dist(*corners[:2])), number)
        for x, y in map(self._scaled, setup.dropped):
            yield svg.stroke("dropped", f"M{x - 20} {y - 20}l40 40m0 -40l-40 40")

    def _label(self, label: marks.Label) -> Markup:
        size = min(44, max(22, 0.42 * self._card_width(label.at)))
        beyond = 1.05 * label.out[0], (self._sight.card_height / 2 + 0.35) * label.out[1]
        x, y = self._seen((label.at.x + beyond[0], label.at.y + beyond[1]))
        at = min(WIDTH - 1.2 * size, max(1.2 * size, x)), min(self._height - size / 2, max(size / 2, y))
        words = Markup('<tspan class="word">{}</tspan> {}').format(label.word, label.number)
        return svg.text("place", at, size, words)

    def _flag(self, place: FlagPlace, *, alone: bool) -> Iterator[Markup]:
        yield svg.stroke("flagged", self._round(place.lies_at or place.at))
        if not place.lies_at:
            return
        yield svg.stroke("home", self._round(place.at))
        start, end = self._seen(place.lies_at), self._seen(place.at)
        # It bows to its own left, so that the two arrows of a swap do not lie on one another.
        x, y = svg.middle([start, end])
        through = x + (end[1] - start[1]) / 5, y - (end[0] - start[0]) / 5
        yield svg.stroke("arrow", svg.bow(start, through, end) + svg.arrowhead(through, end, 24))
        if alone:
            # Inside the empty place, in the half that the arrow leaves free, so as to mark no other card.
            width = self._card_width(place.at)
            down = 0.27 * width * self._sight.card_height * (-1 if start[1] > end[1] + width / 2 else 1)
            words = Markup('<tspan y="-.5em">Belongs</tspan> <tspan x="0" y=".55em">here</tspan>')
            yield svg.text("belongs", (end[0], end[1] + down), 0.22 * width, words)

    def _round(self, at: Spot) -> str:
        across, down = 0.56, self._sight.card_height / 2 + 0.06
        corners = ((-across, -down), (across, -down), (across, down), (-across, down))
        return svg.polygon(self._seen((at[0] + x, at[1] + y)) for x, y in corners)

    def _is_in_view(self, at: Spot) -> bool:
        x, y = self._seen(at)
        return 0 <= x <= WIDTH and 0 <= y <= self._height

    def _card_width(self, at: Spot) -> float:
        return dist(self._seen((at[0] - 0.5, at[1])), self._seen((at[0] + 0.5, at[1])))

    def _seen(self, at: Spot) -> Spot:
        """Where a point of the table comes in the drawing."""
        h = self._sight.homography or ()
        x, y, w = (h[row] * at[0] + h[row + 1] * at[1] + h[row + 2] for row in (0, 3, 6))
        return self._scaled((x / w, y / w))

    def _scaled(self, share: Share) -> Spot:
        return share[0] * WIDTH, share[1] * self._height
