"""Referee seeded simulated games from their pixels, and report how many came out right.

python benchmarks/games.py --seeds 0-99 --jobs 2
python benchmarks/games.py --seeds 0-99 --untidy
python benchmarks/games.py --seeds 0-199 --untidy --cut --ideal
python benchmarks/games.py --seeds 17 --describe --save films
"""

import json
import math
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path

import click
import cv2

from pelman.simulator.film import Film
from pelman.simulator.script import Action
from pelman.simulator.trial import referee_film
from pelman.simulator.variety import random_game, with_a_try_cut
from pelman.simulator.verdict import Verdict, judge
from referee.log.codec import encode_event

ERRORS_SHOWN = 4
PROMPT_REVEAL_SECONDS = 0.5
# What Pelman undertakes.
LEAST_GAMES_RIGHT = 0.95
LEAST_FAULTS_CAUGHT = 0.98
MOST_FALSE_FLAGS_A_GAME = 1 / 20
MOST_WRONG_AND_SURE = 0.01
MOST_NEEDLESS_DOUBTS = 0.15


@dataclass(frozen=True)
class Kind:
    """Of game, and of trial."""

    untidy: bool
    kitchen: bool
    cut: bool
    ideal: bool

    def film(self, seed: int) -> Film:
        game = random_game(seed, untidy=self.untidy, kitchen=self.kitchen)
        return Film(with_a_try_cut(game) if self.cut else game)


@dataclass(frozen=True)
class Outcome:
    seed: int
    what: str
    verdict: Verdict
    is_right: bool  # the scores, the winners, and whether it finished
    is_sure: bool
    frames: int
    cpu_seconds: float


def referee(seed: int, kind: Kind, keep: Path | None) -> Outcome:
    cv2.setNumThreads(1)
    began = time.process_time()
    film = kind.film(seed)
    try:
        lines, game = referee_film(film, kind.ideal)
        if keep:
            text = "".join(json.dumps(encode_event(event)) + "\n" for event in game.log)
            (keep / f"seed-{seed}.jsonl").write_text(text, encoding="utf-8")
        verdict, is_sure = judge(film.truth, lines), lines[-1]["sure"]
        is_right = all(
            lines[-1][key] == getattr(film.truth, key) for key in ("scores", "winners", "finished")
        )
    except Exception:
        # One crash must not cost the rest of a long run. It counts as a wrong game with no fault caught.
        missed = [f"{flag.kind} at {flag.t:.1f} s was not flagged" for flag in film.truth.flags]
        verdict = Verdict([f"crashed: {traceback.format_exc(limit=-2)}"], missed, [], 0, [], [])
        is_right, is_sure = False, True
    cpu_seconds = time.process_time() - began
    return Outcome(seed, film.game.what, verdict, is_right, is_sure, len(film.times), cpu_seconds)


def describe(film: Film) -> None:
    game, truth = film.game, film.truth
    click.echo(f"seed {game.seed}: {game.what}\n  pelman watch FILM {' '.join(game.arguments)}")
    happenings = [
        (turn.cards[0].t, f"{turn.player} " + ", ".join(f"{card.card} at {card.at}" for card in turn.cards))
        for turn in truth.turns
    ]
    happenings += [(flag.t, f"FAULT {flag.kind} at {flag.at}, knowable at {flag.by}") for flag in truth.flags]
    happenings += [(t, f"  {in_brief(action)}") for t, action in film.cues]
    for t, happening in sorted(happenings, key=lambda each: each[0]):
        click.echo(f"  {t:6.1f}  {happening}")


def in_brief(action: Action) -> str:
    unusual = [each.name for each in fields(action) if getattr(action, each.name) != each.default]
    return f"{type(action).__name__}({', '.join(f'{name}={getattr(action, name)}' for name in unusual)})"


def show(outcome: Outcome, every_error: bool) -> None:
    verdict = outcome.verdict
    # The first wrong turn is usually the cause of the rest.
    shown = verdict.turn_errors if every_error else verdict.turn_errors[:ERRORS_SHOWN]
    more = len(verdict.turn_errors) - len(shown)
    click.echo(f"seed {outcome.seed}: {outcome.what}")
    for error in shown + [f"and {more} more"] * bool(more) + verdict.missed_faults + verdict.false_flags:
        click.echo(f"    {error}")


def percentile(values: list[float], share: float) -> str:
    if not values:
        return "none"
    value = sorted(values)[max(0, math.ceil(share * len(values)) - 1)]
    return f"{value:.2f} s" if math.isfinite(value) else "never"


