"""The show: motion, cheering, sounds, the caller, full screen and the wake lock."""

from playwright.sync_api import expect

from tests.browser.boards import Board

VOICES = """
    window.heard = [];
    window.voices = [
        { name: "Cloud", lang: "en-GB", localService: false, default: true },
        { name: "Here", lang: "en-GB", localService: true },
    ];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.cancel = () => heard.push("cancel");
    speechSynthesis.speak = ({ voice, text }) => heard.push(`${voice.name}: ${text}`);
"""
NOTE_ANIMATIONS = """
    // The cheering is cleared after some seconds, which a slow machine could take to look.
    const soon = setTimeout;
    window.setTimeout = (run, delay) => delay < 5000 && soon(run, delay);
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        moved.push([this.dataset.player ?? "counter", frames.length ?? 0]);
        return animate.call(this, frames, timing);
    };
"""
NOTE_SOUNDS = """
    window.notes = [];
    OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
"""
WAKE_LOCK = """
    // As Safari does, it refuses until a key has been pressed.
    window.locks = [];
    navigator.wakeLock.request = async (kind) => {
        if (window.event?.type !== "keydown") throw new DOMException("", "NotAllowedError");
        locks.push(kind);
        return { released: false };
    };
"""


def opened(page, table, url, script):
    page.add_init_script(script)
    page.goto(url)
    return Board(page, table)


def test_pawns_hop_step_by_step_and_no_throw_waits_for_them(new_page, table, url):
    board = opened(new_page(reduced_motion="no-preference"), table, url, NOTE_ANIMATIONS)
    board.start()
    board.throw(125)
    assert board.page.evaluate("moved") == [["0", 1 + 2 * 3]]  # up and down for each of three steps
    board.type("124" + "456")
    board.until_state(scores=[6, 7])
    assert board[".lane .score b"].all_inner_texts() == ["6", "7"]

    board.start("dice-wars", throws=[66])
    board.throw(12)
    assert board.page.evaluate("moved.at(-1)") == ["counter", 0]
    board.table.act("current", {"finish": True})
    expect(board[".confetto"].first).to_be_attached()


def test_with_reduced_motion_there_is_cheering_and_nothing_moves(page, table, url):
    board = opened(page, table, url, NOTE_ANIMATIONS)
    board.start()
    board.throw(124)
    expect(board[".sticker"]).to_contain_text("7 steps in one throw!")
    assert page.evaluate("[moved.length, document.getAnimations().length]") == [0, 0]
    expect(board[".confetto"]).to_have_count(0)

    board.start("knock-out", throws=[66, 11, 66, 11, 66, 11])
    board.throw(34)
    expect(board[".sticker"]).to_contain_text(["Ada loses 36 points!"])
    board.table.act("current", {"undo": True})
    expect(board[".sticker"]).to_have_count(0)


def test_a_step_a_wipe_out_and_a_win_each_have_a_sound_until_the_switch_is_off(page, table, url):
    def heard(*throws):
        board.throw(*throws[:-1])
        page.evaluate("notes.length = 0")
        board.throw(throws[-1])
        return page.evaluate("notes")

    board = opened(page, table, url, NOTE_SOUNDS)
    board.start()
    board["#banner"].click()
    steps = heard(125)
    assert len(steps) == 3
    assert steps == sorted(steps)
    board.start("knock-out", target=10)
    wipe = heard(23, 11, 34)
    assert len(wipe) == 4
    assert wipe == sorted(wipe, reverse=True)
    assert len(heard(66)) > 8  # eight hops, and then the tune

    board.type("w")
    page.reload()
    board.start()
    board["#banner"].click()
    assert heard(125) == []


def test_the_caller_uses_a_local_voice_drops_old_words_and_waits_for_the_answer(page, table, url):
    board = opened(page, table, url, VOICES)
    board.start()
    board.throw(666)
    assert page.evaluate("heard") == []
    board.type("s")
    board.throw(125)
    said = ["Bo threw 1, 2 and 5.", board.state["last"]["result"], f"Ada: {board.state['prompt']}"]
    assert page.evaluate("heard.slice(-4)") == ["cancel", *(f"Here: {sentence}" for sentence in said)]

    page.reload()
    board.catch_up()
    table.command({"think_first": True})
    board.throw(124)
    asked = ["Here: How far can Ada go?", "Here: Tap the dice that make 1, or tap the hand if you can’t."]
    assert page.evaluate("heard") == ["cancel", "Here: Ada threw 1, 2 and 4.", *asked]

    board.type("s")
    board.tap("Read it to me")
    assert page.evaluate("heard.slice(-3)") == ["cancel", *asked]
    page.evaluate("voices.pop()")
    board.type("s")
    expect(board["#toast"]).to_contain_text("no installed voice for this language")


def test_one_key_fills_the_screen_and_the_screen_stays_awake(page, table, url):
    board = opened(page, table, url, WAKE_LOCK)
    board.start()
    assert page.evaluate("locks") == []
    board.type("f")
    page.wait_for_function("() => locks.length === 1")
    page.wait_for_function("() => document.fullscreenElement !== null")
    board.type("f")
    page.wait_for_function("() => document.fullscreenElement === null")
