"""The voice. A headless browser has no speech of its own, so a stand-in notes what it is asked to say."""

import pytest
from playwright.sync_api import expect

from tests.web.gestures import heading, press, until
from tests.web.scenes import misplace

SPEECH = """
Object.assign(window, { spoken: [], notes: 0, talking: null });
window.voices = [{ lang: "en-GB", localService: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  cancel() {},
  speak(line) { if (line.text) { spoken.push(line.text); talking = line; line.onstart(); } },
}});
OscillatorNode.prototype.start = () => { notes += 1; };
OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def listening(application, server, page):
    with application.start().playing() as table:
        table.miss()
    page.add_init_script(SPEECH)
    page.goto(server.url)
    page.locator("#marks[viewBox]").wait_for(state="attached")
    press(page, "Tap for voice")
    return page


def spoken(page):
    return page.evaluate("spoken")


def play(application, page, moves, then_said):
    with application.playing() as table:
        moves(table)
    expect(page.locator("#said")).to_contain_text(then_said)


def test_a_pair_is_said_and_a_flag_cuts_in(application, listening):
    play(application, listening, lambda table: table.pair(4), "A pair for Ben")
    play(application, listening, misplace, "somewhere else")
    assert spoken(listening) == ["A pair for Ben.", "The card from row 1, column 2 went down somewhere else."]


def test_lines_that_waited_too_long_are_dropped(application, listening):
    play(application, listening, lambda table: table.miss(), "Ann's turn")
    play(application, listening, lambda table: table.pair(4), "A pair for Ann")
    listening.evaluate(
        "() => { const now = performance.now(); performance.now = () => now + 9000; talking.onend(); }"
    )
    play(application, listening, lambda table: table.miss(), "Ben's turn")
    assert spoken(listening) == ["Ann's turn.", "Ben's turn."]


def test_mute_is_obeyed_and_remembered(application, listening):
    press(listening, "Voice: on")
    play(application, listening, lambda table: table.miss(), "Ann's turn")
    assert listening.evaluate("[spoken, notes]") == [[], 0]
    listening.reload()
    heading(listening).click()
    expect(listening.locator("#voice")).to_have_text("Voice: off")


def test_a_chime_stands_in_rather_than_a_voice_from_the_internet(application, listening):
    listening.evaluate("voices = [{ lang: 'en-GB', localService: false }]")
    play(application, listening, lambda table: table.pair(4), "A pair for Ben")
    until(listening, lambda: listening.evaluate("notes") == 3)
    assert spoken(listening) == []
