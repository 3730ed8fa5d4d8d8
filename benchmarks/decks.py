"""Name the aces and courts of simulated decks in each lettering, and referee a game with each.

python benchmarks/decks.py --designs 3
"""

from collections import Counter
from dataclasses import replace

import click
import cv2

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game
from pelman.simulator.script import Try
from pelman.simulator.trial import watch_film
from referee.settings import Settings
from vision.photos.stills import read_photos

DECKS = {
    "English": Deck(),
    "German": Deck(letters="A B D K", indices="four"),
    "French": Deck(letters="1 V D R", indices="four"),
    "Dutch": Deck(letters="A B V H"),
    "Swedish": Deck(letters="A Kn D K"),
    "Cyrillic": Deck(letters="T B Д K"),
    "Spanish suits": Deck(suits="Spanish"),
}
FACES = "AS AH AD AC JS JH\nJD JC QS QH QD QC\nKS KH KD KC"
WIDTHS_PX = (125, 64)
DEAL = grid("JH QS KD AS 7C\nAD 7H KC JC QD")
TRIES = ("JH QS", "KD QD", "AS 7C", "JC KC", "QS QD", "AD AS", "KC KD", "JC JH", "7H 7C")


def photographed(deck: Deck, card_px: int, designs: int) -> str:
    tally = Counter[str]()
    camera = Camera(size=(9 * card_px, 6 * card_px), card_px=card_px)
    for design in range(designs):
        studied = Settings(("Ann", "Ben"), study=5)
        film = Film(Game(grid(FACES), rules=studied, deck=replace(deck, design=design), camera=camera))
        truth = {
            (r, c): face
            for r, row in enumerate(FACES.split("\n"), 1)
            for c, face in enumerate(row.split(), 1)
        }
        for card in next(read_photos([film.frame_at(0.5).bgr], "standard")):
            face = truth.get((card.row or 0, card.column or 0), "")
            tally.update(right=f"{card.rank}{card.suit}" == face, wrong=card.rank not in (None, face[:-1]))
            tally.update(found=card.face == "up")
    return " / ".join(str(tally[key]) for key in ("found", "right", "wrong"))


def played(deck: Deck) -> str:
    camera = Camera(size=(640, 360), fps=10, margin=0.7)
    film = Film(Game(DEAL, [Try(cards) for cards in TRIES], deck=deck, camera=camera, pace=1.2))
    result = watch_film(film)[-1]
    score = "right" if result["scores"] == film.truth.scores else "wrong"
    return f"Score {score}, {len(result['flags'])} flags"


@click.command(help=__doc__)
@click.option("--designs", default=3, show_default=True, help="Of each deck, with 16 cards in each.")
def main(designs: int) -> None:
    cv2.setNumThreads(1)
    click.echo("Found / named rightly / given a wrong rank")
    click.echo(f"| Deck | {' | '.join(f'{px} px' for px in WIDTHS_PX)} | A game |\n|---|---|---|---|")
    for name, deck in DECKS.items():
        cells = [photographed(deck, card_px, designs) for card_px in WIDTHS_PX]
        click.echo(f"| {name} | {' | '.join(cells)} | {played(deck)} |")


if __name__ == "__main__":
    main()
