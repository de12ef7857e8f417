"""Every game is played to its end on the page, and the pieces that take taps are tapped."""

import random
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from tests.browser.boards import ALIKE
from tests.browser.test_board_answers import HIDE_WORDS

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
    "line": 3,
    "digits": 2,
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


def make(board, action):
    """A move, by the forward key where it has a button and otherwise on the game's own piece."""
    kind, value = action
    if kind == "shut":
        for tile in value:
            board.click(f"[data-control=tile-{tile}]")
    elif kind == "claim":
        board.click(f"[data-control=cell-{value['x']}-{value['y']}]")
    elif kind == "put":
        board.click(f"[data-control=child-{value['player']}]")
        board.click(f"[data-control=place-{value['place']}]")
    elif kind == "sit":
        board.click(f"[data-control=child-{value[0]}]")
    else:
        board.press("Space")


def test_every_game_is_played_to_its_end_on_the_page(board, table):
    for kind in all_games().values():
        start, actions, end = short_game(kind)
        table.start(start)
        board.catch_up()
        for step, action in enumerate(actions, 1):
            if action.kind == "roll":
                board.type("".join(map(str, action.value)))
            else:
                make(board, action)
            board.until_state(step=step)
        assert (board.state["scores"], board.state["winners"]) == (end.scores, end.winners)
        expect(board["#banner"]).to_contain_text(end.players[end.winners[0]])


def test_a_race_of_martinetti_is_won_step_by_step_by_a_child_who_sees_no_word(board, check_layout, check_axe):
    """The test knows only what a child sees: the glowing number, and the dice."""
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.table.command({"think_first": True})
    board.start(return_trip=False, throws=[124])
    check_layout(board.page)
    check_axe(board.page)
    assert board[".track"].bounding_box()["height"] > 768 / 2
    board.page.evaluate(HIDE_WORDS)

    def play_the_throw(player):
        pawn = board[f".stone:has(.walker[data-player='{player}'])"]
        shown = board["#thrown button .die"].evaluate_all("(all) => all.map((die) => Number(die.dataset.value))")
        hands = [hand for size in (1, 2, 3) for hand in combinations(range(3), size)]
        while True:
            glowing = board[".stone.needed"]
            number, position = int(glowing.locator(".face > b").text_content()), glowing.get_attribute("data-position")
            hand = next((hand for hand in hands if sum(shown[die] for die in hand) == number), None)
            if not hand:
                return board.click("#pad .hand")
            board.tap_dice(*hand)
            if number == 12:
                return None
            expect(pawn).to_have_attribute("data-position", position)

    for player, next_throw in [(0, 236), (1, 356), (0, 115), (1, 246), (0, 566), (1, 156), (0, None)]:
        play_the_throw(player)
        board.until_state(question=None)
        assert not re.search("[A-Za-z]", board["#board"].inner_text())
        board.throw(*[next_throw] if next_throw else [])
    assert (board.state["scores"], board.state["stars"], board.state["winners"]) == ([12, 2], [4, 3], [0])
    expect(board[".winner .stars"]).to_have_text("4")


def test_a_whole_class_stands_on_martinettis_track(board, check_layout):
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("martinetti", CLASS[:32], [124, 166, 155])
    expect(board[".walker .pawn:visible"]).to_have_count(32)
    expect(board[".stone[data-position='1'] .walker"]).to_have_text(["Child 2", "Child 3"])
    expect(board[".walker.moving"]).to_have_text("Child 4")
    expect(board["#lanes"]).to_be_hidden()
    assert board[".track"].bounding_box()["height"] > 768 * 0.65
    check_layout(board.page)


def test_tiles_fall_when_they_make_the_throw_and_too_many_are_put_back(board, check_layout, check_axe):
    board.start("shut-the-box", throws=[35], tiles=12)
    board.click("[data-control=tile-5]")
    expect(board[".felt"]).to_have_text("5 + ? = 8")
    board.click("[data-control=tile-4]")
    expect(board[".felt .too-many"]).to_have_text("5 + 4 > 8")
    check_layout(board.page)
    check_axe(board.page)
    in_one_frame = "(tiles) => tiles.forEach((tile) => document.querySelector(`[data-control=tile-${tile}]`).click())"
    board.page.evaluate(in_one_frame, [1, 2, 5])
    expect(board[".flap b"]).to_have_text(["3", "4", "6", "7", "8", "9", "10", "11", "12"])
    board.throw(11)
    expect(board[".felt .stuck"]).to_contain_text("= 70")
    check_layout(board.page)


