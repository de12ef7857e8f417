"""The benchmark's stories of fiddling children, from frames to the game, with a teacher who answers truthfully."""

import pytest

from benchmarks.children import Children
from benchmarks.stories import STORIES
from tests.throws.room import Room


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "name"), list(enumerate(STORIES)))
def test_the_game_gets_just_the_throws_that_were_made(table, seed, name):
    story, thrown = STORIES[name], []
    dice = story.dice[seed % len(story.dice)]
    room = Room(table, dice, Children(seed, fps=10))
    played, questions = room.watch(then=0.3), 0
    for frame in story.tell(room.stage, dice, thrown):
        played += room.watch([frame], then=0)
        if room.doubt:
            questions += 1
            played += room.press("throw", thrown[-1]) if len(played) < len(thrown) else room.press("dismiss")
    assert [sorted(values) for values in played] == [sorted(values) for values in thrown]
    assert questions <= (2 if story.may_ask else 0)
