"""The evening at one table: game after game, each begun by its deal. Only one thread may use it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pelman.hints import hints_for
from pelman.live.camera import Camera
from pelman.live.framing import Framing
from pelman.live.saver import Saver
from pelman.live.sitting import Kit, Sitting
from pelman.live.taps import toggled
from pelman.refereeing import NewTracker, real_tracker
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Unfinished
from pelman.starter import seats_in
from referee.game import Game
from referee.names import are_stand_ins, stand_ins
from referee.seating import next_settings
from referee.settings import Refused, Settings
from vision.frames.frame import Frame
from vision.frames.source import Source, SourceError
from vision.scene import Hints, Scene
from web import commands


@dataclass(frozen=True)
class Equipment:
    saved: SavedGames
    new_tracker: NewTracker = real_tracker
    record_in: Path | None = None
    demo_film: Callable[[], Source] | None = None  # each game of the demo plays it from the start


def usual_settings(saved: SavedGames) -> Settings:
    """The last game's, but for what may well be otherwise on another day."""
    with suppress(StorageError, Refused):
        if remembered := saved.remembered_settings():
            return replace(remembered, deck="any", first=None)
    return Settings(stand_ins(), deck="any")


class Table:
    """A game is always being followed, so that there is no Start to forget."""

    def __init__(self, source: Source | None, equipment: Equipment, settings: Settings | None = None) -> None:
        """`settings` stand until the players give others."""
        self.camera = Camera(source)
        self.equipment = equipment
        self.saver = Saver(equipment.saved)
        self.size: tuple[int, int] | None = None  # None until the camera in use has sent a picture
        self.confirmed = False  # somebody has said who plays
        self.coming: Sitting | None = None  # the next game, which waits unseen for its deal
        self._wanted_next: Settings | None = None
        self._kit = Kit(equipment.new_tracker, self.saver, equipment.record_in)
        settings = settings or usual_settings(equipment.saved)
        self._sit(Sitting(Game(settings), hints_for(settings), self._kit))

    @property
    def in_set_up(self) -> bool:
        """Nobody has been named and nothing played, so the page shows no game yet."""
        return not (self.confirmed or self.sitting.begun or self.sitting.game.view().phase == "study")

    @property
    def settings(self) -> Settings:
        """Those that the players may still change: the game's, or once it is over, the next one's."""
        game = self.sitting.game
        if not game.view().finished:
            return game.settings
        return self._wanted_next or replace(next_settings(game), first=None)

    @property
    def scene(self) -> Scene:
        return self.framing.scene

    def see(self, frame: Frame) -> None:
        self.size = frame.bgr.shape[1], frame.bgr.shape[0]
        self.framing.see(frame)
        sitting = self.sitting
        if sitting.false_start:
            self._change_to(
                Sitting(Game(sitting.game.settings), self.framing.hints, self._kit, self._last_deal)
            )
            self.sitting.seats = sitting.seats
        elif not sitting.game.view().finished:
            self._drop_coming()
        elif self.coming or sitting.cleared_away:
            self.coming = self.coming or self._next_sitting()
            self.coming.see(frame)
            if self.coming.dealt:
                self._play_on(confirmed=True)

    def recover(self) -> None:
        self._drop_coming()
        self.sitting.recover()

    def do(self, command: commands.Command) -> None:
        hints = self.framing.hints
        match command:
            case commands.ChooseCamera(name):
                self._choose_camera(name)
            case commands.ToggleCard(at):
                if self.size is None:
                    raise Refused("There is no picture yet. Wait for the camera.")
                self._hint(toggled(hints, at, self.scene, self.size))
            case commands.LimitArea(area):
                self._hint(replace(hints, area=area))
            case commands.ChooseFirstRow(edge):
                self._hint(replace(hints, first_row=edge))
            case commands.ChooseSettings(settings):
                self._choose_settings(settings)
            case commands.Start(settings):
                self._choose_settings(settings)
                self.confirmed = self.sitting.rolling = True
                self._remember(settings)
            case commands.PlayAgain():
                self._play_on(confirmed=True)
            case commands.NewGame():
                self._play_on(confirmed=False)
            case commands.DeletePictures():
                self.sitting.album.clear()
                self.sitting.reel.clear()

    def resume(self, saved: Unfinished) -> None:
        self._change_to(Sitting.resume(saved, self._kit))
        self.confirmed = True

    def save(self, retry: bool) -> None:
        if retry:
            self.saver.catch_up()
        if not self.in_set_up:
            self.sitting.save(retry)

    def close(self) -> None:
        self.camera.close()
        self.saver.stop()
        self.save(retry=True)
        self._drop_coming()
        self.sitting.taping.stop()

    @property
    def _last_deal(self) -> int:
        return len(self.sitting.game.view().cards) or self.sitting.last_deal

    def _sit(self, sitting: Sitting) -> None:
        self.sitting, self.framing = sitting, Framing(sitting)
        self.coming = self._wanted_next = None

    def _change_to(self, sitting: Sitting) -> None:
        if not self.in_set_up:
            self.sitting.save(retry=True)
        self.saver.do(self.sitting.taping.stop)
        self.saver.do(partial(self.equipment.saved.leave, self.sitting.keeper))
        self.saver.catch_up()
        self.saver.read_back()
        if sitting is not self.coming:
            self._drop_coming()
        self._sit(sitting)

    def _next_sitting(self) -> Sitting:
        settings = next_settings(self.sitting.game, self._wanted_next)
        return Sitting(
            Game(settings), hints_for(settings, self.framing.for_next_game()), self._kit, self._last_deal
        )

    def _play_on(self, confirmed: bool) -> None:
        if self.equipment.demo_film and not (self.coming and self.coming.dealt):
            self.camera.change_to(self.equipment.demo_film())
            self._drop_coming()
            self._wanted_next = replace(self.settings, first=self.settings.players[0])  # as in the film
        coming = self.coming or self._next_sitting()
        coming.reseat(next_settings(self.sitting.game, self._wanted_next))  # a correction may have come since
        if not (self._wanted_next and self._wanted_next.first):
            coming.seats = seats_in(self.sitting.refereeing) or self.sitting.seats
        self._change_to(coming)
        self.confirmed = confirmed
        self._remember(coming.game.settings)

    def _drop_coming(self) -> None:
        if self.coming:
            self.coming.taping.stop()
            self.coming = None

    def _choose_settings(self, settings: Settings) -> None:
        game = self.sitting.game
        if game.view().finished:
            if are_stand_ins(game.settings.players) and settings.players != game.settings.players:
                self.sitting.reseat(replace(game.settings, players=settings.players, first=None))
            self._wanted_next = settings
            if self.coming and self.coming.hints != hints_for(settings, self.coming.hints):
                self._drop_coming()
            return
        proved, hints = game.view().deck, hints_for(settings, self.framing.hints)
        self.sitting.reseat(settings)
        if settings.first not in (None, game.settings.first):
            self.sitting.seats = {}
        # A tracker that is already reading the right cards is left to it.
        if self.sitting.begun and settings.deck in (proved, "any"):
            hints = replace(hints, deck=self.framing.hints.deck)
        self.framing.change(hints)

    def _remember(self, settings: Settings) -> None:
        if not are_stand_ins(settings.players):
            self.saver.do(partial(self.equipment.saved.remember_settings, settings))

    def _hint(self, hints: Hints) -> None:
        if self.sitting.game.view().finished:
            raise Refused("The game is over. Deal the next one first.")
        self.framing.change(hints)

    def _choose_camera(self, name: str) -> None:
        if self.equipment.demo_film:
            raise Refused("The demo has no camera. Run `pelman` to use one.")
        if name == self.camera.name and not self.camera.health().ended:
            return  # it reconnects by itself, and could not be opened twice
        try:
            self.camera.choose(name)
        except SourceError as error:
            raise Refused(str(error)) from None
        self.size, self.framing.scene, self.sitting.seats = None, Scene(), {}
        self._drop_coming()
        if self.sitting.before_first_card or self.sitting.game.view().phase == "between_rounds":
            self.framing.start_afresh()
        else:
            self.sitting.find_table_again()
        self.saver.do(partial(self.equipment.saved.remember_camera, name))
