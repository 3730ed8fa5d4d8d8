"""The voice. A headless browser has no speech of its own, so a stand-in notes what it is asked to say."""

import pytest
from playwright.sync_api import expect

from tests.web.gestures import heading, press, until
from tests.web.scenes import misplace

# As Safari, it drops a line that is queued straight after cancel().
SPEECH = """
Object.assign(window, { spoken: [], notes: 0, talking: null, justCancelled: false });
window.voices = [{ lang: "en-GB", localService: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  cancel() { justCancelled = true; setTimeout(() => (justCancelled = false), 100); },
  speak(line) {
    if (line.text && !justCancelled) { spoken.push(line.text); talking = line; line.onstart(); }
  },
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
    page.locator("#marks svg").wait_for(state="attached")
    press(page, "Tap for voice")
    return page


def spoken(page):
    return page.evaluate("spoken")


def play(application, page, moves, then_said):
    with application.playing() as table:
        moves(table)
    expect(page.locator("#said")).to_contain_text(then_said)


def hears(page, *lines):
    """Each line is a kind, a sentence and perhaps the flag that it is about."""
    lines = [dict(zip(("kind", "sentence", "flag"), line, strict=False)) for line in lines]
    page.evaluate("async (lines) => (await import('/static/voice.js')).say(lines)", lines)


def said_out(page):
    """All that has been said once the voice has nothing left."""
    hears(page, ("reminder", "The end."))
    until(page, lambda: page.evaluate("talking?.onend(), spoken.at(-1)") == "The end.")
    return spoken(page)[:-1]


def test_a_pair_is_said_and_a_flag_cuts_in(application, listening):
    play(application, listening, lambda table: table.pair(4), "A pair for Ben")
    play(application, listening, misplace, "row 1, column 2")
    pair, flag, *_ = said_out(listening)
    assert "A pair for Ben" in pair
    assert "row 1, column 2" in flag


def test_lines_that_waited_too_long_are_dropped(listening):
    hears(listening, ("turn", "Ann's turn."), ("pair", "A pair for Ann."))
    listening.evaluate("() => { const now = Date.now; Date.now = () => now() + 9000; }")  # as after sleep
    assert said_out(listening) == ["Ann's turn."]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([("turn", "Ann"), ("turn", "Ben"), ("turn", "Cat")], ["Ann", "Cat"]),
        ([("pair", "Pair"), ("prompt", "Go on"), ("out_of_turn", "Ben played")], ["Pair", "Ben played"]),
        ([("pair", "Pair"), ("sanction", "Ben misses"), ("undo", "Undone")], ["Pair", "Undone"]),
        ([("flag", "One", "a"), ("flag", "Two", "b"), ("flag_cleared", "Two is back", "b")], ["One"]),
        ([("flag", "One", "a"), ("flag_cleared", "One is back", "a")], ["One", "One is back"]),
        ([("sanction", "Ben misses")] * 2, ["Ben misses"]),
        ([("pair", "Pair"), *[("sanction", "Ben misses")] * 2], ["Pair", "Ben misses"]),
    ],
    ids=["turns", "prompt", "undo", "flag put right unsaid", "flag put right", "being said", "waiting"],
)
def test_what_is_no_longer_true_or_would_be_said_twice_is_dropped(listening, lines, said):
    for line in lines:
        hears(listening, line)
    assert said_out(listening) == said


def test_of_two_tabs_only_the_one_tapped_last_speaks(application, server, listening):
    second = listening.context.new_page()
    second.add_init_script(SPEECH)
    second.goto(server.url)
    second.locator("#marks svg").wait_for(state="attached")
    press(second, "Tap for voice")
    expect(listening.locator("#voice")).to_have_text("Tap for voice")
    play(application, second, lambda table: table.miss(), "Ann's turn")
    expect(listening.locator("#said")).to_contain_text("Ann's turn")
    assert (spoken(listening), spoken(second)) == ([], ["Ann's turn."])


def test_where_every_voice_is_the_default_a_plain_one_is_chosen(listening):
    listening.evaluate(
        "voices = ['Albert', 'Bad News', 'Samantha', 'Zarvox']"
        ".map((name) => ({ name, lang: 'en-US', localService: true, default: true }))"
    )
    hears(listening, ("turn", "Ann's turn."))
    assert listening.evaluate("talking.voice.name") == "Samantha"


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
