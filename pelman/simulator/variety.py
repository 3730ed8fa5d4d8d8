"""A different whole game for each seed: deck, table, layout, camera, rules, pace, faults and mishaps."""

import math
import random
from dataclasses import replace
from typing import get_args

from pelman.simulator.art.tiles import DRAWINGS
from pelman.simulator.deals import Deal, grid, in_rows, scattered
from pelman.simulator.director import Director
from pelman.simulator.game import Back, Camera, Clutter, Deck, Game, Piles, Surface, Table
from pelman.simulator.lens import aim
from pelman.simulator.script import Action, DealOut, Knock, Light, Outage, QuarterTurn, Try, Wait
from pelman.simulator.scripting.kitchen import in_a_kitchen
from pelman.simulator.scripting.meddling import meddled
from pelman.simulator.scripting.players import FaultKind, Habits, Interruption, play
from pelman.simulator.scripting.untidy import is_fair, untidied, untidiness
from pelman.simulator.spots import NoRoom
from referee.observations import RANKS, SUITS
from referee.settings import Settings

NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay")
BACK_COLOURS = [(52, 42, 176), (140, 70, 30), (70, 110, 40), (45, 40, 42), (120, 50, 110), (40, 130, 225)]
SIZES = [(960, 540), (1280, 720), (1920, 1080)]
# The narrowest card that Pelman undertakes to read.
SMALLEST_CARD_PX = 55
FAULTS: dict[FaultKind, int] = {
    "misplaced": 6,
    "swapped": 3,
    "moved": 2,
    "exposed": 2,
    "taken_back": 2,
    "false_claim": 1,
    "missed_pair": 1,
    "disrupted": 1,
}


def random_game(seed: int, untidy: bool = False, meddling: bool = False, kitchen: bool = False) -> Game:
    """An untidy game has two to five players, who sit anyhow and leave the order of play at least twice.

    Meddling adds exchanges, moves and peeks. A kitchen is harder to see, and more often has a whole deck.
    """
    rng = random.Random(seed)
    pictures = rng.random() < 0.25
    rules = _rules(rng, pictures, untidy)
    deal = _deal(rng, _faces(rng, rules, pictures, 0.3 if kitchen else 0.08), pictures)
    habits = _habits(rng, len(deal.spots))
    opening: list[Action] = [DealOut(rng.choice((None, 7)))] if rng.random() < 0.25 else []
    clutter: list[Clutter] = rng.sample(get_args(Clutter), rng.randint(0, 3))
    game = Game(
        deal,
        [*opening, *play(deal, rules, habits, seed)],
        rules,
        _deck(rng, pictures),
        Table(rng.choice(get_args(Surface)), tuple(clutter), rng.choice(get_args(Piles))),
        _camera(rng),
        Light(rng.uniform(0.65, 1.05), rng.uniform(-0.3, 0.6), rng.uniform(1, 1.8), rng.uniform(0, 360)),
        pace=rng.uniform(0.9, 1.6),
        seed=seed,
    )
    game = _untidy(game, rng) if untidy else _well_framed(game)
    if meddling:
        game = _well_framed(meddled(game, rng))
    if kitchen:
        game = _well_framed(in_a_kitchen(game, rng))
    sentences = [_description(game), *[untidiness(game)] * untidy, *["In a kitchen."] * kitchen]
    return replace(game, what=" ".join(sentences))


def with_a_try_cut(game: Game) -> Game:
    """The camera delivers no frame of one try, which the game's seed chooses."""
    script = list(game.script)
    tries = [(i, action) for i, action in enumerate(script) if isinstance(action, Try)]
    index, chosen = random.Random(game.seed).choice(tries)
    script[index] = replace(chosen, cut=True)
    return replace(game, script=script)


def _untidy(tidy: Game, rng: random.Random) -> Game:
    while True:
        game = _well_framed(untidied(tidy, rng))
        if is_fair(game):
            return game


def _rules(rng: random.Random, pictures: bool, untidy: bool) -> Settings:
    players = NAMES[: rng.choice((3 if untidy else 1, 2, 2, 2, 2, 3, 3, 4, 4, 5))]
    turn_three = rng.random() < 0.08
    rules = Settings(
        players,
        match="identical" if not (pictures or turn_three) and rng.random() < 0.1 else "rank",
        turn_three=turn_three,
        teams=2 if len(players) >= 4 and rng.random() < 0.5 else None,
        one_flip=len(players) > 1 and rng.random() < 0.1,
        clock=20 if len(players) > 1 and rng.random() < 0.08 else None,
        study=5 if rng.random() < 0.08 else None,
    )
    if not untidy:
        return rules
    first = rng.choice(players[1:]) if rng.random() < 0.2 else None
    return replace(rules, one_turn_each=not rules.clock and rng.random() < 0.12, first=first)


