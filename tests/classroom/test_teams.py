import pytest

from companion.classroom.teams import deal
from companion.messages import Malformed, Wording


def test_teams_are_dealt_evenly_and_a_shuffle_loses_nobody():
    names = [f"P{n}" for n in range(31)]
    assert Wording().plain(deal(names[:5], 2, False)) == {
        "players": ["Team 1", "Team 2"],
        "teams": [["P0", "P2", "P4"], ["P1", "P3"]],
    }
    shuffled = deal(names, None, True)["players"]
    assert shuffled != names and sorted(shuffled) == sorted(names)
    with pytest.raises(Malformed, match="from 1 to 31"):
        deal(names, 32, False)