def test_finding_the_cell_answers_and_claims_it_and_none_is_pointed_at_before(board, check_layout, check_axe):
    board.start("four-in-a-row", throws=[35])
    expect(board[".square.found"]).to_have_count(0)
    board.click("[data-control=cell-1-1]")
    expect(board["#toast"]).to_contain_text("49")
    board.table.command({"think_first": True})
    board.start("four-in-a-row", throws=[35])
    board.click("[data-control=cell-1-1]")
    board.until(lambda state: state["question"]["tries"] == 1)
    expect(board[".square.found"]).to_have_count(0)
    check_layout(board.page)
    check_axe(board.page)
    board.click("[data-control=cell-0-2]")
    board.until_state(scores=[1, 0], turn=1)
    expect(board["[data-control=cell-0-2] .pawn"]).to_be_visible()

    board.throw(44)
    board.tap_pad(5, 6, "Check my answer")
    expect(board[".square.found"]).to_have_text(["56"] * 4)
    assert board.state["stars"] == [0, 1]


def test_place_it_needs_no_devices_and_each_hand_is_covered_again(board, check_layout, check_axe):
    board.start("place-it", throws=[5], digits=3, decimals=1, rounds=2)
    check_axe(board.page)
    make(board, ("put", {"player": 0, "place": 0}))
    expect(board[".child .has-put .tick"]).to_have_count(1)
    assert "5" not in board[".deck"].text_content()
    board.throw(2)
    board.click("[data-control=child-0]")
    expect(board[".own-places .slot.full"]).to_have_text("5")
    check_layout(board.page)
    check_axe(board.page)
    board.click("[data-control=place-2]")
    board.until_state(step=4)
    board.throw(6)
    expect(board[".child .made"]).to_have_text(["56.2", "62.5"])
    expect(board[".child[data-look=best] .name"]).to_have_text("Bo")


@pytest.mark.parametrize(("game", "throw"), [("farkle", 123335), ("skunk", 34), ("first-to-100", 34)])
def test_odds_are_shown_only_with_chances_on(board, game, throw):
    board.start(game, throws=[throw])
    assert "%" not in board["#board"].inner_text()
    board.type("o")
    expect(board["#pieces .chance"]).to_contain_text("%")
    expect(board["#pieces .chance"]).to_be_visible()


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


def test_left_center_right_names_every_seat_and_in_a_crowd_the_throwers_neighbours(board, check_layout):
    board.start("left-center-right", CLASS[:3], [452])
    expect(board[".circle .seat b"]).to_have_text(["1", "4", "3"])
    expect(board[".circle .centre b"]).to_have_text("1")
    board.start("left-center-right", CLASS)
    expect(board[".ways .name"]).to_have_text(["Child 2", "Child 40"])
    expect(board[".child .name:visible"]).to_have_text(CLASS)
    check_layout(board.page)


def test_a_dozen_sit_in_skunk_with_quick_taps_and_a_slip_is_tapped_back(board, check_layout, check_axe):
    board.start("skunk", CLASS, [34], rounds=1)
    at = "(_, at) => new MouseEvent('click', { detail: 1, clientY: 40 * Math.min(at, 12) })"
    taps = board.page.evaluate_handle(f"() => Array.from({{ length: 14 }}, {at})")
    # They are all timed at one instant.
    tap = "([taps, at]) => document.querySelector(`.child[data-player='${Math.min(at, 12)}']`).dispatchEvent(taps[at])"
    for at in range(13):
        board.page.evaluate(tap, [taps, at])
    board.until(lambda state: sum(state["scores"]) == 13 * 7)
    board.page.evaluate(tap, [taps, 13])  # a bounce, which must not stand them up again
    board.click(".child[data-player='5']")
    board.until_state(scores=[7] * 5 + [0] + [7] * 7 + [0] * 27)
    check_layout(board.page)
    check_axe(board.page)
    board.throw(56)
    board.click(".child[data-player='5']")
    board.until(lambda state: state["scores"][5] == 18)
    board.throw(12)
    expect(board[".child .points"]).to_have_text(["7"] * 5 + ["18"] + ["7"] * 7 + ["0"] * 27)
    check_layout(board.page)

    board.start("skunk", CLASS[:3], [34], rounds=1)
    board[".child[data-player='1']"].hover()
    looks = board[".child"].evaluate_all("(all) => all.map((card) => getComputedStyle(card).background)")
    assert len(set(looks)) == 1  # the card under the mouse does not look seated
    board.click(".child[data-player='1']")
    board.until_state(scores=[0, 7, 0])
    board.throw(12)
    expect(board[".child .rounds"]).to_have_text(["", "7", ""])
    expect(board[".caught .die"]).to_have_count(2)
    check_layout(board.page)


def test_a_tap_is_not_lost_when_another_players_move_arrives_under_the_finger(board):
    board.start("skunk", CLASS[:3], [34])
    board[".child[data-player='0']"].hover()
    board.page.mouse.down()
    board.table.command({"act": {"sit": [1]}})
    board.catch_up()
    board.page.mouse.up()
    board.until_state(scores=[7, 7, 0])
    expect(board[".child[data-look=sitting]"]).to_have_count(2)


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
