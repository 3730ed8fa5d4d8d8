"""Weighs what the camera read: over every sight of a card, and against what the deck can hold.

Odds are over *kinds*: whatever two cards must share to match, be it a rank, a whole face or a picture.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod

from referee.notes.cards import Card, Identity, Odds, Showing
from referee.observations import RANKS, SUITS, Reading
from referee.reports import Face
from referee.settings import Settings

CLEAR = 0.97  # one reading this sure can support a flag
BELIEVED = 0.9  # provided that the card's other readings, pooled with it, reach this
NEVER_CERTAIN = 0.01  # the chance kept back from any reading, so that others can outvote it
WORTH_NAMING = 0.4
ONE_DECK = 54
SHOWINGS_POOLED = 8  # more add nothing, and a long game would get slower


@lru_cache(maxsize=256)
def split(face: str) -> tuple[str, str | None]:
    """The rank and suit of a playing card. A joker or a picture has no suit."""
    return (face[:-1], face[-1]) if face[:-1] in RANKS and face[-1] in SUITS else (face, None)


def likeliest(odds: Odds, at_least: float) -> str | None:
    best = max(odds, key=odds.__getitem__, default=None)
    return best if best is not None and odds[best] >= at_least else None


def pool(evidence: Sequence[Odds], possible: int) -> Odds:
    """Multiplies independent odds, where each spreads its remainder over the kinds that it does not list."""
    floor = NEVER_CERTAIN / possible
    rests = [max(floor, (1 - sum(odds.values())) / max(1, possible - len(odds))) for odds in evidence]
    weights = {kind: 1.0 for odds in evidence for kind in odds}
    unlisted = float(max(0, possible - len(weights)))
    for odds, rest in zip(evidence, rests, strict=True):
        for kind in weights:
            weights[kind] *= max(floor, odds.get(kind, rest))
        unlisted *= rest
    total = sum(weights.values()) + unlisted
    return {kind: weight / total for kind, weight in weights.items()}


class Faces:
    def __init__(self, settings: Settings, cards: dict[int, Card]) -> None:
        self._settings = settings
        self._cards = cards
        self.deck = settings.deck

    @property
    def _by_rank(self) -> bool:
        return self.deck != "pictures" and self._settings.match == "rank"

    @property
    def _possible(self) -> int:
        return len(RANKS) + 1 if self._by_rank else ONE_DECK

    def odds(self, reading: Reading) -> Odds:
        odds: Odds = {}
        by_rank = self._by_rank
        for face, chance in reading.odds:
            kind = split(face)[0] if by_rank else face
            odds[kind] = odds.get(kind, 0.0) + chance
        return odds

    def pooled(self, showings: Sequence[Showing]) -> Odds:
        told = [showing for showing in showings if showing.told]
        latest = told[-1:] or showings[-SHOWINGS_POOLED:]
        return pool([self.odds(showing.reading) for showing in latest], self._possible)

    def refresh(self, identity: Identity) -> None:
        if self._settings.deck == "any":
            for face, _ in (odds for showing in identity.showings[-1:] for odds in showing.reading.odds[:1]):
                self.deck = "pictures" if face.startswith("p") else "standard"
        identity.odds = self.pooled(identity.showings)
        identity.believed = likeliest(identity.odds, BELIEVED)

    def weighed(self, identity: Identity) -> Odds:
        """The pooled odds, less for any kind of which the deck's every card is known to lie elsewhere."""
        holds, penalty = self._deck_holds()
        others = [card.identity.believed for card in self._cards.values() if card.identity is not identity]
        factors = {kind: penalty for kind in identity.odds if others.count(kind) >= holds}
        return self._scaled(identity.odds, factors) if factors else identity.odds

    def clear(self, showing: Showing) -> str | None:
        """Its kind, if this very showing was read clearly and nothing else speaks against it."""
        kind = likeliest(self.odds(showing.reading), CLEAR)
        return kind if kind and self.weighed(showing.identity).get(kind, 0) >= BELIEVED else None

    def clearly_match(self, showings: Sequence[Showing]) -> bool | None:
        """True or False only where the faces leave no doubt."""
        kinds = [self.clear(showing) for showing in showings]
        if len(set(kinds) - {None}) > 1:
            return False
        return True if None not in kinds and len(kinds) == self._settings.cards_a_turn else None

    def probably_match(self, showings: Sequence[Showing]) -> bool:
        return chance_alike([self._belief(showing) for showing in showings]) > 0.5

    def remembered_unlike(self, cards: Iterable[Card]) -> bool:
        return len({card.identity.believed for card in cards} - {None}) > 1

    def hindsight(self, identity: Identity) -> Odds:
        """Adds what the players did: cards taken together were alike, and two put back were not."""
        odds = self.weighed(identity)
        for showing in identity.showings:
            attempt = showing.attempt
            if showing.told:
                return identity.odds
            if attempt is None or attempt.struck or attempt.seems is not None:
                continue
            others = [self.weighed(s.identity) for s in attempt.showings if s is not showing]
            if attempt.won:
                odds = pool([odds, *others], self._possible)
            elif attempt.taken is False and len(others) == 1 and not self._settings.turn_three:
                odds = self._scaled(odds, {kind: 1 - 0.9 * chance for kind, chance in others[0].items()})
        return odds

    def face_now(self, showing: Showing) -> Face:
        """Memory may confirm a reading but never replace one: the card might not really be face up."""
        own = self.odds(showing.reading)
        return self.face(showing, {k: p for k, p in self._belief(showing).items() if own.get(k, 0) > 0.05})

    def face(self, showing: Showing, odds: Odds) -> Face:
        where = showing.card.number, showing.place, showing.name
        kind = likeliest(odds, WORTH_NAMING)
        if self.deck == "pictures":
            return Face(*where, picture=kind, inferred=not showing.seen)
        rank, suit = split(kind) if kind else (None, None)
        if rank and not suit:
            suit = self._suit(showing.identity, rank)
        return Face(*where, rank=rank, suit=suit, inferred=not showing.seen)

    def _suit(self, identity: Identity, rank: str) -> str | None:
        told = [showing for showing in identity.showings if showing.told]
        evidence = []
        for showing in told[-1:] or identity.showings[-SHOWINGS_POOLED:]:
            suits = {
                face[-1]: p for face, p in showing.reading.odds if p > 0 and split(face) == (rank, face[-1:])
            }
            evidence.append({suit: p / sum(suits.values()) for suit, p in suits.items()})
        return likeliest(pool(evidence, len(SUITS)), 0.6)

    def _belief(self, showing: Showing) -> Odds:
        own = self.odds(showing.reading)
        return own if likeliest(own, CLEAR) else self.weighed(showing.identity)

    def _deck_holds(self) -> tuple[int, float]:
        """How many cards of a kind to expect, and the weight left to one more."""
        if self._by_rank and not self._settings.turn_three:
            return 4 if len(self._cards) <= ONE_DECK else 8, 0.02
        # These deals are put together from any number of decks, so one more is only a little odd.
        return 6 if self._by_rank else self._settings.cards_a_turn, 0.3

    @staticmethod
    def _scaled(odds: Odds, factors: Odds) -> Odds:
        total = 1 - sum(chance * (1 - factors.get(kind, 1)) for kind, chance in odds.items())
        return {kind: chance * factors.get(kind, 1) / total for kind, chance in odds.items()}


def chance_alike(evidence: Sequence[Odds]) -> float:
    return sum(prod(odds.get(kind, 0.0) for odds in evidence) for kind in evidence[0]) if evidence else 0.0
