import numpy as np
import pytest

from companion.games.actions import Action
from companion.games.catalogue import new_game
from companion.lab.strategies import HoldingRule, race, winners


def by_the_rules(rules, throws):
    game, total, thrown = new_game("first-to-100", ["a", "b"]), 0, 0
    for dice in throws:
        rule = rules[game.turn]
        game.play(Action("roll", dice))
        if game.over:
            return game.winners[0]
        total, thrown = (0, 0) if 1 in dice else (total + sum(dice), thrown + 1)
        if (total if rule.counting == "points" else thrown) >= rule.at:
            game.play(Action("hold"))
            total = thrown = 0


@pytest.mark.parametrize("rules", [(HoldingRule(15), HoldingRule(25)), (HoldingRule(2, "throws"), HoldingRule(40))])
def test_the_same_dice_give_the_same_winner_as_the_game(rules):
    for seed in range(25):
        throws = np.random.default_rng(seed).integers(1, 7, (1000, 2))
        waiting = iter(throws)
        [winner] = winners(rules, 1, lambda _, waiting=waiting: next(waiting)[:, None])
        assert winner == by_the_rules(rules, throws.tolist())


def test_equal_rules_are_too_close_to_call_although_the_starter_is_favoured():
    result = race((HoldingRule(20), HoldingRule(20)), np.random.default_rng(1))
    assert sum(result["wins"]) == result["games"] == 10_000
    assert result["points"][-1]["margin"] == pytest.approx(0.0098, abs=0.0001)
    assert "Too close" in str(result["verdict"])


def test_a_timid_rule_loses():
    result = race((HoldingRule(1, "throws"), HoldingRule(20)), np.random.default_rng(1))
    assert result["wins"][1] > 6000
    assert "“Hold at 20” is better" in str(result["verdict"])
