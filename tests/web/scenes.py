"""Every screen, staged on a fake application: for checking accessibility, layout and looks."""

from datetime import datetime

from playwright.sync_api import expect

from referee.observations import RANKS, ViewBack, ViewLost
from referee.rulings import TurnIs, Undo
from tests.referee.table import TWELVE, spot
from web.saved import Best, SavedGame, Standing
from web.snapshots import PHONE, Night, Notice, Setup, Tally

PHONE_SIZE = {"width": 375, "height": 720}
LAPTOP_SIZE = {"width": 1366, "height": 720}
CROWD = ("Ann", "Ben", "Grandma Wilhelmina Fitzpatrick", "Zoë", "Dmitri", "Li")
EIGHT_PLAYERS = (*CROWD, "Omar", "Pip")
TWO_DECKS = "\n".join(" ".join(rank + suit for rank in RANKS) for suit in "HSDCHSDC")
PICTURES = "p1 p2 p3 p4\np1 p2 p3 p4"


def misplace(table):
    table.turn("1,1", "1,2").put("1,1").put("1,2", at=spot("2.9,3")).wait()


def win_a_pair_unseen(table, column):
    table.send(ViewLost).wait(10).send(ViewBack).lift(f"1,{column}", f"2,{column}").wait(5)


def win_from_two_decks(table, pairs):
    for number in range(pairs):
        row, column = divmod(number, len(RANKS))
        table.turn(f"{2 * row + 1},{column + 1}", f"{2 * row + 2},{column + 1}").take()
        if number % 3 == 0 and not table.view.finished:
            table.send(TurnIs, table.view.players[number % 11 % len(table.view.players)])


def tour(application, page, url):
    """Yields the name of each screen while the page shows it."""
    for part in (_setting_up, _playing, _sheets, _other_games, _full_piles, _afterwards):
        yield from part(application, page, url)


def saved_games(page, url):
    """The screens of a History that holds an unfinished game, and then one in doubt."""
    _open(page, url, "games")
    yield "saved-games"
    _open(page, url, "games/2")
    yield "unconfirmed"


def _open(page, url, path=""):
    page.goto(url + path)
    if not path:
        page.locator("#marks svg").wait_for(state="attached")


def _sheet(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name).last.click()
    expect(page.locator("#sheet-title")).to_be_visible()


def _setting_up(application, page, url):
    _open(page, url)
    expect(page.locator("#live")).to_be_visible()
    yield "set-up"
    application.show(
        advice=(Notice("too_small", "The cards are too small.", "Lower the camera, or deal 16 pairs."),),
        resumable=SavedGame(1, datetime(2026, 3, 7, 18, 30), {"Ann": 3, "Ben": 2}, (), False, 14),
    )
    expect(page.get_by_text("too small")).to_be_visible()
    page.get_by_text("Variations and house rules").click()
    page.get_by_label("Speed").check()
    yield "set-up-unfolded"
    _sheet(page, "Choose a camera")
    yield "cameras"
    application.has_picture = False
    application.show(advice=(), resumable=None)
    page.get_by_text("A phone", exact=True).click()
    expect(page.locator("#waiting .code")).to_be_visible()
    page.get_by_text("Variations and house rules").click()
    yield "waiting-for-phone"
    _sheet(page, "Phones")
    yield "phones"
    application.has_picture = True
    _open(page, url, "camera")
    yield "camera"


def _playing(application, page, url):
    application.layout = TWELVE
    with application.start().playing() as table:
        table.pair(6).miss("1,3", "1,4").turn("1,3", "2,4")
    _open(page, url)
    expect(page.locator("#live")).to_be_visible()
    yield "game"
    with application.playing() as table:
        misplace(table.back())
    expect(page.locator("#marks .arrow")).to_be_attached()
    yield "flag"


def _sheets(application, page, url):
    for name, buttons, title in (
        ("places", ["Places"], "Ask about"),
        ("dispute", ["Places", "row 1, column 3"], "Row 1, column 3"),
        ("turns", ["Turns"], "Turns so far"),
        ("turn", ["Turns", "Correct turn 2"], "Turn 2"),
        ("missed-turn", ["Turns", "Add a missed turn"], "Add a missed turn"),
        ("pair", ["Ann's pair 1"], "pair"),
        ("piles", ["Turns", "Check the piles"], "Check the piles"),
        ("players", ["Players"], "Players"),
    ):
        _sheet(page, *buttons)
        expect(page.locator("#sheet-title")).to_contain_text(title)
        yield name
        page.keyboard.press("Escape")


def _other_games(application, page, url):
    application.layout = PICTURES
    with application.start(CROWD, deck="pictures", teams=2, clock=60).playing() as table:
        table.pair(1).turn("1,2", "1,3")
    fault = Notice("stalled", "The phone has stopped sending pictures.", "Unlock it and open its page.")
    application.show(banners=(fault,), setup=Setup(PHONE))
    expect(page.get_by_text("stopped sending")).to_be_visible()
    yield "crowd"
    application.show(banners=())


def _full_piles(application, page, url):
    application.layout = TWO_DECKS
    for name, players, rules in (
        ("two-players", CROWD[:2], {}),
        ("eight-players", EIGHT_PLAYERS, {"teams": 2}),
    ):
        with application.start(players, **rules).playing() as table:
            win_from_two_decks(table, 50)
            table.send(Undo)
        expect(page.locator(".scores li")).to_have_count(len(players))
        expect(page.locator("#undone")).to_be_visible()
        yield name


def _afterwards(application, page, url):
    application.layout = TWELVE
    with application.start().playing() as table:
        win_a_pair_unseen(table.pair(1).miss("1,2", "1,3"), 2)
    expect(page.get_by_role("button", name="Check the piles")).to_be_visible()
    yield "unseen-pair"
    with application.playing() as table:
        table.pair(3, 4, 5, 6)
    expect(page.get_by_role("heading", name="Do the piles agree?")).to_be_visible()
    yield "end-in-doubt"
    with application.start().playing() as table:
        table.miss().pair(1).miss("1,2", "1,3").pair(2, 3).miss("1,4", "1,5").pair(4, 5, 6)
    earlier = SavedGame(7, datetime(2026, 3, 7, 18, 30), {"Ann": 5, "Ben": 1}, ("Ann",), True, 14)
    application.show(night=Night((earlier, earlier), (Tally("Ann", 1, 7), Tally("Ben", 1, 5))))
    expect(page.get_by_text("Tonight")).to_be_visible()
    yield "end"
    page.get_by_text("Replay and statistics").click()
    yield "end-unfolded"
    application.save()
    application.stored_bytes = 2_400_000
    application.standings = [Standing("Ben", 9, 5, 14), Standing("Ann", 11, 4, 16, (Best(24, 19),))]
    _open(page, url, "games")
    yield "history"
    _open(page, url, "games/1")
    yield "replay"
