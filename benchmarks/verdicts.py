"""Hold every verdict of seeded simulated games, with swaps and moves planted in them, against the truth.

python benchmarks/verdicts.py
python benchmarks/verdicts.py --first 0 --games 5 --pixels
"""

from collections import Counter

import click

from pelman.simulator.audit import audit, from_pixels
from pelman.simulator.film import Film
from pelman.simulator.variety import random_game


def counted(kinds: Counter[str]) -> str:
    return f"{kinds.total()}: " + ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())


@click.command(help="Hold every verdict of seeded simulated games against the truth.")
@click.option("--first", type=click.IntRange(0), default=0, help="The first seed.")
@click.option("--games", type=click.IntRange(1), default=200)
@click.option("--pixels", is_flag=True, help="Use the real tracker in place of faultless observations.")
def main(first: int, games: int, pixels: bool) -> None:
    audits = []
    for seed in range(first, first + games):
        film = Film(random_game(seed, meddling=True))
        audits.append(audit(film, *from_pixels(film)) if pixels else audit(film, film.observations))
        for contradiction in audits[-1].contradictions:
            click.echo(f"seed {seed}: {contradiction}")
    contradictions = sum(len(each.contradictions) for each in audits)
    rows = {
        "Verdicts": sum(each.verdicts for each in audits),
        "Different claims": counted(sum((each.claims for each in audits), Counter())),
        "Swaps that showed, flagged": counted(sum((each.swaps for each in audits), Counter())),
        "Contradictions": contradictions,
    }
    for name, value in rows.items():
        click.echo(f"{name:28}{value}")
    raise SystemExit(bool(contradictions))


if __name__ == "__main__":
    main()
