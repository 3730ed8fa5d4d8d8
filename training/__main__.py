"""`python -m training NET` trains one net, on one core, and writes it to vision/models."""

import copy
import itertools
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from training import examples
from training.art import Sources, load
from training.chance import Chance
from training.examples import Example
from training.nets import Framer, Locator, Matcher, Reader, Sides, Spotter, UNet
from training.scenes import Props
from training.sides import for_sides
from training.weights import load_weights

Net = Sides | Locator | Spotter | Framer | Reader | Matcher
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
REPORT_EVERY = 500


@dataclass(frozen=True)
class Course:
    net: type[Net]
    examples: Callable[[Props], Iterator[Example]]
    batch: int
    steps: int
    stock: int
    lessons: int = 1  # times that each example is shown: making one can cost more than learning from it
    pool: int = 40  # batches that are shuffled together


COURSES = {
    "locator": Course(Locator, examples.for_locator, batch=8, steps=17_000, stock=2000, lessons=3),
    "spotter": Course(Spotter, examples.for_spotter, batch=12, steps=17_000, stock=3000, lessons=3),
    "framer": Course(Framer, examples.for_framer, batch=64, steps=14_000, stock=2000, lessons=3),
    "reframer": Course(Framer, examples.for_reframer, batch=64, steps=17_000, stock=3000, lessons=2),
    "reader": Course(Reader, examples.for_reader, batch=48, steps=12_000, stock=1500, lessons=2),
    "sides": Course(Sides, for_sides, batch=256, steps=4200, stock=700, lessons=30, pool=140),
    "matcher": Course(Matcher, examples.for_matcher, batch=64, steps=5_000, stock=600, lessons=2),
}


def batches(course: Course, props: Props) -> Iterator[tuple[list[torch.Tensor], torch.Tensor]]:
    made = course.examples(props)
    while True:
        pool = list(itertools.islice(made, course.batch * course.pool))
        for _ in range(course.lessons):
            props.chance.shuffle(pool)
            for start in range(0, len(pool), course.batch):
                inputs, truths = zip(*pool[start : start + course.batch], strict=True)
                stacks = [torch.from_numpy(np.stack(pictures)) for pictures in zip(*inputs, strict=True)]
                yield [stack.permute(0, 3, 1, 2) for stack in stacks], torch.from_numpy(np.stack(truths))


def export(net: Net, inputs: list[torch.Tensor], path: Path) -> None:
    any_size = {"picture": {2: "height", 3: "width"}} if isinstance(net, UNet) else None
    draft = path.with_suffix(".draft")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            copy.deepcopy(net).eval(),
            tuple(picture[:1].contiguous() for picture in inputs),
            draft,
            input_names=list(net.inputs),
            dynamic_axes=any_size,
            opset_version=17,
            dynamo=False,
        )
    draft.replace(path)


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(COURSES)))
@click.option("--art", type=FOLDER, help="Holds decks/NAME/10H.png and so on, and tables/**/*.jpg.")
@click.option("--clip-art", type=FOLDER, help="Holds folders of PNG drawings.")
@click.option("--fonts", type=FOLDER, help="Holds TrueType or OpenType fonts, at any depth.")
@click.option("--seed", default=1, show_default=True)
@click.option("--steps", type=click.IntRange(min=20), help="Fewer, for a trial.")
@click.option("--start", type=FILE, help="An exported net to go on from, in place of random weights.")
@click.option(
    "--rate", default=4e-3, show_default=True, help="The peak learning rate. With --start, try 1e-3."
)
@click.option("--bf16", is_flag=True, help="Quicker, on a processor that has bfloat16.")
@click.option("--out", type=FOLDER, default=Path(__file__).parents[1] / "vision" / "models")
def train(
    name: str,
    seed: int,
    steps: int | None,
    start: Path | None,
    rate: float,
    bf16: bool,
    out: Path,
    **folders: Path | None,
) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    course = COURSES[name]
    steps = steps or course.steps
    props = Props(Chance(seed), load(Sources(**folders)), min(course.stock, steps))
    net = course.net()
    lessons = batches(course, props)
    if start:
        sample = zip(*(inputs for inputs, _ in itertools.islice(lessons, 8)), strict=True)
        load_weights(net, start, [torch.cat(stacks) for stacks in sample])
    net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.06, anneal_strategy="linear", final_div_factor=30
    )
    losses = []
    for step, (inputs, truth) in zip(range(1, steps + 1), lessons, strict=False):
        with torch.autocast("cpu", enabled=bf16):
            answer = net(*inputs)
        loss = net.loss(answer.float(), truth)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % REPORT_EVERY == 0 or step == steps:
            minutes = time.process_time() / 60
            click.echo(
                f"step {step} of {steps}: loss {np.mean(losses[-REPORT_EVERY:]):.4f}, {minutes:.1f} CPU min"
            )
            export(net, inputs, out / f"{name}.onnx")


if __name__ == "__main__":
    train()
