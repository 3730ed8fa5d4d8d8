"""Saved games that were played in words, and the history page as a family uses it."""

import html
import re
from contextlib import closing
from datetime import UTC, datetime

from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.draft import Draft
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Keeper
from referee.observations import ViewBack, ViewLost
from tests.referee.table import EIGHT, deal

STARTED = datetime(2026, 3, 7, 18, 30, tzinfo=UTC)


def shelve(folder, *tables, pictures=()):
    with closing(Database(folder)) as database:
        for table in tables:
            keeper = Keeper(database)
            keeper.started = STARTED
            keeper.write(Draft.of(table.game, pictures=pictures))
            assert keeper.trouble is None


def host_of(folder, **equipment):
    return Host(Table(None, Equipment(SavedGames(Database(folder)), **equipment)))


def won_by_ann(layout=EIGHT, **settings):
    """Three pairs to one."""
    return deal(layout, **settings).miss().pair(1).miss("1,2", "1,3").pair(2, 3, 4)


def in_doubt():
    """The first pair went while the camera was blind. By the referee's count, it is two each."""
    table = deal(EIGHT).miss().send(ViewLost).wait(9).send(ViewBack).lift("1,1", "2,1").wait(5)
    return table.pair(2).miss("1,3", "1,4").pair(3, 4)


def words_of(answer):
    assert answer.status_code == 200, answer.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", answer.text)).split())


def rule(page, game, kind, **fields):
    return page.post(f"/games/{game}/ruling", json={"ruling": {"type": kind, **fields}})
