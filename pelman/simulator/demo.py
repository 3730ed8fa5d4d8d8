"""Two ready-made games for Ann and Ben, under the standard rules."""

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Table
from pelman.simulator.script import Action, DealOut, Light, Misplace, PutRight, Swap, Try, Wait

DEMO_DEAL = """
    KH 4C  9D AS 7H QC
    7S 10D QH 3S 5D 9C
    3H AH  5S KC 4D 10S
"""

DEMO_SCRIPT: list[Action] = [
    DealOut(),
    Try("7S QH", look=1.2),
    Try("7H 7S", look=1.2),
    Try("KH 5D", look=1.2),
    Try("KC KH", look=1.2),
    Try("10D 9C", look=1.2, fault=Misplace("10D", into="7S")),
    Wait(5),
    PutRight(),
    Wait(1),
    Try("9D 9C"),
    Try("AS 4D", look=1.2, fault=Swap()),
    Try("QC QH"),
    Try("4C AS", look=2.0),
    Wait(3),
    Try("AH AS"),
    Try("10D 10S", by="Ann"),  # Ben forgets that he may go again
    Try("3S 5D"),
    Try("3H 3S"),
    Try("5S 4D"),
    Try("4C 4D"),
    Try("5S 5D"),
]


def demo_film() -> Film:
    """About two minutes: the deal, a misplaced return put right, a swap and a forgotten extra turn."""
    return Film(
        Game(
            grid(DEMO_DEAL),
            DEMO_SCRIPT,
            deck=Deck("medallion", colour=(112, 62, 30)),
            table=Table("wood", clutter=("mug",), piles="up"),
            camera=Camera(fps=25, tilt=14, roll=-1, margin=0.8, noise=1.2, blur=0.3, drift=0.01),
            light=Light(level=1.04, warmth=0.12),
            pace=0.95,
            what="The demo.",
        )
    )


def short_film() -> Film:
    """Under 30 seconds: Ann's pair, her misplaced return put right, and two pairs with which Ben wins."""
    script: list[Action] = [
        Try("7H 7C"),
        Try("KS 2D", fault=Misplace("KS", into="7H")),
        PutRight(),
        Try("KS KD"),
        Try("2D 2C"),
    ]
    camera = Camera(size=(640, 360), fps=10, margin=0.6)
    return Film(Game(grid("7H KS 2D\n2C 7C KD"), script, camera=camera, pace=1.25, what="A very short game."))