def report(outcomes: list[Outcome], kind: Kind) -> bool:
    verdicts = [outcome.verdict for outcome in outcomes]
    games = len(verdicts)
    right = sum(not verdict.turn_errors for verdict in verdicts)
    caught = [delay for verdict in verdicts for delay in verdict.flag_delays]
    missed = Counter(error.split()[0] for verdict in verdicts for error in verdict.missed_faults)
    false = Counter(error.split()[1] for verdict in verdicts for error in verdict.false_flags)
    reveals = [delay for verdict in verdicts for delay in verdict.reveal_delays]
    prompt = sum(delay <= PROMPT_REVEAL_SECONDS for delay in reveals)
    cpu, frames = sum(each.cpu_seconds for each in outcomes), sum(each.frames for each in outcomes)
    failing = [str(outcome.seed) for outcome in outcomes if outcome.verdict.errors]
    wrong = [outcome for outcome in outcomes if not outcome.is_right]
    silent = [outcome for outcome in wrong if outcome.is_sure]
    doubted = [outcome for outcome in outcomes if outcome.is_right and not outcome.is_sure]
    rows = {
        "Games with the right scores": f"{games - len(wrong)} of {games}{with_seeds('; wrong: ', wrong)}",
        "Wrong and sure": f"{len(silent)}{with_seeds(': ', silent)}",
        "Right and not sure": f"{len(doubted)}{with_seeds(': ', doubted)}",
        "Games with every turn right": f"{right} of {games}",
        "Games with no error at all": f"{games - len(failing)} of {games}",
        "Faults caught": f"{len(caught)} of {len(caught) + missed.total()}{by_kind('; missed ', missed)}",
        "False flags": f"{false.total()}{by_kind('; ', false)}",
        "Questions": f"{sum(verdict.questions for verdict in verdicts)}",
        "Reveal delay": f"median {percentile(reveals, 0.5)}, 95% within {percentile(reveals, 0.95)}; "
        f"{prompt} of {len(reveals)} within {PROMPT_REVEAL_SECONDS} s",
        "Flag delay": f"median {percentile(caught, 0.5)}, slowest {percentile(caught, 1)}",
        "CPU, filming included": f"{cpu / 60:.1f} min, {1000 * cpu / frames:.1f} ms a frame",
        "Failing seeds": ",".join(failing) or "none",
    }
    for name, value in rows.items():
        click.echo(f"{name:29}{value}")
    if kind.cut:  # a turn is missing by design
        return not silent
    if kind.untidy:
        return (
            games - len(wrong) >= LEAST_GAMES_RIGHT * games
            and len(silent) <= MOST_WRONG_AND_SURE * games
            and len(doubted) <= MOST_NEEDLESS_DOUBTS * games
        )
    return (
        right >= LEAST_GAMES_RIGHT * games
        and len(caught) >= LEAST_FAULTS_CAUGHT * (len(caught) + missed.total())
        and false.total() <= MOST_FALSE_FLAGS_A_GAME * games
    )


def with_seeds(lead: str, outcomes: list[Outcome]) -> str:
    return lead + ",".join(str(outcome.seed) for outcome in outcomes) if outcomes else ""


def by_kind(lead: str, kinds: Counter[str]) -> str:
    return lead + ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()) if kinds else ""


def parse_seeds(text: str) -> list[int]:
    try:
        spans = [[int(end) for end in span.split("-", 1)] for span in text.split(",")]
    except ValueError:
        spans = []
    seeds = [seed for span in spans for seed in range(span[0], span[-1] + 1)]
    if not seeds:
        raise click.BadParameter("give numbers and rising ranges, such as 0-99 or 3,17,40-45.")
    return seeds


@click.command(help="Referee seeded simulated games from their pixels, and report how many came out right.")
@click.option(
    "--seeds", type=parse_seeds, metavar="LIST", default="0-99", help="Such as 0-99 (the default) or 3,17."
)
@click.option("--jobs", type=click.IntRange(1), default=1, help="Games to run at once.")
@click.option("--untidy", is_flag=True, help="Players leave the order of play at least twice a game.")
@click.option("--kitchen", is_flag=True, help="With a cheap camera, hard light and restless hands.")
@click.option("--cut", is_flag=True, help="The camera misses one whole try, chosen at random.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Write the observations here.")
@click.option("--ideal", is_flag=True, help="Give the referee faultless observations in place of pixels.")
@click.option("--describe", "described", is_flag=True, help="List all that happens, and every error.")
@click.option("--save", type=click.Path(file_okay=False, path_type=Path), help="Only write the films here.")
def main(
    seeds: list[int], jobs: int, described: bool, save: Path | None, keep: Path | None, **choices: bool
) -> None:
    kind = Kind(**choices)
    for folder in filter(None, (save, keep)):
        folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds if described else ():
        describe(kind.film(seed))
    if save:
        for seed in seeds:
            click.echo(kind.film(seed).save(save / f"seed-{seed}.mp4"))
        return
    outcomes = []
    with ProcessPoolExecutor(jobs) as pool:
        for outcome in pool.map(partial(referee, kind=kind, keep=keep), seeds):
            outcomes.append(outcome)
            if outcome.verdict.errors:
                show(outcome, described)
    raise SystemExit(not report(outcomes, kind))


if __name__ == "__main__":
    main()
