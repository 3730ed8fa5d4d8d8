"""`python -m training.check` measures the shipped nets on art that training held out."""

import itertools
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from referee.observations import RANKS, SUITS
from training import examples
from training.art import Sources, load
from training.chance import Chance
from training.paint import cut_out
from training.scenes import Props
from vision import nets
from vision.nets.framer import frame_card
from vision.nets.reader import read_face
from vision.photos.stills import SURE_OF_RANK

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
WIDTHS_PX = (45, 55, 64, 85, 125)
TILTS = (0, 30, 50)
SURENESS = (0, 0.5, 0.7, 0.9, 0.97, 0.995, 1.01)

Verdicts = list[tuple[float, bool]]  # how sure, and whether right


def read_cards(props: Props, card_px: int, tilt: int, cards: int, verdicts: Verdicts) -> str:
    """Half are of the held-out deck, and half are drawn in held-out fonts."""
    chance, tally = props.chance, Counter[str]()
    for number in range(cards):
        rank, suit = chance.choice(RANKS), chance.choice(SUITS)
        whole = props.art.decks and number % 2
        face = props.art.decks[0][rank + suit] if whole else props.printer.face(rank, suit)
        photo, corners = examples.snapshot(props, cut_out(chance, face), card_px, tilt)
        border = card_px // 3
        photo = cv2.copyMakeBorder(photo, border, border, border, border, cv2.BORDER_REPLICATE)
        framed = frame_card(photo, corners + border + chance.arrays.normal(0, card_px * 0.04, (4, 2)))
        if framed:
            read = read_face(photo, framed.corners_px, thorough=True)
            ranks = read.ranks()
            sure, right = float(ranks.max()), bool(ranks.argmax() == RANKS.index(rank))
            verdicts.append((sure, right))
            named = sure > SURE_OF_RANK
            tally.update(
                right=named and right, wrong=named and not right, suit=SUITS[read.suits.argmax()] == suit
            )
    return " / ".join(f"{100 * tally[key] / cards:.1f}" for key in ("right", "wrong", "suit"))


def show_calibration(title: str, verdicts: Verdicts) -> None:
    click.echo(f"\n| {title} | Cases | Mean confidence | Right |\n|---|---|---|---|")
    for least, most in itertools.pairwise(SURENESS):
        band = np.array([verdict for verdict in verdicts if least <= verdict[0] < most])
        if len(band):
            sure, right = 100 * band.mean(axis=0)
            click.echo(f"| {least} to {min(most, 1)} | {len(band)} | {sure:.1f}% | {right:.1f}% |")


@click.command(help=__doc__)
@click.option("--art", type=FOLDER)
@click.option("--clip-art", type=FOLDER)
@click.option("--fonts", type=FOLDER)
@click.option("--cards", default=400, show_default=True, help="For each width and angle.")
def check(cards: int, **folders: Path | None) -> None:
    cv2.setNumThreads(1)
    props = Props(Chance(99), load(Sources(**folders), held_out=True), stock=200)
    verdicts: Verdicts = []
    click.echo("Rank right / rank wrong / suit right, in percent")
    click.echo(
        f"| Card width | {' | '.join(f'{tilt} degrees' for tilt in TILTS)} |\n{'|---' * (len(TILTS) + 1)}|"
    )
    for card_px in WIDTHS_PX:
        cells = [read_cards(props, card_px, tilt, cards, verdicts) for tilt in TILTS]
        click.echo(f"| {card_px} px | {' | '.join(cells)} |")
    show_calibration("Confidence in the rank", verdicts)
    pairs = itertools.islice(examples.for_matcher(props), cards * 10)
    alike = [
        (float(nets.sigmoid(nets.run("matcher", pair=pair))[0]), bool(same[0])) for (pair,), same in pairs
    ]
    show_calibration("Confidence in two pictures", [(max(p, 1 - p), (p > 0.5) == same) for p, same in alike])


if __name__ == "__main__":
    check()
