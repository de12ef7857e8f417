"""Spots a player who takes the lead from far behind."""

Merits = dict[int, int]  # of each player who is in the game


def find_comeback(trailed: list[int], before: Merits, after: Merits, wide_gap: int) -> int | None:
    """Updates `trailed`, each player's widest gap to the lead since last holding it.

    Ground that the leader merely lost, by being wiped or by leaving, is no ground made up.
    """
    best = max(after.values())
    gained = [player for player, merit in after.items() if merit > before.get(player, merit)]
    lost = 0 if gained else max(0, max(before.values()) - best)
    for player, merit in after.items():
        trailed[player] = max(trailed[player] - lost, best - merit)
    leader, *tied = (player for player, merit in after.items() if merit == best)
    if tied:
        return None
    gap, trailed[leader] = trailed[leader], 0
    return leader if leader in gained and gap >= wide_gap else None
