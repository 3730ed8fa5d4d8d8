"""The likeliest ways to say which card each unsettled spell is."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from vision.explain import costs, weights
from vision.explain.cards import Card, Whereabouts
from vision.explain.spells import Spell

KEPT = 24
MOST_STEPS = 720  # stories times spells: a table in turmoil gets a narrower search
KEPT_OF_A_KIND = 4
BEYOND_BELIEF = 12.0  # a story that costs this much more than the best is dropped
FORGOTTEN_AFTER = 10.0  # seconds for which a won card has been off the table
# Whether absent cards and a strange back are a pair and its pile is known only at a story's end.
# Until then neither counts for more than this, or the true story would be dropped on the way.
BENEFIT_OF_THE_DOUBT = 3.5


@dataclass(frozen=True, eq=False)
class Story:
    cost: float
    promise: float  # what it is ranked by, while it is being told
    owners: dict[Spell, Card | None]
    latest: dict[Card, Whereabouts]  # of the cards that are in question
    strangers: dict[Spell, float]  # those that may be piles, in order, and what is paid back if they are

    def spells_of(self, card: Card) -> list[Spell]:
        return [spell for spell, owner in self.owners.items() if owner is card]


@dataclass(frozen=True)
class Stories:
    ranked: list[Story]
    is_scattered: bool

    @property
    def best(self) -> Story:
        return self.ranked[0]

    def margin(self, is_rival: Callable[[Story], bool]) -> float:
        """How much dearer than the best story the best of its rivals is."""
        return next((each.cost - self.best.cost for each in self.ranked if is_rival(each)), BEYOND_BELIEF)


class _Sequel(NamedTuple):
    promise: float
    cost: float
    story: Story
    owner: Card | None
    strangers: dict[Spell, float]

    def told(self, spell: Spell) -> Story:
        story, card = self.story, self.owner
        latest = story.latest | {card: story.latest[card].then(spell)} if card else story.latest
        return Story(
            story.cost + self.cost, self.promise, story.owners | {spell: card}, latest, self.strangers
        )


def tell_apart(
    cards: list[Card], spells: list[Spell], fixtures: Collection[Spell], setting: costs.Setting
) -> Stories:
    """A beam search over the spells in the order that they began, with all that has been seen since."""
    t, is_scattered, _ = setting
    told = {spell: card for card in cards for spell in card.showing[:1]}
    staying = cache(lambda card, spell: min(costs.of_staying(card, spell, t), BENEFIT_OF_THE_DOUBT))
    strays = cache(lambda face: any(costs.was_turned_up(back, face) for back in fixtures))
    link = cache(lambda card, before, spell: costs.of_link(card, before, spell, strays(spell)))
    uncovered = cache(lambda face: [pile for pile in fixtures if costs.shows_again(pile, face)])

    def sequels(story: Story, spell: Spell) -> Iterator[_Sequel]:
        wronged = costs.trespassed(spell, story.latest)
        trespass = costs.of_trespass(spell, None, wronged)
        no_cards = [
            each for each in spell.beneath if each in fixtures or story.owners.get(each, each) is None
        ]
        strange = costs.of_no_card(spell, no_cards + uncovered(spell), story.latest)
        rest = trespass + weights.TAKING_BACK * (spell in told)
        hopeful = min(strange, BENEFIT_OF_THE_DOUBT) if spell.side == "down" and not is_scattered else strange
        strangers = _with_stranger(story.strangers, spell, strange)
        yield _Sequel(story.promise + hopeful + rest, strange + rest, story, None, strangers)
        for card, before in story.latest.items():
            if (cost := link(card, before, spell)) < weights.STRANGE_FACE + weights.LOST:
                is_slid = spell.side == before.spell.side == "down" and not card.won
                cost -= weights.ONE_OF_MANY * (is_scattered and is_slid and cost > weights.ASTRAY)
                cost += trespass and costs.of_trespass(spell, card, wronged)
                cost += weights.TAKING_BACK * (told.get(spell, card) is not card)
                relief = staying(card, before.spell) - staying(card, spell)
                yield _Sequel(story.promise + cost - relief, cost, story, card, story.strangers)

    piles = [each for each in fixtures if each.first > t - FORGOTTEN_AFTER and costs.may_be_a_pile(each)]
    in_question = {card: card.settled for card in cards if _is_in_question(card, t)}
    stories = [
        Story(0.0, 0.0, {}, in_question, dict.fromkeys(sorted(piles, key=lambda each: each.first), 0.0))
    ]
    width = min(KEPT, max(KEPT_OF_A_KIND, MOST_STEPS // max(1, len(spells))))
    for spell in spells:
        stories = _likeliest([each for story in stories for each in sequels(story, spell)], spell, width)
    if len(stories) > 1:
        stories = [
            replace(each, cost=each.cost + costs.of_ending(each.latest, each.strangers, setting))
            for each in stories
        ]
    return Stories(sorted(stories, key=lambda story: story.cost), is_scattered)


def _with_stranger(strangers: dict[Spell, float], spell: Spell, cost: float) -> dict[Spell, float]:
    """One that shows again just as it lay is the same pile, however briefly it showed at first."""
    earlier = next((each for each in spell.beneath if each in strangers and not spell.is_new), None)
    if earlier is None and not costs.may_be_a_pile(spell):
        return strangers
    pile = earlier or spell
    return strangers | {pile: strangers.get(pile, 0.0) + cost * (spell.side == "down")}


def _likeliest(sequels: list[_Sequel], spell: Spell, width: int) -> list[Story]:
    """Stories that only shuffle the same spells among the cards must not crowd out the rest."""
    sequels.sort(key=lambda each: each.promise)
    kinds: Counter[tuple[bool, ...]] = Counter()
    stories: list[Story] = []
    for each in sequels:
        if len(stories) == width or each.promise > sequels[0].promise + BEYOND_BELIEF:
            break
        kind = tuple(owner is None for owner in (*each.story.owners.values(), each.owner))
        kinds[kind] += 1
        if kinds[kind] <= KEPT_OF_A_KIND:
            stories.append(each.told(spell))
    return stories


def _is_in_question(card: Card, t: float) -> bool:
    spell = card.settled.spell
    return spell.last < t and not (card.won and spell.left_at < t - FORGOTTEN_AFTER)
