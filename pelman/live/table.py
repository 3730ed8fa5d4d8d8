"""The evening at one table: set-up, then game after game. Only one thread may use it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pelman.evidence import Album
from pelman.hints import hints_for
from pelman.live.camera import Camera
from pelman.live.sitting import Sitting
from pelman.live.survey import Survey, toggled
from pelman.refereeing import NewTracker, Refereeing, real_tracker
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Keeper
from referee.game import Game
from referee.observations import Dealt
from referee.settings import Refused, Settings
from vision.frames.frame import Frame
from vision.frames.opening import open_source
from vision.frames.source import Source, SourceError
from vision.scene import Hints, Scene
from web import commands
from web.snapshots import SavedGame

# A new tracker has no outlines at first. Showing the old ones meanwhile keeps taps meaning what they seem to.
OUTLINES_LINGER_S = 1.5


@dataclass(frozen=True)
class Equipment:
    saved: SavedGames
    new_tracker: NewTracker = real_tracker
    record_in: Path | None = None
    demo_film: Callable[[], Source] | None = None  # each game of the demo plays it from the start


class Table:
    def __init__(self, source: Source | None, equipment: Equipment, settings: Settings | None = None) -> None:
        """`settings` fills in the set-up screen. By default it is the last game's."""
        self.camera = Camera(source)
        self.equipment = equipment
        self.settings = settings
        self.resumable: SavedGame | None = None
        self.storage_trouble: StorageError | None = None
        self.scene = Scene()
        self.size: tuple[int, int] | None = None
        self._linger_until = 0.0
        try:
            self.settings = settings or equipment.saved.remembered_settings()
            self.resumable = equipment.saved.resumable()
        except StorageError as trouble:
            self.storage_trouble = trouble
        except Refused:
            pass  # one unreadable game is no reason not to play another
        hints = hints_for(self.settings) if self.settings else Hints()
        self.activity: Survey | Sitting = Survey(hints, equipment.new_tracker)

    @property
    def sitting(self) -> Sitting | None:
        return self.activity if isinstance(self.activity, Sitting) else None

    @property
    def hints(self) -> Hints:
        return self._tracking.hints

    @property
    def dealing(self) -> bool:
        sitting = self.sitting
        return sitting is None or sitting.before_first_card or sitting.game.view().phase == "between_rounds"

    def see(self, frame: Frame) -> None:
        self.size = frame.bgr.shape[1], frame.bgr.shape[0]
        self.activity.see(frame)
        scene = self._tracking.tracker.scene()
        if scene.outlines or frame.t >= self._linger_until:
            self.scene = scene

    def recover(self) -> None:
        if isinstance(self.activity, Sitting):
            self.activity.recover()
        else:
            self.activity.retrack(self.hints)

    def do(self, command: commands.Command) -> None:
        match command:
            case commands.ChooseCamera(name):
                self._choose_camera(name)
            case commands.ChooseDeck(deck, study):
                self._require(self.sitting is None, "The deck is chosen before the game starts.")
                self._hint(replace(self.hints, deck=deck, study=study))
            case commands.ToggleCard(at):
                self._require(self.size is not None, "There is no picture yet. Wait for the camera.")
                self._hint(toggled(self.hints, at, self.scene, self.size or (1, 1)))
            case commands.LimitArea(area):
                self._hint(replace(self.hints, area=area))
            case commands.ChooseFirstRow(edge):
                self._hint(replace(self.hints, first_row=edge))
            case commands.Start(settings):
                self._require(self.sitting is None, "A game is already on. Choose New game first.")
                self._start(settings)
            case commands.PlayAgain():
                self._play_again()
            case commands.NewGame():
                self._leave_game()
            case commands.ResumeGame(game):
                self._resume(game)
            case commands.DeletePictures():
                self.equipment.saved.delete_pictures()
                if self.sitting:
                    self.sitting.album.clear()

    def close(self) -> None:
        self.camera.close()
        if self.sitting:
            self.sitting.close()

    @property
    def _tracking(self) -> Survey | Refereeing:
        return self.activity.refereeing if isinstance(self.activity, Sitting) else self.activity

    @staticmethod
    def _require(condition: bool, otherwise: str) -> None:
        if not condition:
            raise Refused(otherwise)

    def _hint(self, hints: Hints) -> None:
        self._require(self.dealing, "Play has begun, so the deal cannot be changed. Start a new game.")
        if hints != self.hints:
            self.activity.retrack(hints)
            self._linger_until = self.camera.now + OUTLINES_LINGER_S

    def _choose_camera(self, name: str) -> None:
        self._require(self.equipment.demo_film is None, "The demo has no camera. Run `pelman` to use one.")
        if name == self.camera.name and not self.camera.health().ended:
            return  # it reconnects by itself, and could not be opened twice
        try:
            self.camera.change_to(open_source(name))
        except SourceError as error:
            raise Refused(str(error)) from None
        self.scene, self.size = Scene(), None
        if self.sitting and not self.dealing:
            self.sitting.find_table_again()
        else:
            self.activity.retrack(Hints(self.hints.deck, self.hints.study))
        with suppress(StorageError):
            self.equipment.saved.remember_camera(name)

    def _start(self, settings: Settings) -> None:
        hints = hints_for(settings, self.hints)
        survey = self.activity if isinstance(self.activity, Survey) and hints == self.hints else None
        if self.equipment.demo_film and self.size:
            self.camera.change_to(self.equipment.demo_film())
            survey = None
        # Going on with the survey's tracker, a card turned the moment Start is tapped is not missed.
        deal, tracker = (survey.deal, survey.tracker) if survey and survey.deal else (None, None)
        refereeing = Refereeing(Game(settings), hints, self.equipment.new_tracker, tracker)
        sitting = self._sit(refereeing, Album(), Keeper(self.equipment.saved.database))
        if deal:
            sitting.open_with(deal)
        with suppress(StorageError):
            self.equipment.saved.remember_settings(settings)

    def _play_again(self) -> None:
        if self.settings is None:
            raise Refused("There is no game to play again. Name the players and start one.")
        settings = self.settings
        self._leave_game()
        self._start(settings)

    def _resume(self, number: int) -> None:
        if self.sitting and self.sitting.keeper.id == number:
            return
        saved = self.equipment.saved.unfinished(number)
        self._leave_game()
        deals = [event for event in saved.game.log if isinstance(event, Dealt)]
        refereeing = Refereeing(saved.game, saved.hints, self.equipment.new_tracker)
        album = Album(saved.pictures, deals[-1] if deals else None)
        sitting = self._sit(refereeing, album, Keeper(self.equipment.saved.database, saved))
        self.resumable = None
        sitting.find_table_again(saved.memory)

    def _sit(self, refereeing: Refereeing, album: Album, keeper: Keeper) -> Sitting:
        self.settings = refereeing.game.settings
        self.activity = sitting = Sitting(refereeing, album, keeper, self.camera.now)
        sitting.record_in = self.equipment.record_in
        return sitting

    def _leave_game(self) -> None:
        if sitting := self.sitting:
            sitting.close()
            sitting.keeper.discard()
            self.storage_trouble = sitting.keeper.trouble
            self.activity = Survey(replace(self.hints, added=(), dropped=()), self.equipment.new_tracker)
            self.scene = Scene()
            with suppress(StorageError, Refused):
                self.resumable = self.equipment.saved.resumable()
