"""One game being played: its tracker and referee, its pictures, and its copy on disk."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from pelman.evidence import Album
from pelman.footage.reel import Reel
from pelman.live.saver import Saver
from pelman.live.taping import Taping
from pelman.next_deal import FEWEST_CARDS, NextDeal
from pelman.refereeing import NewTracker, Refereeing
from pelman.saved.draft import Draft
from pelman.saved.keeper import Keeper, Unfinished
from pelman.starter import Seats, starter_of
from referee.game import Game
from referee.observations import Dealt, Observation, TurnedUp, ViewBack, ViewLost
from referee.reports import Announcement
from referee.rulings import Pause, Ruling, TurnIs, TurnWas
from referee.seating import reseated
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.scene import Hints, Scene

# After this many failures with no sound frame between, the tracker's memory is taken for the cause.
MOST_FAILURES_FROM_MEMORY = 3
# Long enough to see the last pair go to its pile, and over before the piles are counted.
WATCHED_AFTER_THE_END_S = 3.0
LAST_PAIR_LIES_FOR_S = 10.0  # at most
MOST_FACES_IN_A_FALSE_START = 5
TALLEST_TILE_WIDTHS = 1.2  # a playing card is about 1.4


@dataclass(frozen=True)
class Kit:
    """What every game of an evening is followed and kept with."""

    new_tracker: NewTracker
    saver: Saver
    record_in: Path | None


class Sitting:
    """Takes frames on the camera's clock. The game's own starts at 0, and a resumed one's where it was."""

    def __init__(self, game: Game, hints: Hints, kit: Kit, last_deal: int = 0) -> None:
        self.album = Album()
        self.reel = Reel()
        self.keeper = Keeper(kit.saver.saved.database)
        self.taping = Taping(kit.record_in)
        self.now = game.now
        self.last_deal = last_deal
        self.rolling = False  # its clock and its recording wait for cards to be laid out
        self.begun = False  # a card has been turned
        self.seats: Seats = {}  # from the game before, unless the players have said who starts
        self._starter_known_among: tuple[str, ...] = ()
        self._kit = kit
        self._origin: float | None = None
        self._finished_at: float | None = None
        self._last_face_at = 0.0
        self._news: list[Announcement] = []
        self._memory: bytes | None = None  # the tracker's, as of the last observation in the log
        self._view_lost = False
        self._failures = 0
        self._sound_events = len(game.log)
        self._saved: object = None
        self.refereeing = self._await_deal(game, hints)

    @classmethod
    def resume(cls, saved: Unfinished, kit: Kit) -> "Sitting":
        sitting = cls(saved.game, saved.hints, kit)
        deal = next((event for event in reversed(saved.game.log) if isinstance(event, Dealt)), None)
        sitting.album, sitting.keeper = Album(saved.pictures, deal), Keeper(kit.saver.saved.database, saved)
        sitting.rolling = sitting.begun = True
        sitting.find_table_again(saved.memory)
        return sitting

    @property
    def game(self) -> Game:
        return self.refereeing.game

    @property
    def hints(self) -> Hints:
        return self.refereeing.hints

    @property
    def scene(self) -> Scene:
        return self.refereeing.tracker.scene()

    @property
    def dealt(self) -> bool:
        return bool(self.game.view().cards)

    @property
    def before_first_card(self) -> bool:
        """Of this round. The referee is ready for play at the first sight of cards, while more are dealt."""
        view = self.game.view()
        return not (view.finished or view.faces or any(turn.round == view.round for turn in view.turns[-1:]))

    @property
    def dealing(self) -> bool:
        """Until the round's first try is over."""
        view = self.game.view()
        tries = sum(turn.round == view.round for turn in view.turns[-2:])
        first_try = tries == 0 or (tries == 1 and len(view.faces) >= self.game.settings.cards_a_turn)
        return not view.finished and (first_try or view.phase == "between_rounds")

    @property
    def cleared_away(self) -> bool:
        """Most of the cards that nobody won have been gathered up, if there were any to speak of."""
        won = self.game.won_cards
        left = [outline for outline in self.scene.outlines if outline.card not in won]
        return len(left) < FEWEST_CARDS or sum(outline.lies == "gone" for outline in left) > len(left) / 2

    @property
    def false_start(self) -> bool:
        """What was taken for the deal was gathered up again, with next to no play."""
        view, log = self.game.view(), self.game.log
        if view.phase != "playing" or any(view.scores.values()) or not self.scene.outlines:
            return False
        return (
            self.cleared_away
            and sum(isinstance(event, TurnedUp) for event in log) <= MOST_FACES_IN_A_FALSE_START
            and not any(isinstance(event, Pause) for event in log)  # under which pairs go uncounted
        )

    @property
    def wrong_deck(self) -> bool:
        """Told to read playing cards, the tracker would never see a tile being turned."""
        plane = self.scene.plane
        tiles = plane is not None and plane.card_height < TALLEST_TILE_WIDTHS
        return tiles and self.hints.deck == "standard" and self.dealt and not self.begun

    def see(self, frame: Frame) -> None:
        if self._origin is None or not self.rolling:
            self._origin = frame.t - self.now
        self.now = frame.t - self._origin
        if self._is_long_over():
            self.taping.stop()
            if not self.cleared_away:  # a game that was ended early may yet be taken up again
                self._look(frame, self._origin)
            return
        timed = Frame(frame.bgr, self.now)
        if self.rolling:
            self.taping.add(timed, self.game, self.hints)
        observations = self._look(frame, self._origin)
        self._check_starter()
        scene = self.scene
        self.rolling |= self.dealt or len(scene.outlines) >= FEWEST_CARDS
        if self.dealt:
            self.reel.keep(timed, scene)
        if not self.game.view().finished:
            self.album.note(observations, self.refereeing.tracker)
            self.album.look(timed, scene)

    def rule(self, ruling: Ruling) -> None:
        self._news += self.game.add(replace(ruling, t=self.now))
        self._accept()

    def reseat(self, settings: Settings) -> None:
        """Other names or rules, which count from the first turn."""
        if settings != self.game.settings:
            self.refereeing.game = reseated(self.game, settings)
            self._news.clear()
            self._accept()
            self.taping.add_settings(settings)

    def lose_view(self) -> None:
        if not self._view_lost and self.dealt:
            self._view_lost = True
            self._news += self.game.add(ViewLost(self.now))
            self._accept()

    def find_table_again(self, memory: bytes | None = None) -> None:
        """For a resumed game, or another camera: the cards are the same, but the view of them is not."""
        # A tracker that resumes takes the deal as closed.
        self._memory = None if self.before_first_card else memory or self._memory
        self.lose_view()
        try:
            self._retrack(self.hints)
        except ValueError:  # an unreadable memory: the scores stand, and the cards are counted afresh
            self.retrack(self.hints)

    def retrack(self, hints: Hints) -> None:
        self._memory = None
        self._retrack(hints)
        self.taping.add_hints(hints)

    def recover(self) -> None:
        """After an exception neither part can be trusted, so both go back to the last sound moment."""
        self.refereeing.game = Game(self.game.settings, tuple(self.game.log[: self._sound_events]))
        self._news.clear()
        self._failures += 1
        if self._failures > MOST_FAILURES_FROM_MEMORY:
            self._memory = None
        self.find_table_again()

    def save(self, retry: bool = False) -> None:
        """Cheap when there is nothing new. After a failure it waits to be told to retry."""
        game, saver = self.game, self._kit.saver
        self.taping.add_events(game)
        state = (game, game.revision, self.album.pictures)
        if self.dealt and (retry if self.keeper.behind else state != self._saved):
            draft = Draft.of(game, self.hints, self._memory, self.album.pictures.values())
            saver.do(partial(self.keeper.write, draft))
            if self._finished_at is not None or game.view().finished:
                saver.read_back()
            self._saved = state

    def take_news(self) -> list[Announcement]:
        news, self._news = self._news, []
        return news

    def _check_starter(self) -> None:
        """Families have their own ideas of who goes first, and a wrong one would give every pair away."""
        settings = self.game.settings
        if not self.seats or self._starter_known_among == settings.players or self.dealing:
            return
        self._starter_known_among = settings.players
        starter, turns = starter_of(self.refereeing, self.seats), self.game.view().turns
        ruled = any(isinstance(event, TurnIs | TurnWas) for event in self.game.log)
        if starter and turns and starter != turns[0].player and not ruled:
            self.reseat(replace(settings, first=starter))
            self._news.append(Announcement("out_of_turn", self.now, f"{starter} started this game.", starter))

    def _await_deal(self, game: Game, hints: Hints) -> Refereeing:
        new_tracker = self._kit.new_tracker
        return Refereeing(
            game, hints, new_tracker, NextDeal(partial(new_tracker, hints, None), self.last_deal)
        )

    def _retrack(self, hints: Hints) -> None:
        if not self.dealt:
            self.refereeing = self._await_deal(self.game, hints)
            return
        self.refereeing.retrack(hints, self._memory)
        # A new tracker has lost no view, so it would never say that it has it back.
        losses = (event for event in reversed(self.game.log) if isinstance(event, ViewLost | ViewBack))
        self._view_lost = isinstance(next(losses, None), ViewLost)

    def _is_long_over(self) -> bool:
        if not self.game.view().finished:
            self._finished_at = None
            return False
        if self._finished_at is None:
            self._finished_at = self._last_face_at = self.now
        if self.now < self._finished_at + LAST_PAIR_LIES_FOR_S and any(
            outline.lies == "up" for outline in self.scene.outlines
        ):
            self._last_face_at = self.now
        return self.now > self._last_face_at + WATCHED_AFTER_THE_END_S

    def _look(self, frame: Frame, origin: float) -> list[Observation]:
        seen = [replace(each, t=max(0.0, each.t - origin)) for each in self.refereeing.look(frame)]
        if seen and not self.dealt:
            self.keeper.started = datetime.now().astimezone()
        self.begun |= any(isinstance(each, TurnedUp) for each in seen)
        memory = self.refereeing.tracker.memory() if seen else self._memory
        self._news += self.refereeing.judge(self._after_lost_view(seen), self.now)
        self._accept()
        self._memory, self._failures = memory, 0
        return seen

    def _accept(self) -> None:
        self.game.view()  # a state that cannot be shown must not be saved
        self._sound_events = len(self.game.log)

    def _after_lost_view(self, observations: list[Observation]) -> list[Observation]:
        """The view is back once the tracker has found the table, which may be some frames after the first."""
        if not self._view_lost:
            return observations
        if any(isinstance(each, ViewLost | ViewBack) for each in observations):
            self._view_lost = False
        elif observations or any(outline.clear for outline in self.scene.outlines):
            self._view_lost = False
            return [ViewBack(self.now), *observations]
        return observations
