"""What a lesson needs from the menu."""

import pytest
from playwright.sync_api import expect


def test_a_key_is_heard_as_soon_as_a_dialog_has_closed(board):
    board.start()
    board.menu("Players", "Ada", "Rename")
    expect(board.page.get_by_label("Name", exact=True)).to_be_focused()
    board["#dialog"].evaluate("""(dialog) => {
        dialog.close();
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "m", bubbles: true }));
    }""")
    expect(board.page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_skip_rename_leave_last_round_finish_and_another_game(board):
    def lesson(*choices):
        expect(board["#dialog"]).to_be_hidden()
        board.type("m")
        for choice in choices:
            board["#dialog"].get_by_role("button", name=choice).press("Enter")

    board.start("knock-out", ["Ada", "Bo", "Cy"], throws=[23])
    lesson("Players", "Skip Bo")
    board.until_state(turn=2)

    lesson("Players", "Ada", "Rename")
    board.page.get_by_label("Correct the spelling").check()
    board.page.get_by_label("Name", exact=True).fill(" ")
    board.page.keyboard.press("Enter")
    expect(board["dialog .error"]).to_contain_text("name")
    board.page.get_by_label("Name", exact=True).fill("<i>&amp;")
    board.page.keyboard.press("Enter")
    expect(board[".lane .name"].first).to_have_text("<i>&amp;")

    lesson("Players", "Bo", "Leave")
    expect(board[".lane.gone"]).to_contain_text("left")
    lesson("End or start", "last round")
    expect(board["#heading"]).to_contain_text("Last round!")
    lesson("End or start", "Finish now")
    expect(board["#banner"]).to_have_text("<i>&amp; wins!")

    lesson("Another game")
    board.pick_game("Make 10")
    board.until_state(game="make-10", players=["Cy", "<i>&amp;"])
    expect(board["#dialog"]).to_be_hidden()
    board.type("u")
    board.until_state(game="knock-out", over=True)
    board.type("u")
    board.until_state(over=False)


def test_an_earlier_throw_is_fixed_or_removed_after_a_look_at_what_changes(board):
    board.start("knock-out", throws=[23, 44, 11])
    board["#recent button"].last.click()
    board.type(6)
    expect(board[".changes li"]).to_have_text(["Ada's score goes from 7 to 11."])
    assert board.state["scores"] == [7, 8]
    board.choose("Fix it")
    board.until_state(scores=[11, 8])

    expect(board["#dialog"]).to_be_hidden()
    board.tap("Correct die 1")
    board.choose("Fix an earlier")
    board.choose("Bo")
    board.choose("Remove this throw")
    expect(board[".changes"]).to_contain_text("The throw of 1 and 1 moves from Ada to Bo.")
    board.choose("Remove it")
    board.until_state(scores=[9, 2])


@pytest.mark.parametrize("again", [True, False])
def test_undo_brings_a_replaced_game_back_even_after_a_reload(board, again):
    board.start("knock-out", throws=[23])
    if again:
        board.menu("End or start again", "Start this game again")
    else:
        board.menu("Another game")
        board.pick_game("Make 10")
    board.until_state(scores=[0, 0], players=["Ada", "Bo"] if again else ["Bo", "Ada"])
    board.page.reload()
    board.tap("Undo")
    board.until_state(game="knock-out", scores=[5, 0])


def test_a_child_chooses_an_animal_and_taking_anothers_swaps(board):
    board.start("knock-out")
    for choice, animals in [("penguin", ["13", "1"]), ("swap with Bo", ["1", "13"])]:
        board.tap("Ada", within="#lanes")
        board.choose(choice)
        for pawn, animal in zip(board[".lane .pawn"].all(), animals, strict=True):
            expect(pawn).to_have_attribute("data-animal", animal)


def test_a_team_passes_over_an_absent_child_gains_a_latecomer_and_its_win_names_them_all(board):
    board.start("knock-out", ["Reds", "Blues"], teams=[["Ada", "Bo", "Cy"], ["Di"]], target=10)
    board.menu("Players", "Ada is away")
    expect(board["#banner h1"]).to_have_text("RedsBo throws")
    board.menu("Players", "Add a latecomer")
    expect(board.page.get_by_label("Team")).to_have_value("1")  # the smaller
    board.type("Ed\n")
    board.until_state(teams=[["Ada", "Bo", "Cy"], ["Di", "Ed"]], turn=0)
    board.throw(11, 66)
    expect(board[".winner .name"]).to_have_text(["Blues", "Di", "Ed"])


def test_a_latecomer_joins_and_a_child_who_is_skipped_twice_may_leave(board):
    board.start("knock-out")
    board.menu("Players", "Add a latecomer")
    board.type("Cy\n")
    expect(board[".lane .name"]).to_have_text(["Ada", "Bo", "Cy"])
    board.table.act("current", {"skip": True})
    board.throw(23, 23)
    expect(board["#notices"]).to_be_empty()
    board.menu("Players", "Skip Ada")
    board.tap("Let Ada leave")
    board.until_state(left=[0])
    expect(board["#notices"]).to_be_empty()


def test_an_absent_child_is_offered_as_a_latecomer_and_a_rename_asks_who_it_is(board, client):
    def class_list():
        return sorted(client.get("/api/classes").json["classes"][0]["names"])

    client.post("/api/classes", json={"name": "2B", "names": ["Ada", "Zoe", "Cy", "Di"]})
    board.start("knock-out", ["Ada", "Zoe"])
    board.menu("Players", "Add a latecomer", "Cy")
    board.until_state(players=["Ada", "Zoe", "Cy"])

    for old, new, which in [("Zoe", "Zoë", "Correct the spelling"), ("Ada", "Di", "Another child")]:
        board.tap(old, within="#lanes")
        board.choose("Rename")
        board.type(f"{new}\n")
        assert old in board.state["players"]
        board.page.get_by_label(which).check()
        board.choose("Rename")
        expect(board["#dialog"]).to_be_hidden()
    board.until_state(players=["Di", "Zoë", "Cy"])
    assert class_list() == ["Ada", "Cy", "Di", "Zoë"]


def test_show_me_plays_the_example_by_itself_and_goes_back_to_the_game(board):
    board.start("knock-out", throws=[23])
    board.type("i")
    expect(board["#dialog li"].first).to_have_text("The knock-out number is 7.")
    board.choose("Show me")
    board.until(lambda state: (state["table"]["example"] or {}).get("step"))
    expect(board["#notices"]).to_have_text(f"Example{board.state['table']['example']['text']}")
    board.tap("Back to the game")
    board.until_state(example=None, scores=[5, 0])


def test_the_child_lock_opens_to_a_held_key_and_not_to_a_tap(board, url):
    page, lock = board.page, board["dialog.lock"]
    board.start()
    board.menu("Settings", "Child lock")
    for choices in (["End or start again"], ["Everyone answers"], ["Settings", "phone"], ["Players", "Ada", "Rename"]):
        board.menu(*choices)
        board.tap("Back", within="dialog.lock")
        board.page.keyboard.press("Escape")
    page.goto(f"{url}/history")
    page.get_by_role("button", name="Hold to unlock").click()
    page.keyboard.press("Space")
    page.wait_for_timeout(2200)
    expect(lock).to_be_visible()
    page.keyboard.down("Space")
    expect(lock).to_have_count(0)
    page.keyboard.up("Space")
    page.goto(f"{url}/set-up")
    assert lock.count() == 0

    page.goto(url)
    board.menu("Settings", "Child lock")
    lock.get_by_role("button", name="Back").click()
    page.goto(f"{url}/set-up")
    expect(lock).to_be_visible()
    page.keyboard.press("Escape")
    expect(board["#board"]).to_be_visible()