def _faces(rng: random.Random, rules: Settings, pictures: bool, whole_decks: float) -> list[str]:
    size = rules.cards_a_turn
    whole_deck = not (pictures or rules.turn_three) and rng.random() < whole_decks
    sets = (52 if whole_deck else rng.randint(12, 25)) // size
    if pictures:
        return [f"p{picture}" for picture in rng.sample(range(2 * len(DRAWINGS)), sets)] * size
    if rules.match == "identical":
        return rng.sample([rank + suit for rank in RANKS for suit in SUITS], sets) * size
    groups = []
    for rank in RANKS:
        suits = rng.sample(SUITS, 4)
        groups += [[rank + suit for suit in suits[i : i + size]] for i in range(0, 5 - size, size)]
    return [face for group in rng.sample(groups, sets) for face in group]


def _deal(rng: random.Random, faces: list[str], pictures: bool) -> Deal:
    rng.shuffle(faces)
    height = rng.choice((1.0, 1.0, 1.35)) if pictures else rng.choice((1.4, 1.4, 1.53))
    if len(faces) <= 24 and rng.random() < 0.2:
        return scattered(" ".join(faces), height)
    columns = round(math.sqrt(len(faces) * height * rng.uniform(1.3, 2.0)))
    return grid(in_rows(faces, columns), rng.uniform(0.12, 0.45), rng.uniform(0.01, 0.06), height)


def _deck(rng: random.Random, pictures: bool) -> Deck:
    backs: list[Back] = [back for back in get_args(Back) if pictures or back not in ("grey", "wood")]
    return Deck(
        rng.choice(backs),
        rng.choice(BACK_COLOURS),
        border=rng.random() < 0.65,
        indices=rng.choice(("two", "two", "four", "jumbo")),
        glossy=rng.random() < 0.1,
        design=rng.randrange(1000),
    )


def _camera(rng: random.Random) -> Camera:
    return Camera(
        size=rng.choices(SIZES, (3, 16, 1))[0],
        fps=rng.choice((5, 8, 10, 10, 12, 15, 15, 20, 30)),
        tilt=rng.triangular(0, 50, 10),
        roll=rng.uniform(-6, 6),
        margin=rng.uniform(1.2, 1.6),
        mirrored=rng.random() < 0.1,
        noise=rng.uniform(1, 5),
        blur=rng.uniform(0.3, 1.0),
        drift=rng.uniform(0, 0.08),
    )


def _well_framed(game: Game) -> Game:
    """With cards large enough to read, and room in view for those that go astray."""
    camera = game.camera
    for size in SIZES[SIZES.index(camera.size) :]:
        camera = replace(camera, size=size)
        lens = aim(camera, game.deal)
        if all(lens.card_px(spot.pose.x, spot.pose.y) >= SMALLEST_CARD_PX for spot in game.deal.spots):
            break
    game = replace(game, camera=camera)
    try:
        Director(game)
    except NoRoom:
        return _well_framed(replace(game, camera=replace(camera, margin=camera.margin + 0.4)))
    return game


def _habits(rng: random.Random, cards: int) -> Habits:
    way = rng.uniform(0, math.tau)
    after = rng.uniform(0, 4)
    chances: list[tuple[float, Interruption]] = [
        (0.3, Knock((30 * math.cos(way), 30 * math.sin(way)), rng.uniform(-3, 3), after)),
        (0.2, Light(rng.uniform(0.7, 1.05), 0.8, rng.uniform(1.5, 3), rng.uniform(0, 360), after=after)),
        (0.2, Outage("blurred", 0.6, after)),
        (0.15, Outage("dropped", 0.3, after)),
        (0.1, Outage("covered", 3)),
        (0.04, QuarterTurn()),
        (0.1, Wait(12)),
        (0.2, "mug"),
        (0.1, "cat"),
        (0.15, "head"),
    ]
    interruptions = [interruption for chance, interruption in chances if rng.random() < chance]
    rng.shuffle(interruptions)
    shortest_look = rng.choice((0.3, 0.5, 0.8))
    return Habits(
        memory=rng.uniform(0.85 if cards > 30 else 0.65, 0.95),
        lively=rng.choice((0.0, 0.4, 0.7, 1.0)),
        look=(shortest_look, shortest_look + 0.6),
        faults=tuple(rng.choices(list(FAULTS), list(FAULTS.values()), k=rng.choice((0, 1, 2, 2, 3)))),
        interruptions=tuple(interruptions),
        sweeps=rng.random() < 0.3,
    )


def _description(game: Game) -> str:
    camera, deck = game.camera, game.deck
    cards = "pictures" if game.deal.pictures else f"cards ({deck.indices} indices)"
    layout = "in a grid" if game.deal.spots[0].name.startswith("row") else "scattered"
    return (
        f"{len(game.deal.spots)} {cards} with {deck.back} backs, {layout} on {game.table.surface}, "
        f"piles {game.table.piles}; {camera.size[1]}p at {camera.fps:g} fps, {camera.tilt:.0f} degrees"
        f"{', mirrored' * camera.mirrored}; pace {game.pace:.1f}."
    )
