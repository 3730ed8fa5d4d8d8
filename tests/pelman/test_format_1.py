"""What release 1ec89f5 stored still opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import cv2
import pytest

from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.recording import recorded_set_up
from pelman.saved.database import FILE_NAME, Database
from pelman.saved.games import SavedGames
from referee.rulings import MovePair
from referee.settings import Settings
from tests.pelman.evening import json_lines
from tests.pelman.shelf import shelve, won_by_ann
from vision.frames.frame import Frame
from vision.frames.source import Health, Mode, Source
from vision.scene import Hints
from web.app import create_app
from web.commands import ResumeGame

SAMPLES = Path(__file__).parents[3] / "shared" / "saved" / "format-1"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="there is no shared/saved/format-1")


class Photograph(Source):
    name = "the reel"

    def __init__(self, path, seconds):
        self._bgr = cv2.imread(str(path))
        self._times = [tenth / 10 for tenth in range(10 * seconds)]

    def read(self, wait_s=0.25):
        return Frame(self._bgr, self._times.pop(0)) if self._times else None

    def health(self):
        return Health(measured=Mode(*self._bgr.shape[1::-1], 10), ended=not self._times)

    def close(self):
        self._times = []


def as_far_as(wanted, got):
    """`got`, less the fields that have been added since."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: as_far_as(wanted[key], got[key]) for key in wanted if key in got}
    if isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        return list(map(as_far_as, wanted, got))
    return got


def format_of(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def samples(pelman_home):
    shutil.copyfile(SAMPLES / FILE_NAME, pelman_home / FILE_NAME)
    return pelman_home


@pytest.fixture
def own_sample(pelman_home):
    with closing(sqlite3.connect(pelman_home / FILE_NAME)) as db:
        db.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    return pelman_home


@needs_samples
@pytest.mark.parametrize("upgraded", [False, True])
def test_the_samples_list_and_export_as_they_did(samples, pelman, upgraded):
    if upgraded:
        with closing(Database(samples)) as database:
            SavedGames(database).remember_camera("Desk cam")
    wanted = json_lines((SAMPLES / "games.jsonl").read_text(encoding="utf-8"))
    assert as_far_as(wanted, json_lines(pelman("games", "--json").out)) == wanted
    for game in (1, 2, 3):
        wanted = json.loads((SAMPLES / f"export-{game}.json").read_text(encoding="utf-8"))
        assert as_far_as(wanted, json.loads(pelman("export", game).out)) == wanted
    assert format_of(samples) == (2 if upgraded else 1)


@needs_samples
def test_the_unfinished_sample_resumes_under_its_photograph_as_it_did(samples):
    with closing(Database(samples)) as database:
        saved, source = SavedGames(database), Photograph(SAMPLES / "table-4.jpg", seconds=4)
        host = Host(table := Table(source, Equipment(saved)))
        host.do(ResumeGame(4))
        for _ in range(45):
            host.loop.step()
        page = create_app(host).test_client()
        state = page.get("/api/state").json
        assert [page.get(f"/games/{game}").status_code for game in (1, 2, 3, 4)] == [200, 200, 200, 404]
        assert [saved.review(game).scores_today for game in (1, 2, 3)] == [None] * 3
        table.close()
        assert [game.id for game in saved.newest(9)] == [4, 3, 2, 1]
    wanted = json.loads((SAMPLES / "state-4.json").read_text(encoding="utf-8"))
    del wanted["revision"]
    # A flag's wording may change, but not the place that it names.
    assert wanted["flags"][0].pop("sentence")[-17:-1] in state["flags"][0]["sentence"]
    assert as_far_as(wanted, state) == wanted


def test_looking_leaves_the_file_as_it_was(own_sample, pelman):
    before = (own_sample / FILE_NAME).read_bytes()
    assert [line["sure"] for line in json_lines(pelman("games", "--json").out)] == [True] * 3
    assert json.loads(pelman("export", 1).out)["format"] == 1
    assert (own_sample / FILE_NAME).read_bytes() == before


def test_the_first_write_upgrades_the_file_and_changes_no_old_game(own_sample):
    with closing(Database(own_sample)) as database:
        saved = SavedGames(database)
        before = [(saved.summary(game), saved.export(game)) for game in (1, 2, 3)]
        shelve(own_sample, won_by_ann())  # by another Pelman
        assert [(saved.summary(game), saved.export(game)) for game in (1, 2, 3)] == before
        assert (format_of(own_sample), saved.export(4)["format"]) == (2, 2)
        with database.reading() as db:
            assert db.execute("SELECT game FROM outcomes").fetchall() == [(4,)]


def test_an_old_game_can_be_corrected_and_is_then_of_the_new_format(own_sample):
    with closing(Database(own_sample)) as database:
        saved = SavedGames(database)
        saved.amend(1, MovePair(0, saved.review(1).piles["Ben"][0].turn, "Zoë"))
        export = saved.export(1)
        assert (export["format"], export["scores"]) == (2, {"Zoë": 2, "Ben": 1})
        assert export["log"][-1]["type"] == "move_pair"
        assert {row.player: row.wins for row in saved.family()} == {"Zoë": 1, "Ben": 0}


def test_an_old_recordings_log_still_gives_its_set_up(tmp_path):
    (tmp_path / "game.jsonl").write_text(
        '{"format": 1, "settings": {"players": ["Cat", "Dev"], "deck": "pictures", "match": "rank", '
        '"turn_three": false, "teams": null, "one_flip": true, "clock": null, "study": null, "rounds": 1, '
        '"tie": "shared", "sanction": "miss_turn", "touch_rule": false, "shortest_reveal": 1.0}, '
        '"hints": {"deck": "pictures", "study": false, "area": [[0.0, 0.0], [1.0, 1.0]], "added": [], '
        '"dropped": [], "first_row": "left"}}\n{"type": "view_lost", "t": 2.0}\n'
    )
    assert recorded_set_up(tmp_path / "game.mkv") == (
        Settings(("Cat", "Dev"), "pictures", one_flip=True),
        Hints("pictures", first_row="left"),
    )
