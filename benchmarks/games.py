"""Referee seeded simulated games from their pixels, and report how many came out right.

python -m benchmarks.games --seeds 0-99 --kitchen --jobs 2 --record evidence
python -m benchmarks.games --seeds 0-99 --kitchen --replay evidence
python -m benchmarks.games --seeds 0-199 --untidy --cut --ideal
python -m benchmarks.games --seeds 17 --describe --save films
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

from benchmarks.faultless import faultless
from benchmarks.recordings import Recording, record, replay
from benchmarks.stages import first_slip
from pelman.simulator.film import Film
from pelman.simulator.script import Action
from pelman.simulator.trial import settings_for, watch_film, watched_frames
from pelman.simulator.variety import random_game, with_a_try_cut
from pelman.simulator.verdict import Verdict, judge

FOLDER = click.Path(file_okay=False, path_type=Path)
ERRORS_SHOWN = 4
PROMPT_REVEAL_SECONDS = 0.3
BASELINE = Path(__file__).with_name("baseline.json")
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
    faultless: bool

    def name(self, seed: int) -> str:
        return "-".join([*(each for each, chosen in vars(self).items() if chosen), str(seed)])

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
    stage: str | None  # of its first error
    frames: int
    cpu_seconds: float


def referee(seed: int, kind: Kind, record_in: Path | None, replay_from: Path | None) -> Outcome:
    cv2.setNumThreads(1)
    began = time.process_time()
    film, name = kind.film(seed), f"{kind.name(seed)}.pickle.gz"
    try:
        recording = Recording.load(replay_from / name) if replay_from else None
        recording = faultless(film) if kind.faultless else recording
        if kind.ideal:
            lines = watch_film(film, ideal=True)
        elif recording:
            lines, _ = replay(recording)
        else:
            lines, recording = record(settings_for(film), watched_frames(film))
        if record_in and recording:
            recording.save(record_in / name)
        verdict, is_sure = judge(film.truth, lines), lines[-1]["sure"]
        stage = (
            first_slip(film.truth, verdict, recording) if recording else "referee" if verdict.errors else None
        )
        is_right = all(
            lines[-1][key] == getattr(film.truth, key) for key in ("scores", "winners", "finished")
        )
    except Exception:
        # One crash must not cost the rest of a long run. It counts as a wrong game with no fault caught.
        missed = [f"{flag.kind} at {flag.t:.1f} s was not flagged" for flag in film.truth.flags]
        verdict = Verdict([f"crashed: {traceback.format_exc(limit=-2)}"], missed, [], 0, [], [])
        is_right, is_sure, stage = False, True, "crash"
    cpu_seconds = time.process_time() - began
    return Outcome(seed, film.game.what, verdict, is_right, is_sure, stage, len(film.times), cpu_seconds)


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
    stages = Counter(outcome.stage for outcome in outcomes if outcome.stage)
    slips = 1000 * stages.total() / max(1, len(reveals))
    wrong = [outcome for outcome in outcomes if not outcome.is_right]
    silent = [outcome for outcome in wrong if outcome.is_sure]
    doubted = [outcome for outcome in outcomes if outcome.is_right and not outcome.is_sure]
    rows = {
        "Games with the right scores": f"{games - len(wrong)} of {games}{with_seeds('; wrong: ', wrong)}",
        "Wrong and sure": f"{len(silent)}{with_seeds(': ', silent)}",
        "Right and not sure": f"{len(doubted)}{with_seeds(': ', doubted)}",
        "Games with every turn right": f"{right} of {games}",
        "Games with no error at all": f"{games - len(failing)} of {games}",
        "First errors": f"{slips:.1f} in 1,000 reveals{by_kind('; ', stages)}",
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


def compare(outcomes: list[Outcome], kind: Kind, renew: bool) -> None:
    """Seed by seed, since a change that mends three games and breaks three others shows in no total."""
    baseline: dict[str, str | None] = json.loads(BASELINE.read_text(encoding="utf-8"))
    known = [outcome for outcome in outcomes if kind.name(outcome.seed) in baseline]
    broken = [each for each in known if each.stage and not baseline[kind.name(each.seed)]]
    mended = [each for each in known if not each.stage and baseline[kind.name(each.seed)]]
    changes = with_seeds("; broken: ", broken) + with_seeds("; mended: ", mended)
    click.echo(f"{'Against the baseline':29}{len(known)} games{changes}")
    if renew:
        baseline |= {kind.name(outcome.seed): outcome.stage for outcome in outcomes}
        BASELINE.write_text(json.dumps(baseline, indent=0) + "\n", encoding="utf-8")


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
@click.option("--record", "record_in", type=FOLDER, help="Keep each game's evidence here.")
@click.option(
    "--replay", "replay_from", type=FOLDER, help="Explain the evidence kept here, and film nothing."
)
@click.option("--faultless", is_flag=True, help="Give the explainer faultless evidence in place of pixels.")
@click.option("--renew", is_flag=True, help="Make these games' results the baseline.")
@click.option("--ideal", is_flag=True, help="Give the referee faultless observations in place of pixels.")
@click.option("--describe", "described", is_flag=True, help="List all that happens, and every error.")
@click.option("--save", type=FOLDER, help="Only write the films here.")
def main(
    seeds: list[int],
    jobs: int,
    described: bool,
    save: Path | None,
    record_in: Path | None,
    replay_from: Path | None,
    renew: bool,
    **choices: bool,
) -> None:
    kind = Kind(**choices)
    for folder in filter(None, (save, record_in)):
        folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds if described else ():
        describe(kind.film(seed))
    if save:
        for seed in seeds:
            click.echo(kind.film(seed).save(save / f"seed-{seed}.mp4"))
        return
    outcomes = []
    with ProcessPoolExecutor(jobs) as pool:
        for outcome in pool.map(
            partial(referee, kind=kind, record_in=record_in, replay_from=replay_from), seeds
        ):
            outcomes.append(outcome)
            if outcome.verdict.errors:
                show(outcome, described)
    is_good = report(outcomes, kind)
    compare(outcomes, kind, renew)
    raise SystemExit(not is_good)


if __name__ == "__main__":
    main()
