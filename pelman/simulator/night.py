"""Several games at one table, in one unbroken film."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from calibration.plane import Plane
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Seat, Table
from pelman.simulator.hands import seats_of
from pelman.simulator.motion import corners
from pelman.simulator.saving import save
from pelman.simulator.script import DealOut, PackUp, Try
from pelman.simulator.stage import Stage
from referee.settings import Settings
from vision.frames.frame import Frame

SMALL = Camera(size=(640, 360), fps=10, margin=1.5)


class Night:
    """Each game but the last is packed up, and each but the first is dealt on camera.

    All have the first game's table, camera, light and seed. `films` are the games, on the night's clock.
    """

    def __init__(self, games: Sequence[Game]) -> None:
        first = games[0]
        seats = _seats(games)
        games = [
            replace(game, table=first.table, camera=first.camera, light=first.light, seed=first.seed)
            for game in games
        ]
        games = [replace(g, seats=g.seats or tuple(seats[name] for name in g.rules.players)) for g in games]
        room = _room(games)
        self.films: list[Film] = []
        for game in games:
            script = list(game.script)
            if self.films and not (script and isinstance(script[0], DealOut)):
                script.insert(0, DealOut())
            if len(self.films) < len(games) - 1:
                script.append(PackUp())
            self.films.append(
                Film(replace(game, script=script), room, self.films[-1] if self.films else None)
            )
        self.settings = first.settings
        self.fps = first.camera.fps
        self.seconds = self.films[-1].seconds
        self.times = [t for film in self.films for t in film.times]
        self.observations = [seen for film in self.films for seen in film.observations]
        self.opening_plane = self.films[0].opening_plane

    def film_at(self, t: float) -> Film:
        return next((film for film in self.films if t < film.seconds), self.films[-1])

    def frames(self) -> Iterator[Frame]:
        return map(self.frame_at, self.times)

    def frame_at(self, t: float) -> Frame:
        return self.film_at(t).frame_at(t)

    def plane_at(self, t: float) -> Plane:
        return self.film_at(t).plane_at(t)

    def save(self, path: Path) -> Path:
        """Write an .mp4 or .avi file, and beside it a list of the games' truths."""
        return save(self, self.films[0].game.camera, path, [film.truth.as_json() for film in self.films])


def _seats(games: Sequence[Game]) -> dict[str, Seat]:
    """Everyone has a seat for the night, so that nobody moves when another joins."""
    names = tuple(dict.fromkeys(name for game in games for name in game.rules.players))
    seats = dict(zip(names, seats_of(Game(games[0].deal, rules=Settings(names))), strict=True))
    for game in reversed(games):
        seats.update(zip(game.rules.players, game.seats, strict=False))
    return seats


def _room(games: Sequence[Game]) -> Stage:
    """The camera is set up for the deal that needs the widest view."""
    room = min(map(Stage, games), key=lambda stage: stage.lens.card_px())
    for deal in (game.deal for game in games):
        if not all(room.lens.sees(corners(spot.pose, 1, deal.card_height)) for spot in deal.spots):
            raise ValueError("No one view holds every deal of the night: give the camera a wider margin.")
    return room


def two_games(camera: Camera = SMALL) -> Night:
    """Six cards each. Ann starts and wins 2-1; Ben starts and wins 3-0."""
    return Night(_games(camera)[:2])


def three_games(camera: Camera = SMALL) -> Night:
    """The same two. Then Cat joins and starts, with eight picture tiles, and wins with 2 to the others' 1."""
    return Night(_games(camera))


def _games(camera: Camera) -> list[Game]:
    first = [Try("7H KS"), Try("7C 7H"), Try("2D KD"), Try("KS KD"), Try("2D 2C")]
    second = [Try("2C KD"), Try("7H KS"), Try("KD KS"), Try("7H 7C"), Try("2D 2C")]
    third = [Try(cards) for cards in ("p0 p2", "p0' p0", "p4 p6", "p4' p4", "p2 p6", "p6' p6", "p2 p2'")]
    return [
        Game(grid("7H KS 2D\n2C 7C KD"), first, table=Table("wood", piles="up"), camera=camera, pace=1.3),
        Game(grid("KD 2C 7C\n7H KS 2D"), second, Settings(("Ann", "Ben"), first="Ben"), pace=1.3),
        Game(
            grid("p0 p2 p4 p6\np4 p6 p0 p2"),
            third,
            Settings(("Ann", "Ben", "Cat"), first="Cat"),
            Deck("stars", colour=(140, 70, 30)),
            pace=1.3,
        ),
    ]
