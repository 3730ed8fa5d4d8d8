"""Hold every verdict of seeded simulated games, with swaps and moves planted in them, against the truth.

python benchmarks/verdicts.py
python benchmarks/verdicts.py --pixels 3 8 14
"""

from collections import Counter

import click

from pelman.simulator.audit import audit, from_pixels
from pelman.simulator.film import Film
from pelman.simulator.variety import random_game

GAMES = 200


def counted(kinds: Counter[str]) -> str:
    return f"{kinds.total()}: " + ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())


@click.command(
    help="Hold the verdicts of simulated games against the truth: seeds 0 to 199 if none is named."
)
@click.argument("seeds", type=int, nargs=-1)
@click.option("--pixels", is_flag=True, help="Use the real tracker in place of faultless observations.")
def main(seeds: tuple[int, ...], pixels: bool) -> None:
    audits = []
    for seed in seeds or range(GAMES):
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
