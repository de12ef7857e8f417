"""Every game is played to its end on the page, and the pieces that take taps are tapped."""

import random

from playwright.sync_api import expect

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from tests.browser.boards import ALIKE

SHORTEST = {
    "target": 1,
    "rounds": 1,
    "counters": 1,
    "chips": 1,
    "start": 10,
    "distance": 10,
    "width": 6,
    "height": 6,
    "entry": 0,
    "return_trip": False,
}
CLASS = [f"Child {number}" for number in range(1, 41)]


def short_game(kind):
    """The quickest options, and the shortest of some seeded lists of actions that end the game."""
    options = {o.name: SHORTEST[o.name] for o in kind.about.options if o.name in SHORTEST and o.default is not None}
    start, scripts = new_game(kind.about.id, ["Ada", "Bo", "Cy"][: max(2, kind.about.min_players)], options), []
    for rng in map(random.Random, range(20)):
        game, actions = start, []
        while not game.over:
            actions.append(next_action(game, lambda rng=rng: rng.randint(1, 6)))
            game = game.after(actions[-1])
        scripts.append((actions, game))
    return start, *min(scripts, key=lambda script: len(script[0]))


def test_every_game_is_played_to_its_end_with_the_keyboard(board, table):
    for kind in all_games().values():
        start, actions, end = short_game(kind)
        table.start(start)
        board.catch_up()
        for step, action in enumerate(actions, 1):
            if action.kind == "roll":
                board.type("".join(map(str, action.value)))
            else:
                board.press("Space")
            board.until_state(step=step)
        assert (board.state["scores"], board.state["winners"]) == (end.scores, end.winners)
        expect(board["#banner"]).to_contain_text(end.players[end.winners[0]])


def test_farkle_shows_what_scores_and_a_tap_changes_what_is_set_aside(board, check_layout, check_axe):
    board.start("farkle", throws=[123335], entry=0)
    expect(board[".scoring .scores p"]).to_have_text(["300", "100", "50"])
    expect(board[".scoring .figure .content"]).to_have_text(["450", "+450", "66.7%"])
    board.tap("Throw again: 3")
    expect(board[".scoring .figure .content"]).to_have_text(["150", "+450", "15.7%"])
    check_layout(board.page)
    check_axe(board.page)
    board.tap("Set aside: 3")
    board.until_state(dice=1)
    board.press("h")
    board.until_state(scores=[450, 0])


def test_left_center_right_shows_every_seat_and_names_a_throwers_neighbours_in_a_crowd(board, check_layout):
    board.start("left-center-right", CLASS[:3], [452])
    expect(board[".circle .seat b"]).to_have_text(["1", "4", "3"])
    expect(board[".circle .centre b"]).to_have_text("1")
    board.start("left-center-right", CLASS)
    expect(board[".circle .key .name"]).to_have_text(["Child 2", "Child 40"])
    check_layout(board.page)


def test_a_dozen_sit_in_skunk_with_quick_taps_and_a_slip_is_tapped_back(board, check_layout, check_axe):
    board.start("skunk", CLASS, [34], rounds=1)
    taps = board.page.evaluate_handle("() => Array.from({ length: 14 }, () => new MouseEvent('click', { detail: 1 }))")
    tap = "(child, [taps, number]) => child.dispatchEvent(taps[number])"  # all timed at one instant
    for player in range(13):
        board[f".child[data-player='{player}']"].evaluate(tap, [taps, player])
    board.until(lambda state: sum(state["scores"]) == 13 * 7)
    board[".child[data-player='12']"].evaluate(tap, [taps, 13])  # a bounce, which must not stand them up again
    board.click(".child[data-player='5']")
    board.until_state(scores=[7] * 5 + [0] + [7] * 7 + [0] * 27)
    check_layout(board.page)
    check_axe(board.page)
    board.throw(56)
    board.click(".child[data-player='5']")
    board.until(lambda state: state["scores"][5] == 18)
    board.throw(12)
    expect(board[".child .rounds"]).to_have_text(["18", *["7"] * 12, *["✕"] * 27])
    check_layout(board.page)


def test_skunk_keeps_long_names_whole_and_large_and_on_a_phone_each_has_room_for_a_finger(board, url):
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("skunk", [*ALIKE, *CLASS[:28]], [34])
    names = board[".child .name"].evaluate_all(
        "(all) => all.map((name) => [parseFloat(getComputedStyle(name).fontSize), name.offsetHeight])"
    )
    assert all(size >= 20 and height < 1.5 * size for size, height in names)

    board.page.set_viewport_size({"width": 390, "height": 664})
    board.page.goto(f"{url}/remote")
    board.catch_up()
    assert min(board["button.child"].evaluate_all("(all) => all.map((card) => card.offsetHeight)")) >= 32
