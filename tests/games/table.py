"""Short games on a small table, followed from pixels to score."""

from dataclasses import dataclass

from pelman.hints import hints_for
from pelman.refereeing import Refereeing, real_tracker
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game
from pelman.simulator.trial import IdealTracker, blank_frames, watch_film
from pelman.simulator.verdict import judge
from referee.game import Game as Referee

SIX = grid("7H KS 2D\n2C 7C KD")
EIGHT = grid("7H KS 2D 9S\n9H 2C 7C KD")
TWELVE = grid("7H KS 2D 9S 4C AH\nAS 9H 2C 4D 7C KD")


def camera(**changes):
    return Camera(**{"size": (640, 360), "fps": 10, "margin": 0.7, **changes})


@dataclass
class Family:
    """Plays a script before the real tracker, or before an ideal one to show that the script is fair."""

    ideal: bool

    def film(self, script, deal=SIX, **changes):
        return Film(Game(deal, script, **{"camera": camera(), "pace": 1.2, **changes}))

    def play(self, script, deal=SIX, questions=0, **changes):
        """The result line, once every turn, flag and score in it has been checked against the truth."""
        return self.watch(self.film(script, deal, **changes), questions)

    def watch(self, film, questions=0):
        self.lines = watch_film(film, self.ideal)
        self.verdict = judge(film.truth, self.lines)
        assert not self.verdict.errors, "\n".join(self.verdict.errors)
        assert self.verdict.questions <= questions
        return self.lines[-1]

    def referee(self, film):
        """The referee as it stands at the end of a film, ready for rulings."""
        new_tracker = (lambda *_: IdealTracker(film)) if self.ideal else real_tracker
        refereeing = Refereeing(Referee(film.settings), hints_for(film.settings, None), new_tracker)
        for frame in blank_frames(film) if self.ideal else film.frames():
            refereeing.judge(refereeing.look(frame), frame.t)
        return refereeing.game


def flags(result):
    return [flag["kind"] for flag in result["flags"] if flag["kind"] != "question"]


def ranks(turn):
    return sorted(card["rank"] or "?" for card in turn["cards"])
